import type { API, Client } from "@opensearch-project/opensearch";
import { z } from "zod";
import { english, type Prose, say } from "../../base/phrase.ts";
import { counted, formatCount } from "../../base/wording.ts";
import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { keyOf, type Query } from "../../query/tree.ts";
import { SourceError } from "../../sources/source-error.ts";
import { type Found, type Search, type Searcher, TOP_VENUES, type WordCounts } from "../engine.ts";
import { recordIn } from "../incoming.ts";
import { RecentValues } from "../recent-values.ts";
import { anyStemOf, type Clause, clauseFor, scoringFor, type Translation } from "./clauses.ts";
import { documentKey } from "./documents.ts";
import { describeCause, explainServerError } from "./server.ts";

const SEARCH_TIMEOUT = "120s";
/** Below the 65,536 values that a server takes in one clause. */
const MOST_CANDIDATES = 50_000;
const CANDIDATES_PER_REQUEST = 2000;
const TOO_MANY_EXPANSIONS = /expanded to too many terms/;

const bucketsSchema = z.object({
  buckets: z.array(z.object({ key: z.coerce.string().default(""), doc_count: z.number() })),
});
const replySchema = z.object({
  timed_out: z.boolean(),
  _shards: z.object({
    total: z.number(),
    successful: z.number(),
    failures: z.array(z.object({ reason: z.looseObject({}) })).default([]),
  }),
  hits: z.object({
    total: z.object({ value: z.number() }),
    hits: z.array(z.object({ _source: z.object({ body: z.string() }), sort: z.array(z.string().or(z.number())) })),
  }),
  aggregations: z.record(z.string(), bucketsSchema).default({}),
});

// Every shard reports more venues than are kept, so that the counts of those that are kept are whole.
const FACETS = {
  years: { terms: { field: "year", size: 10_000 } },
  venues: { terms: { field: "venueName", size: TOP_VENUES, shard_size: 10_000 } },
};

/** Searches the index of one generation of a library. */
export class OpenSearchSearcher implements Searcher {
  readonly generation: string;
  readonly #client: Client;
  readonly #index: string;
  readonly #confirmed = new RecentValues<{ keys?: string[] }>(() => MOST_CANDIDATES * 20);

  constructor(client: Client, index: string, generation: string) {
    this.#client = client;
    this.#index = index;
    this.generation = generation;
  }

  async search(search: Search): Promise<Found> {
    try {
      return await this.#search(search, true);
    } catch (error) {
      if (!(error instanceof SourceError && TOO_MANY_EXPANSIONS.test(error.message))) throw error;
      return this.#search(search, false);
    }
  }

  async countWords(words: string[]): Promise<WordCounts> {
    const filters = words.map((word) => ({ term: { stems: word } }));
    const byWord = filters.length > 0 ? { aggregations: { words: { filters: { filters } } } } : {};
    const { total, buckets, shortfall } = await this.#send({ size: 0, ...byWord });
    if (shortfall) throw new SourceError("unavailable", shortfall);
    return { records: total, counts: buckets("words").map(({ count }) => count) };
  }

  close(): void {}

  async #search(search: Search, expandsWildcards: boolean): Promise<Found> {
    const [seen = 0, ...lastSort] = search.after?.place ?? [];
    const reply = await this.#send({
      query: await this.#clause(search, { expandsWildcards, confirm: (...values) => this.#confirm(...values) }),
      size: search.size,
      sort: [{ _score: "desc" }, { key: "asc" }],
      ...(search.after && { search_after: lastSort }),
      ...(search.facets && { aggregations: FACETS }),
    });
    const { total, records, shortfall } = reply;
    // What the other shards counted is not the count.
    const found: Found = shortfall ? { total: null, records, shortfall } : { total, records };
    const done = Number(seen) + records.length;
    if (reply.lastSort && (shortfall ? records.length === search.size : done < total)) {
      found.next = { generation: this.generation, place: [done, ...reply.lastSort] };
    }
    if (search.facets && !shortfall) {
      const years = Object.fromEntries(reply.buckets("years").map(({ name, count }) => [name, count]));
      found.facets = { years, venues: reply.buckets("venues") };
    }
    return found;
  }

  async #clause({ query, tags, words, seed, size }: Search, translation: Translation): Promise<Clause> {
    const filter = [...(query ? [await clauseFor(query, translation)] : []), ...(tags ? [{ terms: { tags } }] : [])];
    if (words) return { bool: { filter, must: anyStemOf(words) } };
    if (seed !== undefined) {
      const functions = [{ random_score: { seed: seed | 0, field: "key" } }];
      return { function_score: { query: { bool: { filter } }, functions, boost_mode: "replace" } };
    }
    return { bool: { filter, should: query && size > 0 ? [scoringFor(query)] : [] } };
  }

  async #confirm(query: Query, candidates: Clause): Promise<Clause> {
    const confirmed = this.#confirmed.get(keyOf(query), () => ({}));
    confirmed.keys ??= await this.#matchingKeys(query, candidates);
    return { terms: { key: confirmed.keys } };
  }

  async #matchingKeys(query: Query, candidates: Clause): Promise<string[]> {
    const matches = compileQuery(query);
    const keys: string[] = [];
    let after: (string | number)[] | undefined;
    do {
      const page = { query: candidates, size: CANDIDATES_PER_REQUEST, sort: ["key"], search_after: after };
      const { total, records, lastSort, shortfall } = await this.#send(page);
      // Under NOT, a missing part of this set would add hits, so there is no partial answer to give.
      if (shortfall) throw new SourceError("unavailable", shortfall);
      if (total > MOST_CANDIDATES) {
        const message = say`A nested proximity or a wide wildcard in a phrase needs ${counted(total, "record")} checked one by one, and the limit is ${formatCount(MOST_CANDIDATES)}.`;
        throw new SourceError("query-refused", message, {
          next: say`Write the proximities side by side, or a longer stem.`,
        });
      }
      keys.push(...records.filter((record) => matches(new Searchable(record))).map(documentKey));
      after = records.length === CANDIDATES_PER_REQUEST ? lastSort : undefined;
    } while (after);
    return keys;
  }

  async #send(body: API.Search_RequestBody) {
    const { body: answer } = await this.#client
      .search({
        index: this.#index,
        // Copies of a shard may score differently, so every page of a search must come from the same ones.
        preference: this.generation,
        body: { ...body, track_total_hits: true, timeout: SEARCH_TIMEOUT },
      })
      .catch(explainServerError);
    const reply = replySchema.safeParse(answer).data;
    if (!reply)
      throw new SourceError("malformed-reply", say`What answered at opensearchUrl did not send a search result.`);
    const shortfall = shortfallOf(reply);
    if (shortfall && TOO_MANY_EXPANSIONS.test(english(shortfall))) throw new SourceError("query-refused", shortfall);
    return {
      total: reply.hits.total.value,
      records: reply.hits.hits.map(({ _source }) => recordIn(_source.body)),
      lastSort: reply.hits.hits.at(-1)?.sort,
      buckets: (name: string) =>
        (reply.aggregations[name]?.buckets ?? []).map((bucket) => ({ name: bucket.key, count: bucket.doc_count })),
      shortfall,
    };
  }
}

function shortfallOf({ timed_out: timedOut, _shards: shards }: z.infer<typeof replySchema>): Prose | undefined {
  if (timedOut) return say`OpenSearch ran out of time before it had searched every record.`;
  if (shards.successful === shards.total) return undefined;
  const reasons = new Set(shards.failures.map(({ reason }) => ` (${describeCause(reason)})`));
  return say`Only ${shards.successful} of OpenSearch's ${shards.total} shards answered${[...reasons].join("")}.`;
}
