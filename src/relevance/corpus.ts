import { BREAK, tokenize } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import { Chunks } from "./chunks.ts";
import { contentWordAt, mayBeUnspaced } from "./terms.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Ends each text in `Corpus.stream`, so that no phrase spans two. */
export const TEXT_END = -1;

const USUAL_WORDS = 256;
const USUAL_NEW_WORDS = 12;

/** The title, abstract and keywords of some records, as numbers. A record's row is its place in the list. */
export class Corpus {
  /** Unstemmed, with the stop words, and Chinese as pairs of characters. */
  readonly vocabulary: Vocabulary;
  /** Where each row starts in `stream`, and then where the last one ends. */
  readonly starts = [0];
  /** Each row's words in order, as numbers of the vocabulary: one for each token of its title, abstract and keywords. */
  stream: Int32Array;
  /** The distinct subject headings, as the records write them. */
  readonly headings: string[] = [];
  /** By row, as indexes of `headings`. */
  readonly headingRows: (readonly number[])[] = [];
  /** The rows that may hold pairs of characters where the tokenizer gives single ones. */
  readonly unspacedRows = new Set<number>();
  #length = 0;
  readonly #chunks = new Chunks();
  readonly #headingIds = new Map<string, number>();
  readonly #oddChunks = new Map<string, readonly number[]>();

  constructor(records: readonly SourceRecord[], expected = records.length) {
    this.vocabulary = new Vocabulary(expected * USUAL_NEW_WORDS);
    this.stream = new Int32Array(expected * USUAL_WORDS);
    for (const record of records) this.add(record);
  }

  get size(): number {
    return this.headingRows.length;
  }

  add({ title = "", abstract = "", keywords = [], mesh = [] }: SourceRecord): void {
    this.#read(title);
    this.#read(abstract);
    for (const keyword of keywords) this.#read(keyword);
    this.starts.push(this.#length);
    this.headingRows.push(mesh.map((heading) => this.#headingId(heading)));
  }

  wordsOf(row: number): Int32Array {
    return this.stream.subarray(this.starts[row], this.starts[row + 1]);
  }

  /** Most of the cost of a pool. It makes a string only for what is not ASCII. */
  #read(text: string): void {
    const { vocabulary } = this;
    const chunks = this.#chunks;
    const count = chunks.split(text);
    const { hashes, ids } = chunks;
    vocabulary.findAll(hashes, count, ids);
    let length = this.#length;
    let stream = this.#withRoom(length + count + 1);
    for (let at = 0; at < count; at++) {
      const id = ids[at] ?? 0;
      const chunk = id >= 0 ? id : chunks.intern(at, vocabulary, text);
      if (typeof chunk === "number") {
        stream[length++] = chunk;
        continue;
      }
      // How Chinese is paired depends on what stands beyond the chunk, so the whole text is read again.
      const isUnspaced = mayBeUnspaced(chunk);
      const words = isUnspaced ? this.#encodeUnspaced(text) : this.#encodeChunk(chunk);
      if (isUnspaced) length = this.#length;
      stream = this.#withRoom(length + words.length + count);
      for (const word of words) stream[length++] = word;
      if (isUnspaced) break;
    }
    stream[length++] = TEXT_END;
    this.#length = length;
  }

  #encodeChunk(chunk: string): readonly number[] {
    return this.#oddChunks.getOrInsertComputed(chunk, () =>
      tokenize(chunk).map((token) => this.vocabulary.intern(token)),
    );
  }

  /** A character that starts no pair is an empty word, which keeps its neighbours apart. */
  #encodeUnspaced(text: string): number[] {
    this.unspacedRows.add(this.size);
    return tokenize(text).map((token, index, tokens) =>
      this.vocabulary.intern(token === BREAK || mayBeUnspaced(token) ? (contentWordAt(tokens, index) ?? "") : token),
    );
  }

  #headingId(heading: string): number {
    let id = this.#headingIds.get(heading);
    if (id === undefined) {
      id = this.headings.push(heading) - 1;
      this.#headingIds.set(heading, id);
    }
    return id;
  }

  #withRoom(needed: number): Int32Array {
    if (needed > this.stream.length) {
      const larger = new Int32Array(2 * needed);
      larger.set(this.stream);
      this.stream = larger;
    }
    return this.stream;
  }
}

/** What an untagged term searches, title first. */
export const searchedTextsOf = ({ title = "", abstract = "", keywords = [] }: SourceRecord): string[] => [
  title,
  abstract,
  ...keywords,
];
