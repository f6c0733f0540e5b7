import type { Context } from "../review/project/context.ts";
import { splitRecordKey } from "../works/record.ts";
import type { Budget } from "./brief.ts";
import type { Evidence, Item } from "./evidence/evidence.ts";
import { selectPassages } from "./evidence/passages.ts";
import { hasFocus, type Ranking, rankEvidence } from "./evidence/ranking.ts";
import { type CountTerms, countInHits, type Topic, wordsByTerm } from "./evidence/topic.ts";
import { type Desk, type GapSearch, MOST_GAP_QUERIES } from "./roles/roles.ts";
import type { Searcher } from "./searcher.ts";

const FIRST_RESULTS = 50;
/** This many of a gap search's new works are sure of a place among the passages. */
const GAP_WORKS_READ = 6;

export function budgetFor({ settings }: Context, sources: number): Budget {
  const maxIterations = settings.askEnabled ? settings.askMaxIterations : 1;
  // The last iteration has to draft.
  const maxGapSearches = Math.min(settings.askMaxGapSearches, maxIterations - 1);
  return {
    firstResults: FIRST_RESULTS,
    maxIterations,
    maxGapSearches,
    queriesPerGapSearch: MOST_GAP_QUERIES,
    gapSearchNumResults: settings.askGapSearchNumResults,
    contextCharacters: settings.askContextBudget,
    maxSearches: sources * (1 + maxGapSearches * MOST_GAP_QUERIES + Math.min(1, maxGapSearches)),
  };
}

type Subject = Pick<Desk, "question" | "text" | "focus" | "wording">;

/** The searching side of one question: it gathers the evidence, and lays it out for the roles. */
export class Inquiry {
  readonly searcher: Searcher;
  readonly evidence: Evidence;
  readonly budget: Budget;
  readonly #subject: Subject;
  readonly #searched = new Set<string>();
  readonly #fromGaps: Item[] = [];
  #topic: Topic | undefined;

  constructor(subject: Subject, searcher: Searcher, evidence: Evidence, budget: Budget) {
    this.#subject = subject;
    this.searcher = searcher;
    this.evidence = evidence;
    this.budget = budget;
  }

  /** The first search, and then the papers that its best hits cite. */
  async begin(): Promise<Desk> {
    const queries = this.unsearched([this.#subject.text]);
    this.evidence.add(await this.searcher.search(queries, this.budget.firstResults, "ask"));
    const ranking = await this.#rank();
    const wanted = new Map<string, string[]>();
    for (const key of this.budget.maxGapSearches > 0 ? ranking.cited : []) {
      const { source, id } = splitRecordKey(key);
      const ids = wanted.get(source) ?? [];
      if (!this.evidence.withKey(key) && ids.length < this.budget.gapSearchNumResults) wanted.set(source, [...ids, id]);
    }
    const added = this.evidence.add(await this.searcher.fetchCited(wanted));
    return this.#desk(added.length > 0 ? await this.#rank() : ranking);
  }

  /** Those of the queries that are new, up to the budget, each with the chosen scope and entity. They now count as made. */
  unsearched(queries: readonly string[]): string[] {
    const { focus } = this.#subject;
    const fresh: string[] = [];
    for (const query of queries) {
      const text = focus && !query.includes(focus) ? `${query}, ${focus}` : query;
      const terms = [...wordsByTerm(text).keys()].sort().join(" ");
      if (!terms || this.#searched.has(terms) || fresh.length === this.budget.queriesPerGapSearch) continue;
      this.#searched.add(terms);
      fresh.push(text);
    }
    return fresh;
  }

  async fillGap(queries: readonly string[]): Promise<{ added: number; outcome: GapSearch["outcome"] }> {
    const found = await this.searcher.search(queries, this.budget.gapSearchNumResults, "gap");
    const added = this.evidence.add(found);
    this.#fromGaps.push(...added.slice(0, GAP_WORKS_READ));
    if (added.length > 0) return { added: added.length, outcome: "found" };
    return { added: 0, outcome: found.some(({ receipt }) => receipt.status === "failed") ? "failed" : "nothing-new" };
  }

  async desk(): Promise<Desk> {
    return this.#desk(await this.#rank());
  }

  readonly #countTerms: CountTerms = async (terms) =>
    (await this.searcher.termCounts(terms)) ??
    countInHits(
      terms,
      this.evidence.items.map(({ reading }) => reading),
    );

  async #rank(): Promise<Ranking> {
    const ranking = await rankEvidence(this.evidence, this.#subject, this.#countTerms, this.#topic);
    this.#topic = ranking.topic;
    return ranking;
  }

  #desk(ranking: Ranking): Desk {
    // A gap search may use other words than the question, even another language, so its finds can rank low.
    const order = [...new Set([...ranking.items.slice(0, GAP_WORKS_READ), ...this.#fromGaps, ...ranking.items])];
    const inFocus = order.filter(hasFocus(this.#subject));
    const passages = selectPassages(inFocus.length > 0 ? inFocus : order, ranking.topic, this.budget.contextCharacters);
    return { ...this.#subject, ranking, passages, countTerms: this.#countTerms };
  }
}
