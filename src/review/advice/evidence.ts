import { say } from "../../base/phrase.ts";
import { counted } from "../../base/wording.ts";
import type { Pool } from "../../relevance/pool.ts";
import { PoolRecords } from "../../relevance/pool-records.ts";
import { recordKey } from "../../works/record.ts";
import type { Baseline } from "../diagnosis/examine.ts";
import { recordsOf } from "../diagnosis/known-grid.ts";
import type { Probe } from "../diagnosis/probe.ts";
import type { Project } from "../project/project.ts";
import { ProjectCache } from "../project/project-cache.ts";
import type { ProjectState } from "../project/state.ts";
import { type Draw, drawPool, type Extent, inRandomOrder } from "./draw-pool.ts";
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
  /** The rows of each source's hits, end exclusive. */
  readonly spans = new Map<string, { from: number; to: number }>();
  readonly #draw: Draw;
  readonly #members = new Members();
  readonly #sample: Member[] = [];
  readonly #known: ReadonlySet<string>;
  #state: ProjectState;
  #read: PoolRecords | undefined;
  #learner: Learner | undefined;
  #index: RecordIndex | undefined;
  #randomOrder: Member[] | undefined;

  private constructor(state: ProjectState, draw: Draw, baselines: readonly Baseline[]) {
    const members = this.#members;
    for (const { source, records, sampled } of draw.parts) {
      const from = members.list.length;
      for (const record of records) members.add(recordKey(source, record.id), record);
      this.spans.set(source, { from, to: members.list.length });
      const inSample = new Set(records.slice(0, sampled));
      for (const member of members.list.slice(from, from + sampled)) {
        if (inSample.has(member.record)) this.#sample.push(member);
      }
    }
    this.papers = members.list;
    this.hits = [...members.list];
    this.#known = new Set(
      baselines.flatMap(({ probe, known }) =>
        recordsOf(known).map((record) => members.add(recordKey(probe.id, record.id), record)),
      ),
    );
    // A paper that several sources find is one paper of the result.
    const drawn = draw.parts.reduce((sum, { records }) => sum + records.length, 0);
    this.#draw = { ...draw, resultSize: Math.round((draw.resultSize * this.hits.length) / Math.max(1, drawn)) };
    this.#state = state;
  }

  static async gather(project: Project, baselines: readonly Baseline[], extent: Extent): Promise<Evidence> {
    const evidence = new Evidence(project.state, await drawPool(project, baselines, extent), baselines);
    await evidence.#members.addJudged(project);
    evidence.#state = project.state;
    return evidence;
  }

  get isAbridged(): boolean {
    return this.#draw.isAbridged;
  }

  /** Takes in the latest judgements. False when one is of a paper that it does not hold. */
  follow(state: ProjectState): boolean {
    if (judgementsOf(state).some(([key]) => !this.#members.keys.has(key))) return false;
    this.#state = state;
    // A model's records hold its question too, so a new model needs them read anew.
    if (this.#learner?.follow(state) === false) this.#learner = this.#read = undefined;
    return true;
  }

  /** Its rows are those of `papers`. */
  get read(): PoolRecords {
    if (!this.#read) {
      this.#read = new PoolRecords(this.papers.length);
      for (const { key, record } of this.papers) this.#read.add(key, record);
    }
    return this.#read;
  }

  get pool(): Pool {
    const { resultSize } = this.#draw;
    this.#learner ??= new Learner(this.#state, this.#members, this.#known, { resultSize, read: this.read });
    return this.#learner.pool;
  }

  /** Its rows are those of `papers`. */
  get index(): RecordIndex {
    this.#index ??= new RecordIndex(
      this.papers.map(({ record }) => record),
      this.read.corpus,
    );
    return this.#index;
  }

  rowOf(key: string): number {
    return this.read.rows.get(key) ?? -1;
  }

  /** The start of the ranking, as long as this share of the hits. */
  likeliest(share: number): Mask {
    const mask = new Uint8Array(this.papers.length);
    for (const key of this.pool.ranked(Math.ceil(this.hits.length * share))) mask[this.rowOf(key)] = 1;
    return mask;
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
    const rows = [...this.verdicts].flatMap(([key, verdict]) => (verdict || this.isKnown(key) ? this.rowOf(key) : []));
    return rows.sort((a, b) => a - b).flatMap((row) => this.papers[row] ?? []);
  }

  /** The sample, in the order in which it is judged. */
  get randomOrder(): readonly Member[] {
    this.#randomOrder ??= inRandomOrder(this.#sample, ({ key }) => key);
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
    const recall = heldOut ?? this.pool.estimateRecall((_, row) => kept[row] === 1);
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
  probes.map(({ source }) => source.edition ?? null),
];

/** The evidence for the plan as it stands, kept between calls so that judging and previews are quick. */
export async function currentEvidence(
  project: Project,
  probes: readonly Probe[],
  baselines: () => Promise<readonly Baseline[]>,
  extent: "most" | "sample" = "most",
): Promise<Evidence> {
  const inputs = inputsOf(project, probes);
  const kept = latest.get(project, inputs);
  if (kept && (extent === "sample" || !kept.isAbridged) && kept.follow(project.state)) return kept;
  // Two large pools at once would double the memory.
  latest.forget(project);
  const evidence = await Evidence.gather(project, await baselines(), extent);
  // A pool drawn while a source was failing must not outlive the failure.
  if (!probes.some(({ hasFailed }) => hasFailed)) latest.set(project, inputs, evidence);
  return evidence;
}

/** Before a test: the hits of a source that names no edition may have changed since the pool was drawn. */
export function forgetUnsureEvidence(project: Project, probes: readonly Probe[]): void {
  if (probes.some(({ source }) => source.edition === undefined)) latest.forget(project);
}

/** The papers of the pool that was drawn last, whatever has changed since. */
export const keptPapers = (project: Project): readonly Member[] => latest.last(project)?.papers ?? [];
