import { tokenize } from "../text/tokenize.ts";
import { nextCheck, nextHash, type Vocabulary } from "./vocabulary.ts";

/** Stands for every character beyond ASCII. It is in no word, so no word has the hashes of a chunk that holds it. */
const NOT_ASCII = 0x80;
/** Each UTF-16 unit as the tokenizer reads it, or 0 if it only ever separates words. */
const FOLDED = new Uint8Array(2 ** 16).fill(NOT_ASCII);
for (let code = 0; code < NOT_ASCII; code++) FOLDED[code] = tokenize(String.fromCharCode(code))[0]?.charCodeAt(0) ?? 0;

/** The stretches between ASCII separators in one text after another. An ASCII chunk is a word, and has its hashes. */
export class Chunks {
  /** Two for each chunk. */
  hashes = new Int32Array(0);
  /** Room for the number of each chunk. */
  ids = new Int32Array(0);
  #starts = new Int32Array(0);
  #units = new Uint16Array(0);
  #bytes = Buffer.alloc(0);

  /** Returns how many chunks the text has. A typed array is read far faster than strings of mixed make. */
  split(text: string): number {
    const { length } = text;
    if (this.#units.length <= length) this.#makeRoom(2 * length + 2);
    const { hashes } = this;
    const starts = this.#starts;
    const units = this.#units;
    const folded = FOLDED;
    this.#bytes.write(text, "utf16le");
    units[length] = 0;
    let count = 0;
    for (let at = 0; at < length; at++) {
      let code = folded[units[at] ?? 0] ?? 0;
      if (code === 0) continue;
      starts[count] = at;
      let hash = 0;
      let check = 0;
      do {
        hash = nextHash(hash, code);
        check = nextCheck(check, code);
        code = folded[units[++at] ?? 0] ?? 0;
      } while (code !== 0);
      hashes[2 * count] = hash;
      hashes[2 * count + 1] = check;
      count++;
    }
    return count;
  }

  /** The number of an ASCII chunk, which is added if it is new. Any other chunk is returned as text. */
  intern(chunk: number, vocabulary: Vocabulary, text: string): number | string {
    const hash = this.hashes[2 * chunk] ?? 0;
    const check = this.hashes[2 * chunk + 1] ?? 0;
    const id = vocabulary.find(hash, check);
    if (id >= 0) return id;
    const units = this.#units;
    const from = this.#starts[chunk] ?? 0;
    let to = from;
    let seen = 0;
    for (let code = FOLDED[units[to] ?? 0]; code; code = FOLDED[units[++to] ?? 0]) {
      units[to] = code;
      seen |= code;
    }
    return seen < NOT_ASCII ? vocabulary.add(units, from, to, hash, check) : text.slice(from, to);
  }

  #makeRoom(size: number): void {
    this.hashes = new Int32Array(size);
    this.ids = new Int32Array(size);
    this.#starts = new Int32Array(size);
    this.#units = new Uint16Array(size);
    this.#bytes = Buffer.from(this.#units.buffer);
  }
}
