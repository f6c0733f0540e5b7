/** A slot holds two hashes of a word, then its number plus one. 0 there marks a free slot. */
const SLOT = 4;
const FIRST_SLOTS = 2048;
const MOST_FIRST_SLOTS = 2 ** 19;
/** Words are chained by this many first characters, to find the forms of a truncation without a search of them all. */
const START = 4;
const CHAINS = 2 ** 15;
export const NO_WORD = -1;

/** Both hashes start from 0. */
export const nextHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
export const nextCheck = (check: number, code: number): number => (Math.imul(check, 0x2c1b3c6d) + code) | 0;

function hashesOf(word: string): { hash: number; check: number } {
  let [hash, check] = [0, 0];
  for (let at = 0; at < word.length; at++) {
    hash = nextHash(hash, word.charCodeAt(at));
    check = nextCheck(check, word.charCodeAt(at));
  }
  return { hash, check };
}

const unitsOf = (word: string): Uint16Array => new Uint16Array(word.length).map((_, at) => word.charCodeAt(at));

function chainOf(units: Uint16Array, from: number): number {
  let hash = 0;
  for (let at = from; at < from + START; at++) hash = nextHash(hash, units[at] ?? 0);
  return (hash >>> 8) % CHAINS;
}

const firstSlot = (hash: number, mask: number): number => (hash ^ (hash >>> 13)) & mask;

function slotFor(slots: Int32Array, hash: number, check: number): number {
  const mask = slots.length - SLOT;
  let slot = firstSlot(hash, mask);
  while ((slots[slot] !== hash || slots[slot + 1] !== check) && slots[slot + 2] !== 0) slot = (slot + SLOT) & mask;
  return slot;
}

/**
 * Numbers words in the order met, and finds them by 64 bits of hash. Most words are rare and never shown, so they are
 * kept as UTF-16 units, and become strings only when asked for.
 */
export class Vocabulary {
  #slots: Int32Array;
  #units = new Uint16Array(8 * FIRST_SLOTS);
  #bytes = Buffer.from(this.#units.buffer);
  /** Where each word starts in `#units`, and then where the last one ends. */
  readonly #starts = [0];
  #chains: { last: Int32Array; before: Int32Array } | undefined;

  /** `expected` only saves growing. */
  constructor(expected: number) {
    const slots = Math.min(MOST_FIRST_SLOTS, Math.max(FIRST_SLOTS, expected * 1.5));
    this.#slots = new Int32Array(SLOT * 2 ** Math.ceil(Math.log2(slots)));
  }

  get size(): number {
    return this.#starts.length - 1;
  }

  /** Empty for a number that no word has. */
  wordAt(id: number): string {
    return id < 0 ? "" : this.#bytes.toString("utf16le", 2 * (this.#starts[id] ?? 0), 2 * (this.#starts[id + 1] ?? 0));
  }

  /** The number of the word with these hashes, or `NO_WORD`. */
  find(hash: number, check: number): number {
    return (this.#slots[slotFor(this.#slots, hash, check) + 2] ?? 0) - 1;
  }

  /** As `find`, for `count` pairs of hashes. */
  findAll(hashes: Int32Array, count: number, ids: Int32Array): void {
    const slots = this.#slots;
    const mask = slots.length - SLOT;
    // A first pass with no branch lets the processor fetch many slots from memory at once.
    for (let at = 0; at < count; at++) ids[at] = slots[firstSlot(hashes[2 * at] ?? 0, mask)] ?? 0;
    for (let at = 0; at < count; at++) {
      ids[at] = (slots[slotFor(slots, hashes[2 * at] ?? 0, hashes[2 * at + 1] ?? 0) + 2] ?? 0) - 1;
    }
  }

  /** For a word that `find` did not find. */
  add(text: Uint16Array, from: number, to: number, hash: number, check: number): number {
    const id = this.size;
    let end = this.#starts[id] ?? 0;
    const units = this.#withRoom(end + to - from);
    for (let at = from; at < to; at++) units[end++] = text[at] ?? 0;
    this.#starts.push(end);
    this.#put(hash, check, id + 1);
    if (3 * id * SLOT > 2 * this.#slots.length) this.#grow();
    return id;
  }

  idOf(word: string): number {
    const { hash, check } = hashesOf(word);
    return this.find(hash, check);
  }

  intern(word: string): number {
    const { hash, check } = hashesOf(word);
    const id = this.find(hash, check);
    return id === NO_WORD ? this.add(unitsOf(word), 0, word.length, hash, check) : id;
  }

  startingWith(start: string): number[] {
    const found: number[] = [];
    if (start.length < START) {
      for (let id = 0; id < this.size; id++) if (this.#startsWith(id, start)) found.push(id);
      return found;
    }
    const { last, before } = this.#chained();
    for (let id = last[chainOf(unitsOf(start), 0)] ?? NO_WORD; id !== NO_WORD; id = before[id] ?? NO_WORD) {
      if (this.#startsWith(id, start)) found.push(id);
    }
    return found;
  }

  #startsWith(id: number, start: string): boolean {
    const from = this.#starts[id] ?? 0;
    if ((this.#starts[id + 1] ?? 0) - from < start.length) return false;
    for (let at = 0; at < start.length; at++) if (this.#units[from + at] !== start.charCodeAt(at)) return false;
    return true;
  }

  #chained(): { last: Int32Array; before: Int32Array } {
    const { size } = this;
    if (this.#chains?.before.length === size) return this.#chains;
    const [last, before] = [new Int32Array(CHAINS).fill(NO_WORD), new Int32Array(size)];
    for (let id = 0; id < size; id++) {
      const chain = chainOf(this.#units, this.#starts[id] ?? 0);
      before[id] = last[chain] ?? NO_WORD;
      last[chain] = id;
    }
    this.#chains = { last, before };
    return this.#chains;
  }

  #put(hash: number, check: number, entry: number): void {
    const slot = slotFor(this.#slots, hash, check);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = check;
    this.#slots[slot + 2] = entry;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(4 * old.length);
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2]) this.#put(old[at] ?? 0, old[at + 1] ?? 0, old[at + 2] ?? 0);
    }
  }

  #withRoom(needed: number): Uint16Array {
    if (needed > this.#units.length) {
      const larger = new Uint16Array(2 * needed);
      larger.set(this.#units);
      this.#units = larger;
      this.#bytes = Buffer.from(larger.buffer);
    }
    return this.#units;
  }
}
