import type { Query } from "../../query/tree.ts";
import type { Found, Search, Searcher, WordCounts } from "../engine.ts";
import { type Contents, cachePathOf, type LibraryFile } from "../library-file.ts";
import { soughtTerms } from "../words.ts";
import { ResultCache } from "./cache.ts";
import { HitList } from "./hit-list.ts";
import { best, bm25Scores, meanOf, randomScores } from "./order.ts";
import { intersection, type RowSet, sizeOf } from "./row-set.ts";
import { Rows } from "./rows.ts";
import { cacheKey, Sets } from "./sets.ts";

/** Searches one generation of a library, within the caller's read transaction. */
export class SqliteSearcher implements Searcher {
  readonly generation: string;
  readonly #records: number;
  readonly #rows: Rows;
  readonly #cache: ResultCache;
  readonly #sets: Sets;
  #meanLength: number | undefined;
  #lastHits: HitList | undefined;
  /** The whole order of the search that is being paged through. */
  #paged: { key: string; order: number[] } | undefined;

  constructor(file: LibraryFile, { generation, records }: Contents) {
    this.generation = generation;
    this.#records = records;
    this.#cache = new ResultCache(cachePathOf(file.path), generation);
    this.#rows = new Rows(file, this.#cache);
    this.#sets = new Sets(this.#rows, this.#cache);
  }

  search(search: Search): Found {
    const hits = this.#hits(search);
    const total = sizeOf(hits);
    const from = Number(search.after?.place[0] ?? 0);
    const to = from + search.size;
    const order = search.size > 0 && total > 0 ? this.#order(search, hits) : [];
    const found: Found = { total, records: this.#rows.records(order.slice(from, to)) };
    if (search.facets) found.facets = this.#rows.facets(this.#hitList(hits).rows);
    if (to < total) found.next = { generation: this.generation, place: [to] };
    return found;
  }

  countAmong(query: Query, others: readonly Query[]): number[] {
    const hits = this.#hitList(this.#sets.matching(query));
    return others.map((other) => sizeOf(hits.matching(other)));
  }

  countWords(words: string[]): WordCounts {
    const counts = words.map((word) => Math.min(this.#records, this.#sets.recordsWithWord(word)));
    return { records: this.#records, counts };
  }

  close(): void {
    this.#cache.close();
  }

  #hits({ query, tags, words }: Search): RowSet {
    const sets = [
      query && this.#sets.matching(query),
      tags && this.#rows.tagged(tags),
      words && this.#sets.holding(words.map((word) => this.#sets.postingsOfWord(word))),
    ];
    return sets.filter((set) => set !== undefined).reduce(intersection);
  }

  #hitList(hits: RowSet): HitList {
    if (this.#lastHits?.set !== hits) this.#lastHits = new HitList(hits, this.#sets);
    return this.#lastHits;
  }

  #order(search: Search, set: RowSet): number[] {
    const first = (size: number) => best(this.#hitList(set).rows, this.#scores(search, this.#hitList(set)), size);
    if (!search.after) return first(search.size);
    const key = JSON.stringify([search.query && cacheKey(search.query), search.tags, search.words, search.seed]);
    if (this.#paged?.key !== key) this.#paged = { key, order: first(Infinity) };
    return this.#paged.order;
  }

  #scores({ query, words, seed }: Search, hits: HitList): Float32Array {
    if (seed !== undefined) return randomScores(hits.rows, seed);
    const terms = new Map((query ? soughtTerms(query) : []).map((term) => [cacheKey(term), term]));
    const postings =
      words?.map((word) => this.#sets.postingsOfWord(word)) ??
      [...terms.values()].map((term) => this.#sets.postingsOf(term));
    const [records, lengths] = [this.#records, this.#rows.column("length")];
    this.#meanLength ??= meanOf(lengths);
    return bm25Scores(hits, postings, { records, lengths, meanLength: this.#meanLength });
  }
}
