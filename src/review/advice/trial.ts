import { strategyFor } from "../../query/overrides.ts";
import { finalQuery } from "../../query/strategy.ts";
import type { Query } from "../../query/tree.ts";
import type { SourceRecord } from "../../works/record.ts";
import { meets } from "../diagnosis/known-grid.ts";
import { type Requirement, requirementsOf } from "../diagnosis/requirements.ts";
import { type Plan, withLimits } from "../plan/plan.ts";
import { strategyIn } from "./edits.ts";
import type { Evidence } from "./evidence.ts";
import { implies } from "./implies.ts";
import type { Mask } from "./record-index.ts";

/** What an edit does to the search of one source. */
interface Shift {
  query: Query;
  /** New requirements, which a hit of the old search may fail. */
  stricter: Requirement[];
  /** Old requirements, which a hit of the new search may fail. */
  looser: Requirement[];
  /** The old requirements that no longer stand as they were. */
  replaced: Requirement[];
}

const notEnsuredBy = (given: readonly Requirement[], all: readonly Requirement[]): Requirement[] =>
  all.filter(
    ({ query, excludes }) =>
      !given.some(
        (each) => each.excludes === excludes && (excludes ? implies(query, each.query) : implies(each.query, query)),
      ),
  );

function shiftOf(before: Plan, after: Plan, source: string): Shift {
  const [old, strategy] = [strategyIn(strategyFor(before, source)), strategyIn(strategyFor(after, source))];
  const [was, is] = [requirementsOf(old, before.limits), requirementsOf(strategy, after.limits)];
  const stricter = notEnsuredBy(was, is);
  const looser = notEnsuredBy(is, was);
  const replaced = was.filter((each) => looser.includes(each) || notEnsuredBy(stricter, [each]).length === 0);
  return { query: withLimits(finalQuery(strategy), after.limits), stricter, looser, replaced };
}

/** A changed plan beside the present one. It asks no source anything. */
export class Trial {
  readonly plan: Plan;
  /** The source whose own strategy is edited, or null. */
  readonly source: string | null;
  /** By affected source. */
  readonly shifts = new Map<string, Shift>();

  constructor(before: Plan, change: Partial<Plan>, source: string | null) {
    this.plan = { ...before, ...change };
    this.source = source;
    const shared = new Map<string, Shift>();
    for (const id of before.sources) {
      const [was, is] = [strategyFor(before, id), strategyFor(this.plan, id)];
      if (was === is && !change.limits) continue;
      const shift = shared.getOrInsertComputed(was + is, () => shiftOf(before, this.plan, id));
      this.shifts.set(id, shift);
    }
  }

  get canLose(): boolean {
    return [...this.shifts.values()].some(({ stricter }) => stricter.length > 0);
  }

  get addsLimit(): boolean {
    return [...this.shifts.values()].some(({ stricter }) => stricter.some(({ isLimit }) => isLimit));
  }

  /** What the hits of any source must newly meet, or avoid. */
  get newQueries(): Query[] {
    return [...this.shifts.values()].flatMap(({ stricter }) => stricter.map(({ query }) => query));
  }

  get canGain(): boolean {
    return [...this.shifts.values()].some(({ looser }) => looser.length > 0);
  }

  /** Whether a paper fails something new that is not just a tighter form of what it failed before. */
  harms(record: SourceRecord): boolean {
    return [...this.shifts.values()].some(
      ({ stricter, replaced }) =>
        stricter.some((each) => !meets(each, record)) && replaced.every((each) => meets(each, record)),
    );
  }

  /** The pool's papers that stay. A hit that only the source's stemming or thesaurus explains counts as lost. */
  keptOf({ papers, hits, spans, index }: Evidence): Mask {
    const kept = new Uint8Array(papers.length).fill(1);
    for (const [source, { from, to }] of spans) {
      for (const { query, excludes } of this.shifts.get(source)?.stricter ?? []) {
        const [mask, failing] = [index.matching(query), Number(excludes)];
        for (let row = from; row < to; row++) if (mask[row] === failing) kept[row] = 0;
      }
    }
    for (const [at, { record }] of papers.slice(hits.length).entries()) {
      if (this.harms(record)) kept[hits.length + at] = 0;
    }
    return kept;
  }
}
