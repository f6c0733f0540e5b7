import type { Prose } from "../base/phrase.ts";
import type { Query } from "../query/tree.ts";
import type { Facets } from "../sources/source.ts";
import type { SourceRecord } from "../works/record.ts";
import type { Contents, LibraryFile } from "./library-file.ts";

export const ENGINES = ["sqlite", "opensearch"] as const;
export type EngineName = (typeof ENGINES)[number];

/** The one kind of question put to an engine. A hit meets each of `query`, `tags` and `words` that is given. */
export interface Search {
  query?: Query;
  /** Any of these; see `tagsOf`. */
  tags?: string[];
  /** Any of these `contentTerms`. They set the order in place of `query`, and one that is repeated weighs more. */
  words?: string[];
  /** How many records to return. */
  size: number;
  /** Asks for a random order in place of the best matches first. */
  seed?: number;
  facets?: boolean;
  after?: Bookmark;
}

/** A place in the order of one search, which holds only until the library changes. */
export interface Bookmark {
  generation: string;
  place: (string | number)[];
}

export interface Found {
  total: number | null;
  records: SourceRecord[];
  facets?: Facets;
  /** Absent when no hit is left. */
  next?: Bookmark;
  /** The library changed after the bookmark was made, so these are the first hits again. */
  restarted?: boolean;
  shortfall?: Prose;
}

export interface WordCounts {
  records: number;
  counts: number[];
}

/** Answers for one generation of one library. */
export interface Searcher {
  readonly generation: string;
  search(search: Search): Found | Promise<Found>;
  countWords(words: string[]): WordCounts | Promise<WordCounts>;
  /** See `Source.countAmong`. */
  countAmong?(query: Query, others: readonly Query[]): number[];
  close(): void;
}

/** Where the records of a library are kept. `add` and `remove` are given its file locked. */
export interface Engine {
  /** Ends by committing the file as this generation. `signal` is for long work after the last batch. */
  add(
    file: LibraryFile,
    generation: string,
    batches: AsyncIterable<SourceRecord[]>,
    signal?: AbortSignal,
  ): Promise<ImportCounts>;
  searcher(file: LibraryFile, contents: Contents): Searcher;
  /** Deletes whatever is kept outside the file. */
  remove(file: LibraryFile): Promise<void>;
  close(): Promise<void>;
}

export const TOP_VENUES = 25;

export interface ImportCounts {
  /** In the library afterwards. */
  records: number;
  added: number;
  replaced: number;
  /** Records that were given a longer id, because a different record of the same import had theirs. */
  renamed: number;
}

export interface ImportOptions {
  /** For a new library; the default is SQLite. */
  engine?: EngineName;
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
}

export interface LibrarySummary {
  name: string;
  /** Null, as is `engine`, when the library cannot be read. `problem` then says why. */
  records: number | null;
  engine: EngineName | null;
  problem?: Prose;
}
