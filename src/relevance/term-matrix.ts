import { columnsOf } from "./columns.ts";
import { type Corpus, TEXT_END } from "./corpus.ts";

const TITLE_COUNT = 3;
/** Dividing by less than a row's whole length keeps a bare title from outscoring every abstract. */
const LENGTH_POWER = 0.7;
const dampen = (count: number): number => 1 + Math.log(count);
const DAMPENED = Float64Array.from({ length: 64 }, (_, count) => dampen(count));

/** Records as sparse TF-IDF rows, whose columns are stems and subject headings. */
export class TermMatrix {
  readonly corpus: Corpus;
  /** How each column is shown: a stem's commonest word, or a heading's name. */
  readonly labels: readonly string[];
  /** The column of each word of the corpus, or −1 if it has none. */
  readonly columnOfWord: Int32Array;
  readonly #starts: Int32Array;
  readonly #columns: Int32Array;
  readonly #values: Float32Array;
  readonly #lengths: Float64Array;

  constructor(corpus: Corpus, { headingWeight } = { headingWeight: 1 }) {
    const { labels, ofWord, ofHeading } = columnsOf(corpus);
    this.corpus = corpus;
    this.labels = labels;
    this.columnOfWord = ofWord;
    const most = corpus.headingRows.reduce((sum, row) => sum + row.length, corpus.starts[corpus.size] ?? 0);
    this.#starts = new Int32Array(corpus.size + 1);
    this.#columns = new Int32Array(most);
    this.#values = new Float32Array(most);
    this.#lengths = new Float64Array(corpus.size);
    const rowCounts = this.#count(ofHeading);
    // A column of one row only links it to nothing.
    const weights = new Float32Array(rowCounts).map((count) =>
      count < 2 ? 0 : Math.sqrt(1 + Math.log(corpus.size / count)),
    );
    for (const column of new Set(ofHeading)) weights[column] = headingWeight * (weights[column] ?? 0);
    this.#weigh(weights);
  }

  /** Fills the rows with counts, and returns in how many rows each column stands. */
  #count(columnOfHeading: Int32Array): Int32Array {
    const rowCounts = new Int32Array(this.labels.length);
    const counts = new Int32Array(this.labels.length + 1);
    for (let row = 0; row < this.corpus.size; row++) this.#countRow(row, columnOfHeading, counts, rowCounts);
    return rowCounts;
  }

  /** `counts` is by column plus one, and zero before and after. Words with no column go to place 0, to spare a branch. */
  #countRow(row: number, columnOfHeading: Int32Array, counts: Int32Array, rowCounts: Int32Array): void {
    const { stream, starts, headingRows } = this.corpus;
    const { columnOfWord } = this;
    const columns = this.#columns;
    const start = this.#starts[row] ?? 0;
    let length = start;
    counts[0] = 1;
    for (let at = starts[row] ?? 0, end = starts[row + 1] ?? 0, weight = TITLE_COUNT; at < end; at++) {
      const word = stream[at] ?? TEXT_END;
      if (word < 0) weight = 1;
      const column = word < 0 ? -1 : (columnOfWord[word] ?? -1);
      const before = counts[column + 1] ?? 0;
      columns[length] = column;
      // Adds 1 if `before` is 0, without a branch that could not be predicted.
      length += (before - 1) >>> 31;
      counts[column + 1] = before + weight;
    }
    for (const heading of headingRows[row] ?? []) {
      const column = columnOfHeading[heading] ?? 0;
      if (counts[column + 1] === 0) columns[length++] = column;
      counts[column + 1] = (counts[column + 1] ?? 0) + 1;
    }
    const values = this.#values;
    for (let at = start; at < length; at++) {
      const column = columns[at] ?? 0;
      const count = counts[column + 1] ?? 1;
      values[at] = count < DAMPENED.length ? (DAMPENED[count] ?? 1) : dampen(count);
      counts[column + 1] = 0;
      rowCounts[column] = (rowCounts[column] ?? 0) + 1;
    }
    this.#starts[row + 1] = length;
  }

  /** Turns counts into weights, dropping the columns that weigh nothing. */
  #weigh(weights: Float32Array): void {
    const { size } = this.corpus;
    const starts = this.#starts;
    const lengths = this.#lengths;
    for (let row = 0, from = 0; row < size; row++) {
      const end = starts[row + 1] ?? 0;
      this.#weighRow(row, from, end, weights);
      from = end;
    }
    const usual = (lengths.reduce((sum, length) => sum + length, 0) / size) ** (1 - LENGTH_POWER);
    for (let row = 0; row < size; row++) {
      if (lengths[row]) this.#scaleRow(row, 1 / ((lengths[row] ?? 1) ** LENGTH_POWER * usual));
    }
  }

  /** Moves the row up from where it was counted, to follow the shortened row before it. */
  #weighRow(row: number, from: number, end: number, weights: Float32Array): void {
    const columns = this.#columns;
    const values = this.#values;
    let to = this.#starts[row] ?? 0;
    let squares = 0;
    for (let at = from; at < end; at++) {
      const column = columns[at] ?? 0;
      const value = (values[at] ?? 1) * (weights[column] ?? 0);
      if (value === 0) continue;
      columns[to] = column;
      values[to++] = value;
      squares += value * value;
    }
    this.#starts[row + 1] = to;
    this.#lengths[row] = Math.sqrt(squares);
  }

  #scaleRow(row: number, times: number): void {
    const values = this.#values;
    for (let at = this.#starts[row] ?? 0, end = this.#starts[row + 1] ?? 0; at < end; at++) {
      values[at] = (values[at] ?? 0) * times;
    }
    this.#lengths[row] = (this.#lengths[row] ?? 0) * times;
  }

  termCount(row: number): number {
    return (this.#starts[row + 1] ?? 0) - (this.#starts[row] ?? 0);
  }

  entries(row: number): { columns: Int32Array; values: Float32Array } {
    const [from, to] = [this.#starts[row], this.#starts[row + 1]];
    return { columns: this.#columns.subarray(from, to), values: this.#values.subarray(from, to) };
  }

  lengthOf(row: number): number {
    return this.#lengths[row] ?? 0;
  }

  dot(row: number, vector: Float64Array): number {
    const columns = this.#columns;
    const values = this.#values;
    let sum = 0;
    for (let at = this.#starts[row] ?? 0, end = this.#starts[row + 1] ?? 0; at < end; at++) {
      sum += (values[at] ?? 0) * (vector[columns[at] ?? 0] ?? 0);
    }
    return sum;
  }

  addTo(vector: Float64Array, row: number, times: number): void {
    const columns = this.#columns;
    const values = this.#values;
    for (let at = this.#starts[row] ?? 0, end = this.#starts[row + 1] ?? 0; at < end; at++) {
      const column = columns[at] ?? 0;
      vector[column] = (vector[column] ?? 0) + times * (values[at] ?? 0);
    }
  }

  meanOf(rows: readonly number[]): Float64Array {
    const mean = new Float64Array(this.labels.length);
    for (const row of rows) this.addTo(mean, row, 1 / rows.length);
    return mean;
  }
}
