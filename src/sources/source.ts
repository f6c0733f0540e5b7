import { z } from "zod";
import type { Diagnostic } from "../base/diagnostic.ts";
import type { Prose } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import type { Query } from "../query/tree.ts";
import type { PaperId } from "../works/identifiers.ts";
import type { SourceRecord } from "../works/record.ts";

export const sourceInfoSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Where it is searched, for the report: "NCBI E-utilities". */
  platform: z.string(),
  kind: z.enum(["database", "preprints", "register", "news", "library"]),
  coverage: proseSchema,
  biases: z.array(proseSchema),
  /** Without Boolean search there is no total, and the source stays out of the verdict. */
  boolean: z.boolean(),
  /** Whether it matches other forms of a word, which explains differences between sources. */
  stems: z.boolean(),
  /** The most records that can be had for one search, after any slicing. */
  cap: z.number().nullable(),
  /** A local source costs no requests, so no budget limits it. */
  local: z.boolean(),
});
export type SourceInfo = z.infer<typeof sourceInfoSchema>;

export interface RenderedQuery {
  /** Exactly what is sent, never with a key. Null when nothing searchable is left; `diagnostics` then has an error. */
  text: string | null;
  /** Limits that travel beside the text, in the source's own terms. */
  filters: string[];
  /** Every clause that was widened, narrowed or dropped. */
  diagnostics: Diagnostic[];
  /** Opens the same search on the source's website. */
  link: string | null;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Asks the source again even if it answered the same request a moment ago. */
  fresh?: boolean;
}

/** What every reply says about itself. */
export interface Answer {
  /** Hits as the source reports them. Null when it gives no total that can be trusted. */
  total: number | null;
  /** The source's own account of how it read the query. */
  reading?: string;
  warnings: Prose[];
  /** Why the answer is incomplete. It makes the receipt `partial`. */
  shortfall?: Prose;
  /** When the reply was first received, if it now came from the cache. */
  cachedAt?: string;
  /** HTTP requests made for this answer. */
  requests: number;
}

export interface Facets {
  /** Records by year of publication. */
  years?: Record<string, number>;
  /** Most frequent first. */
  venues?: { name: string; count: number }[];
}

export interface Hits extends Answer {
  records: SourceRecord[];
  /** The order of `records`, in words for a person: "best match (BM25)". */
  sort: Prose;
  /** Only those that the source computed over the whole result. */
  facets?: Facets;
  /** The Boolean searches that a ranked search was made of, where the source takes no plain words. */
  sent?: Query[];
}

export interface Page extends Hits {
  /** Continues after this page, also in another process days later. Null on the last page. */
  cursor: string | null;
}

export interface Cost {
  requests: number;
  seconds: number;
  /** In the source's own unit, where it meters use. */
  credits: number | null;
}

export interface RankedSearch extends CallOptions {
  size: number;
  /** Dates, sites and other limits that every hit must meet. */
  limits?: Query;
}

export type CitationDirection = "backward" | "forward";

/**
 * Something that can be searched. Queries arrive with their line references resolved.
 * A call that fails throws a `SourceError`: it never answers with zero.
 */
export interface Source {
  readonly info: SourceInfo;
  /** Changes whenever its records do. Only a source that can tell has one. */
  readonly edition?: string;
  /** Sends nothing. The other methods send exactly this. */
  render(query: Query): RenderedQuery;
  count(query: Query, options?: CallOptions): Promise<Answer>;
  /** How many of the hits of `query` each of `others` finds too. Undefined unless that is quicker than counting each. */
  countAmong?(query: Query, others: readonly Query[]): Promise<number[] | undefined>;
  /** The total and the top hits, with facets when asked for and the source has them. */
  sample(query: Query, options: CallOptions & { size: number; facets?: boolean }): Promise<Hits>;
  /** Every hit, page by page, from the start or from a page's cursor. Yields at least one page. */
  retrieve(query: Query, options?: CallOptions & { cursor?: string }): AsyncIterable<Page>;
  /** What retrieving this many records costs. */
  cost(records: number): Cost;
  /** The best matches for a question in plain words, which need not hold every word. */
  rank(text: string, options: RankedSearch): Promise<Hits>;
  /** How many records there are, and how many hold each of these `contentTerms`. Only where that costs no request. */
  termCounts?(terms: readonly string[]): Promise<{ records: number; counts: number[] }>;
  /** A uniform random sample of the hits, or all of them when there are no more than `size`. */
  randomSample?(query: Query, options: CallOptions & { size: number; seed: number }): Promise<Hits>;
  /** The most requests that `randomSample` takes, where that is more than `cost` says for as many records. */
  sampleRequests?(size: number, total: number): number;
  /** One entry for each id, in order: its record, null if not indexed here, undefined if the source cannot tell. */
  lookUp?(ids: readonly PaperId[], options?: CallOptions): Promise<(SourceRecord | null | undefined)[]>;
  /** The ids of those of the source's own `records` that the query finds there. */
  matching?(query: Query, records: readonly SourceRecord[], options?: CallOptions): Promise<string[]>;
  /** What the source's own `seeds` cite, or what cites them. */
  citations?(
    seeds: readonly SourceRecord[],
    direction: CitationDirection,
    options?: CallOptions & { cursor?: string },
  ): AsyncIterable<Page>;
  /** What following this many links from this many seeds costs. Without it, as `cost`. */
  citationCost?(seeds: number, links: number): Cost;
  /** Subject headings for a word or phrase, best first. */
  headings?(text: string, options?: CallOptions): Promise<{ name: string; entryTerms: string[] }[]>;
}
