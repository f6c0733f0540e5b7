import type { SourceRecord } from "../works/record.ts";
import { Corpus } from "./corpus.ts";

/** What one pool needs of its records. They can be read in a page at a time, and need not be kept. */
export class PoolRecords {
  readonly ids: string[] = [];
  readonly rows = new Map<string, number>();
  readonly corpus: Corpus;
  /** By row. The corpus has such text only as pairs of characters, so its whole words are looked up here. */
  readonly unspaced = new Map<number, SourceRecord>();

  constructor(expected: number) {
    // The question is one more row.
    this.corpus = new Corpus([], expected + 1);
  }

  /** Of records that share an id, the first is used. */
  add(id: string, record: SourceRecord): void {
    if (this.rows.has(id)) return;
    const row = this.ids.push(id) - 1;
    this.rows.set(id, row);
    this.corpus.add(record);
    if (this.corpus.unspacedRows.has(row)) this.unspaced.set(row, record);
  }
}
