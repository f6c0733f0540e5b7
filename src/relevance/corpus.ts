import { tokenize } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import { contentWordAt, mayBeUnspaced } from "./terms.ts";

/** Ends each text in `Corpus.stream`, so that no phrase spans two. */
export const TEXT_END = -1;

const SPACE = 32;
const CACHE_BITS = 17;
const SLOTS_PER_RECORD = 64;

/** The title, abstract and keywords of some records, as numbers. A record's row is its place in the list. */
export class Corpus {
  readonly size: number;
  /** Unstemmed, with the stop words, and Chinese as pairs of characters. */
  readonly words: string[] = [];
  /** Where each row starts in `stream`, and then where the last one ends. */
  readonly starts: Int32Array;
  /** Each row's words in order, title first, as indexes of `words`. */
  stream = new Int32Array(0);
  #length = 0;
  readonly #ids = new Map<string, number>();
  readonly #cache: ({ chunk: string; words: number[] } | undefined)[];

  constructor(records: readonly SourceRecord[]) {
    this.size = records.length;
    this.starts = new Int32Array(records.length + 1);
    const bits = Math.min(CACHE_BITS, Math.ceil(Math.log2(SLOTS_PER_RECORD * (records.length + 1))));
    this.#cache = new Array(2 ** bits).fill(undefined);
    records.forEach((record, row) => {
      for (const text of searchedTextsOf(record)) {
        if (mayBeUnspaced(text)) for (const word of this.#encode(text)) this.#push(word);
        else this.#readChunks(text);
        this.#push(TEXT_END);
      }
      this.starts[row + 1] = this.#length;
    });
    this.#cache.length = 0;
  }

  idOf(word: string): number | undefined {
    return this.#ids.get(word);
  }

  wordsOf(row: number): Int32Array {
    return this.stream.subarray(this.starts[row], this.starts[row + 1]);
  }

  /** Tokenizing is most of the cost of a pool, so what stands between two spaces is tokenized once and remembered. */
  #readChunks(text: string): void {
    const cache = this.#cache;
    for (let from = 0, to = 0; from < text.length; from = ++to) {
      let hash = 0;
      for (; to < text.length; to++) {
        const code = text.charCodeAt(to);
        if (code === SPACE) break;
        hash = Math.imul(hash ^ code, 16_777_619);
      }
      const slot = (hash ^ (hash >>> CACHE_BITS)) & (cache.length - 1);
      const chunk = text.slice(from, to);
      let entry = cache[slot];
      if (entry?.chunk !== chunk) {
        entry = { chunk, words: this.#encode(chunk) };
        cache[slot] = entry;
      }
      for (const word of entry.words) this.#push(word);
    }
  }

  #encode(text: string): number[] {
    return tokenize(text).map((token, index, tokens) => {
      // A character that starts no pair is an empty word, which keeps its neighbours apart.
      const word = mayBeUnspaced(token) ? (contentWordAt(tokens, index) ?? "") : token;
      let id = this.#ids.get(word);
      if (id === undefined) {
        id = this.words.push(word) - 1;
        this.#ids.set(word, id);
      }
      return id;
    });
  }

  #push(word: number): void {
    if (this.#length === this.stream.length) {
      const larger = new Int32Array(2 * this.#length + 1024);
      larger.set(this.stream);
      this.stream = larger;
    }
    this.stream[this.#length++] = word;
  }
}

/** What an untagged term searches, title first. */
export const searchedTextsOf = ({ title = "", abstract = "", keywords = [] }: SourceRecord): string[] => [
  title,
  abstract,
  ...keywords,
];
