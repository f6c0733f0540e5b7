/** A slot holds two hashes of a chunk, then its words. */
const SLOT = 4;
const FIRST_SLOTS = 1024;
export const NO_WORD = -1;

/** The words of each chunk of text met so far, found by 64 bits of hash so that no string has to be cut out. */
export class ChunkTable {
  slots = new Int32Array(SLOT * FIRST_SLOTS);
  #used = 0;

  /** Where the chunk's words are in `slots`, or −1. `check` is never 0, which marks a free slot. */
  find(hash: number, check: number): number {
    const slot = this.#slotFor(hash, check);
    return this.slots[slot + 1] === 0 ? -1 : slot + 2;
  }

  add(hash: number, check: number, first = NO_WORD, second = NO_WORD): void {
    const { slots } = this;
    const slot = this.#slotFor(hash, check);
    slots[slot] = hash;
    slots[slot + 1] = check;
    slots[slot + 2] = first;
    slots[slot + 3] = second;
    if (++this.#used * 2 * SLOT < slots.length) return;
    this.slots = new Int32Array(2 * slots.length);
    this.#used = 0;
    for (let at = 0; at < slots.length; at += SLOT) {
      if (slots[at + 1]) this.add(slots[at] ?? 0, slots[at + 1] ?? 0, slots[at + 2], slots[at + 3]);
    }
  }

  #slotFor(hash: number, check: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT;
    let slot = (hash ^ (hash >>> 13)) & mask;
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || slots[slot + 1] !== check)) slot = (slot + SLOT) & mask;
    return slot;
  }
}
