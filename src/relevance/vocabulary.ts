/** A slot holds two hashes of a word, then its number plus one. 0 there marks a free slot. */
const SLOT = 4;
const FIRST_SLOTS = 2048;
/** Words are chained by this many first characters, to find the forms of a truncation without a search of them all. */
const START = 4;
const CHAINS = 2 ** 15;
export const NO_WORD = -1;

export const HASH_SEED = 0x1505;
export const nextHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
export const nextCheck = (check: number, code: number): number => (Math.imul(check, 0x2c1b3c6d) + code) | 0;

function hashesOf(word: string): { hash: number; check: number } {
  let [hash, check] = [HASH_SEED, 0];
  for (let at = 0; at < word.length; at++) {
    hash = nextHash(hash, word.charCodeAt(at));
    check = nextCheck(check, word.charCodeAt(at));
  }
  return { hash, check };
}

function chainOf(word: string): number {
  let hash = HASH_SEED;
  for (let at = 0; at < START && at < word.length; at++) hash = nextHash(hash, word.charCodeAt(at));
  return (hash >>> 8) % CHAINS;
}

/** Numbers words in the order met. They are found by 64 bits of hash, so that none has to be cut out of its text twice. */
export class Vocabulary {
  readonly words: string[] = [];
  #slots = new Int32Array(SLOT * FIRST_SLOTS);
  #chains: { last: Int32Array; before: Int32Array } | undefined;

  /** The number of the word with these hashes, or `NO_WORD`. */
  find(hash: number, check: number): number {
    return (this.#slots[this.#slotFor(hash, check) + 2] ?? 0) - 1;
  }

  /** For a word that `find` did not find. */
  add(word: string, hash: number, check: number): number {
    this.#put(hash, check, this.words.push(word));
    if (this.words.length * 3 * SLOT > 2 * this.#slots.length) this.#grow();
    return this.words.length - 1;
  }

  idOf(word: string): number {
    const { hash, check } = hashesOf(word);
    return this.find(hash, check);
  }

  intern(word: string): number {
    const { hash, check } = hashesOf(word);
    const id = this.find(hash, check);
    return id === NO_WORD ? this.add(word, hash, check) : id;
  }

  startingWith(start: string): number[] {
    const { words } = this;
    const found: number[] = [];
    if (start.length < START) {
      for (let id = 0; id < words.length; id++) if (words[id]?.startsWith(start)) found.push(id);
      return found;
    }
    const { last, before } = this.#chained();
    for (let id = last[chainOf(start)] ?? NO_WORD; id !== NO_WORD; id = before[id] ?? NO_WORD) {
      if (words[id]?.startsWith(start)) found.push(id);
    }
    return found;
  }

  #chained(): { last: Int32Array; before: Int32Array } {
    const { words } = this;
    if (this.#chains?.before.length === words.length) return this.#chains;
    const [last, before] = [new Int32Array(CHAINS).fill(NO_WORD), new Int32Array(words.length)];
    for (let id = 0; id < words.length; id++) {
      const chain = chainOf(words[id] ?? "");
      before[id] = last[chain] ?? NO_WORD;
      last[chain] = id;
    }
    this.#chains = { last, before };
    return this.#chains;
  }

  #slotFor(hash: number, check: number): number {
    const slots = this.#slots;
    const mask = slots.length - SLOT;
    let slot = (hash ^ (hash >>> 13)) & mask;
    while ((slots[slot] !== hash || slots[slot + 1] !== check) && slots[slot + 2] !== 0) slot = (slot + SLOT) & mask;
    return slot;
  }

  #put(hash: number, check: number, entry: number): void {
    const slot = this.#slotFor(hash, check);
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
}
