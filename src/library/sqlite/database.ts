import { DatabaseSync, type StatementSync } from "node:sqlite";

type Value = string | number | Uint8Array | null;

/** A connection that prepares each statement once. The caller names the type of the rows that its SQL gives. */
export class Database {
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string, waitMs: number) {
    this.#connection = new DatabaseSync(path, { timeout: waitMs });
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Returns how many rows were changed. */
  run(sql: string, ...values: Value[]): number {
    const statement = this.#prepared(sql);
    // The result holds the last row id inserted. FTS5's own can pass 2^53, which cannot be read as a number.
    statement.setReadBigInts(true);
    return Number(statement.run(...values).changes);
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** Visits the whole numbers in `column` of `rest`. They arrive as one text, because a row costs as much as 20 numbers. */
  eachNumber(column: string, rest: string, values: Value[], visit: (value: number) => void): void {
    const sql = `SELECT CAST(group_concat(${column}) AS BLOB) AS digits ${rest}`;
    const digits = this.get<{ digits: Uint8Array | null }>(sql, ...values)?.digits;
    if (!digits) return;
    let value = 0;
    for (let index = 0; index <= digits.length; index++) {
      const digit = (digits[index] ?? 0) - 48;
      if (digit >= 0) {
        value = value * 10 + digit;
      } else {
        visit(value);
        value = 0;
      }
    }
  }

  define(name: string, compute: (text: string) => Value): void {
    this.#connection.function(name, { deterministic: true }, (text) => compute(String(text)));
  }

  rollBack(): void {
    if (this.#connection.isTransaction) this.exec("ROLLBACK");
  }

  close(): void {
    if (this.#connection.isOpen) this.#connection.close();
  }

  #prepared(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#connection.prepare(sql));
  }
}

export const bytesOf = (numbers: ArrayBufferView): Uint8Array =>
  new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);

export const numbersIn = (bytes: Uint8Array): Uint32Array =>
  new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 4);

export const shortNumbersIn = (bytes: Uint8Array): Uint16Array =>
  new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 2);
