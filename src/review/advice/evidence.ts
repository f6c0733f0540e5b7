import { say } from "../../base/phrase.ts";
import { counted } from "../../base/wording.ts";
import type { Pool } from "../../relevance/pool.ts";
import { recordKey } from "../../works/record.ts";
import type { Baseline } from "../diagnosis/examine.ts";
import { recordsOf } from "../diagnosis/known-grid.ts";
import type { Probe } from "../diagnosis/probe.ts";
import type { Project } from "../project/project.ts";
import { ProjectCache } from "../project/project-cache.ts";
import type { ProjectState } from "../project/state.ts";
import { type Draw, drawPool, inRandomOrder } from "./draw-pool.ts";
import { judgementsOf, Learner, type Member, Members, verdictsOf } from "./learner.ts";
import { type Mask, RecordIndex } from "./record-index.ts";
import type { Effect, PoolSummary, Precision } from "./suggestion.ts";

export const FEWEST_FOR_PRECISION = 10;
const Z_975 = 1.96;

function wilsonInterval(relevant: number, n: number): Precision {
  const estimate = relevant / n;
  const centre = (relevant + Z_975 ** 2 / 2) / (n + Z_975 ** 2);
  const margin = (Z_975 * Math.sqrt(n * estimate * (1 - estimate) + Z_975 ** 2 / 4)) / (n + Z_975 ** 2);
  return { estimate, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin), n, relevant };
}

export function judgedCounts(state: ProjectState): Pick<PoolSummary, "judged" | "judgedRelevant"> {
  const verdicts = judgementsOf(state).map(([, { relevant }]) => relevant);
  return { judged: verdicts.length, judgedRelevant: verdicts.filter(Boolean).length };
}

/** The pool, and all that is known of its relevance. The model and the index are built when first needed. */
export class Evidence {
  /** The drawn hits first, then the known and judged papers that were not drawn. */
  readonly papers: readonly Member[];
  readonly hits: readonly Member[];
  readonly #draw: Draw;
  readonly #members: Members;
  readonly #known: ReadonlySet<string>;
  #state: ProjectState;
  #learner: Learner | undefined;
  #index: RecordIndex | undefined;
  #randomOrder: Member[] | undefined;

  private constructor(state: ProjectState, draw: Draw, members: Members, hits: Member[], known: Set<string>) {
    this.#state = state;
    this.#draw = draw;
    this.#members = members;
    this.#known = known;
    this.papers = members.list;
    this.hits = hits;
  }

  static async gather(project: Project, baselines: readonly Baseline[], size?: number): Promise<Evidence> {
    const draw = await drawPool(project, baselines, size);
    const members = new Members();
    for (const { source, records } of draw.parts) {
      for (const record of records) members.add(recordKey(source, record.id), record);
    }
    const hits = [...members.list];
    const known = baselines.flatMap(({ probe, known }) =>
      recordsOf(known).map((record) => members.add(recordKey(probe.id, record.id), record)),
    );
    await members.addJudged(project);
    // A paper that several sources find is one paper of the result.
    const distinct =
      hits.length /
      Math.max(
        1,
        draw.parts.reduce((sum, { records }) => sum + records.length, 0),
      );
    return new Evidence(
      project.state,
      { ...draw, resultSize: Math.round(draw.resultSize * distinct) },
      members,
      hits,
      new Set(known),
    );
  }

  /** Takes in the latest judgements. False when one is of a paper that it does not hold. */
  follow(state: ProjectState): boolean {
    if (judgementsOf(state).some(([key]) => !this.#members.keys.has(key))) return false;
    this.#state = state;
    if (!this.#learner?.follow(state)) this.#learner = undefined;
    return true;
  }

  get pool(): Pool {
    this.#learner ??= new Learner(this.#state, this.#members, this.#known, { resultSize: this.#draw.resultSize });
    return this.#learner.pool;
  }

  /** Its rows are those of `papers`. */
  get index(): RecordIndex {
    this.#index ??= new RecordIndex(this.papers.map(({ record }) => record));
    return this.#index;
  }

  /** A judgement overrules "known". Null is "cannot tell". */
  get verdicts(): Map<string, boolean | null> {
    const verdicts = verdictsOf(this.#state, this.#members.keys);
    for (const key of this.#known) verdicts.set(key, verdicts.get(key) ?? true);
    return verdicts;
  }

  isKnown(key: string): boolean {
    return this.#known.has(key);
  }

  /** Known, or judged relevant. */
  get relevant(): Member[] {
    const { verdicts } = this;
    return this.papers.filter(({ key }) => this.isKnown(key) || verdicts.get(key));
  }

  get randomOrder(): readonly Member[] {
    this.#randomOrder ??= inRandomOrder(this.hits, ({ key }) => key);
    return this.#randomOrder;
  }

  get summary(): PoolSummary {
    const { basis, description, parts } = this.#draw;
    const sources = parts.map(({ source }) => source);
    return { size: this.hits.length, basis, sources, description, ...judgedCounts(this.#state) };
  }

  /** From the start of the random order, as far as it is judged without a gap. Papers picked by rank would flatter it. */
  get precision(): Precision | null {
    const { verdicts } = this;
    if (this.#draw.basis === "top" || verdicts.size < FEWEST_FOR_PRECISION) return null;
    const gap = this.randomOrder.findIndex(({ key }) => !verdicts.has(key));
    const sample = this.randomOrder.slice(0, gap < 0 ? undefined : gap).flatMap(({ key }) => verdicts.get(key) ?? []);
    return sample.length < FEWEST_FOR_PRECISION ? null : wilsonInterval(sample.filter(Boolean).length, sample.length);
  }

  /**
   * What an edit that keeps only the `kept` rows does to the relevant papers. A clause that was fitted to the pool
   * brings its own estimate, from the records that it was not fitted to.
   */
  recall(kept: Mask, heldOut?: Effect["recall"]): Pick<Effect, "recall" | "recallBasis"> {
    if (this.#draw.basis === "top") {
      return { recall: null, recallBasis: say`Only top-ranked hits could be had, and they say nothing of the rest.` };
    }
    const lost = new Set(this.papers.filter((_, row) => !kept[row]).map(({ key }) => key));
    const recall = heldOut ?? this.pool.estimateRecall((key) => !lost.has(key));
    if (!recall) return { recall, recallBasis: say`Too few papers are known or judged to be relevant.` };
    const [known, judged] = [counted(this.#known.size, "known paper"), counted(this.summary.judged, "judgement")];
    return { recall, recallBasis: say`From ${this.#draw.description}, with ${known} and ${judged}.` };
  }
}

const latest = new ProjectCache<Evidence>();

const inputsOf = ({ state }: Project, probes: readonly Probe[]) => [
  state.planHash,
  state.choices.question,
  state.collections.known ?? {},
  // It holds the size of a library, so a library that has grown gets a new pool.
  probes.map(({ source }) => source.info.coverage),
];

/** The evidence for the plan as it stands, kept between calls so that judging and previews are quick. */
export async function currentEvidence(
  project: Project,
  probes: readonly Probe[],
  baselines: () => Promise<readonly Baseline[]>,
): Promise<Evidence> {
  const inputs = inputsOf(project, probes);
  const kept = latest.get(project, inputs);
  if (kept?.follow(project.state)) return kept;
  const evidence = await Evidence.gather(project, await baselines());
  // A pool drawn while a source was failing must not outlive the failure.
  if (!probes.some(({ hasFailed }) => hasFailed)) latest.set(project, inputs, evidence);
  return evidence;
}

export const forgetEvidence = (project: Project): void => latest.forget(project);

/** The papers of the pool that was drawn last, whatever has changed since. */
export const keptPapers = (project: Project): readonly Member[] => latest.last(project)?.papers ?? [];
