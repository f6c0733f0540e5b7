import { BREAK, tokenize } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import { contentWordAt, mayBeUnspaced } from "./terms.ts";
import { HASH_SEED, NO_WORD, nextCheck, nextHash, Vocabulary } from "./vocabulary.ts";

/** Ends each text in `Corpus.stream`, so that no phrase spans two. */
export const TEXT_END = -1;

const USUAL_WORDS = 256;
const NOT_ASCII = 0x80;
/** Each UTF-16 unit as the tokenizer reads it: 0 if it only ever separates words, `NOT_ASCII` if that takes the tokenizer. */
const FOLDED = new Uint8Array(2 ** 16).fill(NOT_ASCII);
for (let code = 0; code < NOT_ASCII; code++) FOLDED[code] = tokenize(String.fromCharCode(code))[0]?.charCodeAt(0) ?? 0;

/** The title, abstract and keywords of some records, as numbers. A record's row is its place in the list. */
export class Corpus {
  readonly vocabulary = new Vocabulary();
  /** Unstemmed, with the stop words, and Chinese as pairs of characters. */
  readonly words: readonly string[] = this.vocabulary.words;
  /** Where each row starts in `stream`, and then where the last one ends. */
  readonly starts = [0];
  /** Each row's words in order, as indexes of `words`: one for each token of its title, abstract and keywords. */
  stream: Int32Array;
  /** The distinct subject headings, as the records write them. */
  readonly headings: string[] = [];
  /** By row, as indexes of `headings`. */
  readonly headingRows: (readonly number[])[] = [];
  /** The rows that may hold pairs of characters where the tokenizer gives single ones. */
  readonly unspacedRows = new Set<number>();
  #length = 0;
  #units = new Uint16Array(0);
  #bytes = Buffer.alloc(0);
  readonly #headingIds = new Map<string, number>();
  readonly #oddChunks = new Map<string, readonly number[]>();

  constructor(records: readonly SourceRecord[], expected = records.length) {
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

  /** This loop is most of the cost of a pool. It makes a string only for a new word, or for one that is not ASCII. */
  #read(text: string): void {
    const { vocabulary } = this;
    const units = this.#unitsOf(text);
    const start = this.#length;
    let stream = this.#withRoom(start + text.length + 1);
    let length = start;
    for (let from = 0, to = 0, end = text.length; from < end; from = ++to) {
      let code = FOLDED[units[to] ?? 0] ?? 0;
      if (code === 0) continue;
      let hash = HASH_SEED;
      let check = 0;
      let seen = 0;
      do {
        hash = nextHash(hash, code);
        check = nextCheck(check, code);
        seen |= code;
        code = FOLDED[units[++to] ?? 0] ?? 0;
      } while (code !== 0);
      if (seen < NOT_ASCII) {
        const id = vocabulary.find(hash, check);
        stream[length++] = id === NO_WORD ? vocabulary.add(text.slice(from, to).toLowerCase(), hash, check) : id;
        continue;
      }
      const chunk = text.slice(from, to);
      // How Chinese is paired depends on what stands beyond the chunk.
      const isUnspaced = mayBeUnspaced(chunk);
      const words = isUnspaced ? this.#encodeUnspaced(text) : this.#encodeChunk(chunk);
      if (isUnspaced) [length, to] = [start, end];
      stream = this.#withRoom(length + words.length + end - to + 1);
      for (const word of words) stream[length++] = word;
    }
    stream[length++] = TEXT_END;
    this.#length = length;
  }

  /** The text and then a separator. A typed array is read several times faster than strings of mixed make. */
  #unitsOf(text: string): Uint16Array {
    if (this.#units.length <= text.length) {
      this.#units = new Uint16Array(2 * text.length + 1);
      this.#bytes = Buffer.from(this.#units.buffer);
    }
    this.#bytes.write(text, "utf16le");
    this.#units[text.length] = 0;
    return this.#units;
  }

  #encodeChunk(chunk: string): readonly number[] {
    const words = this.#oddChunks.get(chunk) ?? tokenize(chunk).map((token) => this.vocabulary.intern(token));
    this.#oddChunks.set(chunk, words);
    return words;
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
