import { tokenize } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import { ChunkTable, NO_WORD } from "./chunk-table.ts";
import { contentWordAt, mayBeUnspaced } from "./terms.ts";

/** Ends each text in `Corpus.stream`, so that no phrase spans two. */
export const TEXT_END = -1;

const USUAL_WORDS = 256;
/** Each ASCII character as the tokenizer reads it, or 0 if it only ever separates words. */
const FOLDED = Uint8Array.from(
  { length: 128 },
  (_, code) => tokenize(String.fromCharCode(code))[0]?.charCodeAt(0) ?? 0,
);

/** The title, abstract and keywords of some records, as numbers. A record's row is its place in the list. */
export class Corpus {
  /** Unstemmed, with the stop words, and Chinese as pairs of characters. */
  readonly words: string[] = [];
  /** Where each row starts in `stream`, and then where the last one ends. */
  readonly starts = [0];
  /** Each row's words in order, title first, as indexes of `words`. */
  stream: Int32Array;
  /** Each row's subject headings, as the record writes them. */
  readonly headings: (readonly string[])[] = [];
  #length = 0;
  readonly #ids = new Map<string, number>();
  readonly #chunks = new ChunkTable();

  constructor(records: readonly SourceRecord[], expected = records.length) {
    this.stream = new Int32Array(expected * USUAL_WORDS);
    for (const record of records) this.add(record);
  }

  get size(): number {
    return this.headings.length;
  }

  add(record: SourceRecord): void {
    for (const text of searchedTextsOf(record)) {
      this.#makeRoom(text.length + 1);
      if (mayBeUnspaced(text)) this.#append(this.#encode(text), 1);
      else this.#readChunks(text);
      this.stream[this.#length++] = TEXT_END;
    }
    this.starts.push(this.#length);
    this.headings.push(record.mesh ?? []);
  }

  idOf(word: string): number | undefined {
    return this.#ids.get(word);
  }

  wordsOf(row: number): Int32Array {
    return this.stream.subarray(this.starts[row], this.starts[row + 1]);
  }

  /** Tokenizing is most of the cost of a pool, so each chunk of text between two separators is tokenized only once. */
  #readChunks(text: string): void {
    const chunks = this.#chunks;
    for (let from = 0, to = 0; from < text.length; from = ++to) {
      let hash = 0x1505;
      let check = 1;
      for (; to < text.length; to++) {
        let code = text.charCodeAt(to);
        if (code < 128) code = FOLDED[code] ?? 0;
        if (code === 0) break;
        hash = Math.imul(hash ^ code, 0x01000193);
        check = Math.imul(check ^ (check >>> 15) ^ code, 0x2c1b3c6d);
      }
      if (to === from) continue;
      const at = chunks.find(hash, check | 1);
      if (at >= 0) {
        const first = chunks.slots[at] ?? NO_WORD;
        const second = chunks.slots[at + 1] ?? NO_WORD;
        if (first !== NO_WORD) this.stream[this.#length++] = first;
        if (second !== NO_WORD) this.stream[this.#length++] = second;
        continue;
      }
      const words = this.#encode(text.slice(from, to));
      if (words.length <= 2) chunks.add(hash, check | 1, words[0], words[1]);
      this.#append(words, text.length - to + 1);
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

  /** Leaves room for what `rest` more characters can give. */
  #append(words: readonly number[], rest: number): void {
    this.#makeRoom(words.length + rest);
    for (const word of words) this.stream[this.#length++] = word;
  }

  /** A known chunk gives at most two words, and one character can be such a chunk. */
  #makeRoom(characters: number): void {
    const needed = this.#length + 2 * characters;
    if (needed <= this.stream.length) return;
    const larger = new Int32Array(2 * needed);
    larger.set(this.stream);
    this.stream = larger;
  }
}

/** What an untagged term searches, title first. */
export const searchedTextsOf = ({ title = "", abstract = "", keywords = [] }: SourceRecord): string[] => [
  title,
  abstract,
  ...keywords,
];
