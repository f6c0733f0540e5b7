const MEMORY_BYTES = 128 * 2 ** 20;

/** Keeps the values used last, up to a total size. */
export class RecentValues<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #sizeOf: (value: Value) => number;
  #bytes = 0;

  constructor(bytesOf: (value: Value) => number) {
    this.#sizeOf = (value) => bytesOf(value) + 500;
  }

  get(key: string, compute: () => Value): Value {
    const value = this.#entries.get(key) ?? compute();
    if (!this.#entries.delete(key)) this.#bytes += this.#sizeOf(value);
    this.#entries.set(key, value);
    if (this.#bytes <= MEMORY_BYTES) return value;
    for (const [oldKey, old] of this.#entries) {
      this.#entries.delete(oldKey);
      this.#bytes -= this.#sizeOf(old);
      if (this.#bytes <= MEMORY_BYTES) break;
    }
    return value;
  }
}
