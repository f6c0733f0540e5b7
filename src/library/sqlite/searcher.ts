import type { TypedFastBitSet } from "typedfastbitset";
import type { Found, Search, Searcher, WordCounts } from "../engine.ts";
import { type Contents, cachePathOf, type LibraryFile } from "../library-file.ts";
import { soughtTerms } from "../words.ts";
import { ResultCache } from "./cache.ts";
import { best, randomScores, Scorer } from "./order.ts";
import { Rows } from "./rows.ts";
import { cacheKey, Sets } from "./sets.ts";

/** Searches one generation of a library, within the caller's read transaction. */
export class SqliteSearcher implements Searcher {
  readonly generation: string;
  readonly #records: number;
  readonly #rows: Rows;
  readonly #cache: ResultCache;
  readonly #sets: Sets;
  #scorer: Scorer | undefined;
  /** The whole order of the search that is being paged through. */
  #paged: { key: string; order: number[] } | undefined;

  constructor(file: LibraryFile, { generation, records }: Contents) {
    this.generation = generation;
    this.#records = records;
    this.#rows = new Rows(file);
    this.#cache = new ResultCache(cachePathOf(file.path), generation);
    this.#sets = new Sets(this.#rows, this.#cache);
  }

  search(search: Search): Found {
    const hits = this.#hits(search);
    const total = hits.size();
    const from = Number(search.after?.place[0] ?? 0);
    const to = from + search.size;
    const order = search.size > 0 && total > 0 ? this.#order(search, hits) : [];
    const found: Found = { total, records: order.slice(from, to).map((row) => this.#rows.record(row)) };
    if (search.facets) found.facets = this.#rows.facets(rowsIn(hits));
    if (to < total) found.next = { generation: this.generation, place: [to] };
    this.#cache.save();
    return found;
  }

  countWords(words: string[]): WordCounts {
    const counts = words.map((word) => Math.min(this.#records, this.#sets.recordsWithWord(word)));
    return { records: this.#records, counts };
  }

  close(): void {
    this.#cache.close();
  }

  #hits({ query, tags, words }: Search): TypedFastBitSet {
    const sets = [
      query && this.#sets.matching(query),
      tags && this.#rows.tagged(tags),
      words?.reduce((set, word) => this.#sets.holding(this.#sets.postingsOfWord(word), set), this.#rows.none()),
    ];
    return sets.filter((set) => set !== undefined).reduce((a, b) => a.new_intersection(b));
  }

  #order(search: Search, hits: TypedFastBitSet): number[] {
    const first = (size: number) => best(rowsIn(hits), this.#scores(search, hits), size);
    if (!search.after) return first(search.size);
    const key = JSON.stringify([search.query && cacheKey(search.query), search.tags, search.words, search.seed]);
    if (this.#paged?.key !== key) this.#paged = { key, order: first(Infinity) };
    return this.#paged.order;
  }

  #scores({ query, words, seed }: Search, hits: TypedFastBitSet): Float32Array {
    if (seed !== undefined) return randomScores(rowsIn(hits), this.#rows.count, seed);
    const terms = new Map((query ? soughtTerms(query) : []).map((term) => [cacheKey(term), term]));
    const postings =
      words?.map((word) => this.#sets.postingsOfWord(word)) ??
      [...terms.values()].map((term) => this.#sets.postingsOf(term));
    this.#scorer ??= new Scorer(this.#rows.column("length"), this.#records);
    return this.#scorer.scores(postings, hits);
  }
}

function rowsIn(set: TypedFastBitSet): Uint32Array {
  const rows = new Uint32Array(set.size());
  let index = 0;
  set.forEach((row) => {
    rows[index++] = row;
  });
  return rows;
}
