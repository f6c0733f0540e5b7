import { type Prose, say } from "../../base/phrase.ts";
import { counted, sentences } from "../../base/wording.ts";
import { type Blob, valueBlob } from "../../journal/entry.ts";
import { keyOf, type Query } from "../../query/tree.ts";
import type { CallOptions, Source } from "../../sources/source.ts";
import type { PaperId } from "../../works/identifiers.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { PlannedSearch } from "../plan/planned-searches.ts";
import type { ProjectEvent } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import { blankReceipt, type Failure, failureOf } from "../search/receipt.ts";
import { type Requirement, requirementsOf } from "./requirements.ts";

/** A source that allows one request every few seconds gets fewer, so that it does not hold up a test. */
const LONGEST_PACED_SECONDS = 40;
/** Look-ups do not report their requests, so they are charged as if every source took ids in batches this small. */
const IDS_PER_REQUEST = 50;

/** The questions that diagnosis and advice put to one source: within its request budget, and under one receipt. */
export class Probe {
  readonly search: PlannedSearch;
  readonly source: Source;
  readonly requirements: readonly Requirement[];
  readonly allowed: number;
  readonly #project: Project;
  readonly #stop = new AbortController();
  readonly #counts = new Map<string, Promise<number | null>>();
  readonly #asked: { asked: string; query: Query | undefined; answer: number | null }[] = [];
  readonly #started = performance.now();
  #made = 0;
  #reserved = 0;
  #isRationed = false;
  #isShortOfKnown = false;
  #failure: Failure | undefined;

  constructor(project: Project, search: PlannedSearch, source: Source) {
    this.#project = project;
    this.search = search;
    this.source = source;
    this.requirements = requirementsOf(search.strategy, project.state.choices.plan.limits);
    const setting = source.info.local ? Number.POSITIVE_INFINITY : project.context.settings.adviceRequests;
    this.allowed = Math.min(setting, this.requestsIn(LONGEST_PACED_SECONDS));
  }

  get id(): string {
    return this.source.info.id;
  }

  get made(): number {
    return this.#made;
  }

  get left(): number {
    return this.#stop.signal.aborted ? 0 : this.allowed - this.#reserved - this.#made;
  }

  /** How many requests the source's rate limit allows in this time. */
  requestsIn(time: number): number {
    const { seconds, requests } = this.source.cost(5000);
    return this.source.info.local ? Number.POSITIVE_INFINITY : Math.floor((time * requests) / Math.max(1, seconds));
  }

  /** Lets `work` make at most `most` of the requests that are left. */
  async spending<Result>(most: number, work: () => Promise<Result>): Promise<Result> {
    this.#reserved = this.source.info.local ? 0 : Math.max(0, this.left - most);
    try {
      return await work();
    } finally {
      this.#reserved = 0;
    }
  }

  get hasFailed(): boolean {
    return this.#stop.signal.aborted;
  }

  /** Whether a failure or the budget kept it from saying which known papers the search finds. */
  get isIncomplete(): boolean {
    return this.hasFailed || this.#isShortOfKnown;
  }

  get shortfall(): Prose | null {
    if (this.#failure) return this.#failure.message;
    return this.#isRationed ? say`Some counts were left out, to stay within the request budget.` : null;
  }

  /** Tells it what a test has already learnt. A source that has failed is asked nothing more. */
  learn(total: number | null, failure?: Failure): void {
    this.#counts.set(keyOf(this.search.query), Promise.resolve(total));
    if (failure) this.#stop.abort();
  }

  /** For a question that took more or fewer requests than it was charged. */
  correct(requests: number): void {
    if (!this.source.info.local) this.#made += requests;
  }

  /** Undefined when the budget is spent or the source fails. `cost` is the most requests that the question takes. */
  async ask<Reply>(cost: number, question: (options: CallOptions) => Promise<Reply>): Promise<Reply | undefined> {
    const { signal } = this.#project.context;
    if (this.#stop.signal.aborted || signal?.aborted) return undefined;
    this.#isRationed ||= cost > this.left;
    if (cost > this.left) return undefined;
    if (!this.source.info.local) this.#made += cost;
    try {
      return await question({ signal: signal ? AbortSignal.any([signal, this.#stop.signal]) : this.#stop.signal });
    } catch (error) {
      if (this.#stop.signal.aborted) return undefined;
      this.#failure = failureOf(error, signal).failure;
      if (this.#failure.kind !== "query-refused") this.#stop.abort();
      return undefined;
    }
  }

  count(query: Query): Promise<number | null> {
    const key = keyOf(query);
    return this.#counts.getOrInsertComputed(key, () => this.#count(query));
  }

  async #count(query: Query): Promise<number | null> {
    if (!this.#canSend(query)) return null;
    const answer = await this.ask(1, (options) => this.source.count(query, options));
    if (!answer) {
      this.#counts.delete(keyOf(query));
      return null;
    }
    // With a shortfall, the source has counted some other search.
    const total = answer.shortfall ? null : answer.total;
    this.#asked.push({ asked: "count", query, answer: total });
    return total;
  }

  /** Counts searches that are the plan's own, made narrower. */
  async countNarrower(queries: readonly Query[]): Promise<(number | null)[]> {
    const countAmong = this.source.countAmong?.bind(this.source);
    const counts =
      countAmong && queries.length > 0 && (await this.ask(1, () => countAmong(this.search.query, queries)));
    if (!counts) return Promise.all(queries.map((query) => this.count(query)));
    this.#asked.push(...counts.map((answer, index) => ({ asked: "count", query: queries[index], answer })));
    return counts;
  }

  async topHits(query: Query, size: number): Promise<SourceRecord[] | undefined> {
    if (!this.#canSend(query)) return undefined;
    const hits = await this.ask(2, (options) => this.source.sample(query, { ...options, size }));
    if (hits) this.#asked.push({ asked: "top hits", query, answer: hits.total });
    return hits?.shortfall ? undefined : hits?.records;
  }

  /** The ids of the `records` that the query finds there. Undefined when the source cannot say. */
  async matching(query: Query, records: readonly SourceRecord[]): Promise<Set<string> | undefined> {
    const matching = this.source.matching?.bind(this.source);
    if (records.length === 0) return new Set();
    if (!matching || !this.#canSend(query)) return undefined;
    const cost = Math.ceil(records.length / IDS_PER_REQUEST);
    const ids = await this.ask(cost, (options) => matching(query, records, options));
    this.#isShortOfKnown ||= !ids && query === this.search.query;
    if (ids) this.#asked.push({ asked: "known papers found", query, answer: ids.length });
    return ids && new Set(ids);
  }

  async lookUp(ids: readonly PaperId[]): Promise<(SourceRecord | null | undefined)[]> {
    const lookUp = this.source.lookUp?.bind(this.source);
    if (!lookUp || ids.length === 0) return [];
    const schemes = new Set(ids.map(({ scheme }) => scheme)).size;
    const cost = 2 * (schemes + Math.floor((ids.length - 1) / IDS_PER_REQUEST));
    const records = await this.ask(cost, (options) => lookUp(ids, options));
    this.#isShortOfKnown ||= !records;
    if (records)
      this.#asked.push({ asked: "known papers indexed", query: undefined, answer: records.filter(Boolean).length });
    return records ?? [];
  }

  async headings(text: string): Promise<{ name: string; entryTerms: string[] }[]> {
    const headings = this.source.headings?.bind(this.source);
    const found = headings && (await this.ask(2, (options) => headings(text, options)));
    if (found) this.#asked.push({ asked: `headings for "${text}"`, query: undefined, answer: found.length });
    return found ?? [];
  }

  #canSend(query: Query): boolean {
    const { info } = this.source;
    return info.local || (info.boolean && this.source.render(query).text !== null);
  }

  /** One receipt for all that was asked. Each query that left the machine is kept, as sent, in a document beside it. */
  account(): { events: ProjectEvent[]; blobs: Blob[] } {
    const failure = this.#failure;
    if (this.#asked.length === 0 && !failure) return { events: [], blobs: [] };
    const { info } = this.source;
    const receipt = blankReceipt(this.#project, info, this.search.rendered, "preview");
    const status = failure ? (this.#asked.length > 0 ? "partial" : "failed") : "ok";
    const events: ProjectEvent[] = [
      {
        type: "receipt",
        receipt: {
          ...receipt,
          status,
          failure,
          losses: [],
          link: null,
          assumptionsAdded: [],
          durationMs: Math.round(performance.now() - this.#started),
          delta: sentences(
            say`${counted(this.#asked.length, "count or look-up", "counts and look-ups")} around this query.`,
            receipt.delta,
          ),
          warnings: this.shortfall ? [this.shortfall] : [],
        },
      },
    ];
    if (info.local) return { events, blobs: [] };
    const sent = this.#asked.map(({ query, ...rest }) => {
      const { text, filters } = query ? this.source.render(query) : { text: null, filters: [] };
      return { ...rest, query: text, filters };
    });
    const log = valueBlob("document", sent);
    return { events: [...events, { type: "probed", receipt: receipt.id, queries: log.hash }], blobs: [log] };
  }
}

export const probesOf = (project: Project, searches: readonly PlannedSearch[]): Probe[] =>
  searches.flatMap((search) => (search.source ? [new Probe(project, search, search.source)] : []));

export const warningsOf = (probes: readonly Probe[]): Prose[] =>
  probes.flatMap(({ source, shortfall }) => (shortfall ? say`${source.info.name}: ${shortfall}` : []));
