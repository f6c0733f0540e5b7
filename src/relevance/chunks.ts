import { tokenize } from "../text/tokenize.ts";
import { nextCheck, nextHash } from "./vocabulary.ts";

/** Stands for every character beyond ASCII. It is in no word, so no word has the hashes of a chunk that holds it. */
const NOT_ASCII = 0x80;
/** Each UTF-16 unit as the tokenizer reads it, or 0 if it only ever separates words. */
const FOLDED = new Uint8Array(2 ** 16).fill(NOT_ASCII);
for (let code = 0; code < NOT_ASCII; code++) FOLDED[code] = tokenize(String.fromCharCode(code))[0]?.charCodeAt(0) ?? 0;

/** The stretches between ASCII separators in one text after another. An ASCII chunk is a word, and has its hashes. */
export class Chunks {
  hashes = new Int32Array(0);
  checks = new Int32Array(0);
  /** Exclusive. */
  ends = new Int32Array(0);
  /** The text, as `FOLDED` gives it. */
  units = new Uint16Array(0);
  #bytes = Buffer.alloc(0);

  /** Returns how many chunks the text has. The loop has no branch, since the ends of words cannot be predicted. */
  split(text: string): number {
    const { length } = text;
    if (this.units.length <= length) this.#makeRoom(2 * length + 1);
    const { hashes, checks, ends, units } = this;
    const folded = FOLDED;
    this.#bytes.write(text, "utf16le");
    units[length] = 0;
    let count = 0;
    for (let at = 0, hash = 0, check = 0, wasInWord = 0; at <= length; at++) {
      const code = folded[units[at] ?? 0] ?? 0;
      units[at] = code;
      // All ones within a word, and 0 at a separator.
      const inWord = (0 - code) >> 31;
      hashes[count] = hash;
      checks[count] = check;
      ends[count] = at;
      count += wasInWord & ~inWord & 1;
      wasInWord = inWord;
      hash = nextHash(hash, code) & inWord;
      check = nextCheck(check, code) & inWord;
    }
    return count;
  }

  startOf(chunk: number): number {
    let start = this.ends[chunk] ?? 0;
    while (start > 0 && this.units[start - 1] !== 0) start--;
    return start;
  }

  isAscii(from: number, to: number): boolean {
    for (let at = from; at < to; at++) if (this.units[at] === NOT_ASCII) return false;
    return true;
  }

  #makeRoom(size: number): void {
    this.hashes = new Int32Array(size);
    this.checks = new Int32Array(size);
    this.ends = new Int32Array(size);
    this.units = new Uint16Array(size);
    this.#bytes = Buffer.from(this.units.buffer);
  }
}
