import { tokenize } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import { contentWordAt, mayBeUnspaced } from "./terms.ts";

/** Ends each text in `Corpus.stream`, so that no phrase spans two. */
export const TEXT_END = -1;

const SPACE = 32;
/** A slot of the cache holds two hashes of a chunk, then its words. */
const SLOT = 4;
const NO_WORD = -1;
const CACHE_BITS = 18;
const USUAL_WORDS = 256;
const SLOTS_PER_RECORD = 64;

/** The title, abstract and keywords of some records, as numbers. A record's row is its place in the list. */
export class Corpus {
  readonly size: number;
  /** Unstemmed, with the stop words, and Chinese as pairs of characters. */
  readonly words: string[] = [];
  /** Where each row starts in `stream`, and then where the last one ends. */
  readonly starts: Int32Array;
  /** Each row's words in order, title first, as indexes of `words`. */
  stream: Int32Array;
  #length = 0;
  readonly #ids = new Map<string, number>();

  constructor(records: readonly SourceRecord[]) {
    this.size = records.length;
    this.starts = new Int32Array(records.length + 1);
    this.stream = new Int32Array(records.length * USUAL_WORDS);
    const bits = Math.min(CACHE_BITS, Math.ceil(Math.log2(SLOTS_PER_RECORD * (records.length + 1))));
    const cache = new Int32Array(SLOT * 2 ** bits);
    records.forEach((record, row) => {
      for (const text of searchedTextsOf(record)) {
        if (mayBeUnspaced(text)) for (const word of this.#encode(text)) this.#push(word);
        else this.#readChunks(text, cache);
        this.#push(TEXT_END);
      }
      this.starts[row + 1] = this.#length;
    });
  }

  idOf(word: string): number | undefined {
    return this.#ids.get(word);
  }

  wordsOf(row: number): Int32Array {
    return this.stream.subarray(this.starts[row], this.starts[row + 1]);
  }

  /**
   * Tokenizing is most of the cost of a pool, so a chunk of text between two spaces is tokenized once and then known by
   * 64 bits of hash.
   */
  #readChunks(text: string, cache: Int32Array): void {
    const mask = cache.length - SLOT;
    for (let from = 0, to = 0; from < text.length; from = ++to) {
      let hash = 0x1505;
      let check = 1;
      for (; to < text.length; to++) {
        const code = text.charCodeAt(to);
        if (code === SPACE) break;
        hash = Math.imul(hash ^ code, 0x01000193);
        check = Math.imul(check ^ (check >>> 15) ^ code, 0x2c1b3c6d);
      }
      const slot = (hash ^ (hash >>> 13)) & mask;
      if (cache[slot] === hash && cache[slot + 1] === check) {
        const first = cache[slot + 2] ?? NO_WORD;
        const second = cache[slot + 3] ?? NO_WORD;
        if (first !== NO_WORD) this.#push(first);
        if (second !== NO_WORD) this.#push(second);
        continue;
      }
      const words = this.#encode(text.slice(from, to));
      if (words.length <= 2) cache.set([hash, check, words[0] ?? NO_WORD, words[1] ?? NO_WORD], slot);
      for (const word of words) this.#push(word);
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
