import { parseHeading } from "../works/headings.ts";
import { type Corpus, TEXT_END } from "./corpus.ts";
import { isStopWord, stem } from "./terms.ts";

const TITLE_COUNT = 3;
/** Dividing by less than a row's whole length keeps a bare title from outscoring every abstract. */
const LENGTH_POWER = 0.7;

/** Records as sparse TF-IDF rows, whose columns are stems and subject headings. */
export class TermMatrix {
  readonly corpus: Corpus;
  /** How each column is shown: a stem's commonest word, or a heading's name. */
  readonly labels: string[] = [];
  /** The column of each word of the corpus, or −1 for a stop word or a number. */
  readonly columnOfWord: Int32Array;
  readonly #starts: Int32Array;
  readonly #columns: Int32Array;
  readonly #values: Float32Array;

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    const stems = new Map<string, number>();
    const headings = new Map<string, number>();
    const columnIn = (columns: Map<string, number>, key: string, label: string): number => {
      let column = columns.get(key);
      if (column === undefined) {
        column = this.labels.push(label) - 1;
        columns.set(key, column);
      }
      return column;
    };
    this.columnOfWord = Int32Array.from(this.corpus.words, (word) =>
      /^\d*$/.test(word) || isStopWord(word) ? -1 : columnIn(stems, stem(word), word),
    );
    const columnsByText = new Map<string, number>();
    const headingColumn = (text: string): number => {
      const remembered = columnsByText.get(text);
      if (remembered !== undefined) return remembered;
      const { name } = parseHeading(text);
      const column = columnIn(headings, name.toLowerCase(), name);
      columnsByText.set(text, column);
      return column;
    };
    const headingColumns = corpus.headings.map((row) => row.map(headingColumn));
    const most = headingColumns.reduce((sum, row) => sum + row.length, corpus.starts[corpus.size] ?? 0);
    this.#starts = new Int32Array(corpus.size + 1);
    this.#columns = new Int32Array(most);
    this.#values = new Float32Array(most);
    this.#weigh(this.#count(headingColumns));
  }

  /** Fills the rows with counts, and returns in how many rows each column stands. */
  #count(headingColumns: readonly (readonly number[])[]): Int32Array {
    const { corpus, columnOfWord } = this;
    const [columns, values] = [this.#columns, this.#values];
    const rowCounts = new Int32Array(this.labels.length);
    const wordCounts = new Int32Array(corpus.words.length);
    const places = new Int32Array(this.labels.length).fill(-1);
    let length = 0;
    const add = (column: number, count: number, start: number) => {
      let place = places[column] ?? -1;
      if (place < start) {
        place = length++;
        places[column] = place;
        columns[place] = column;
        rowCounts[column] = (rowCounts[column] ?? 0) + 1;
      }
      values[place] = (values[place] ?? 0) + count;
    };
    for (let row = 0; row < corpus.size; row++) {
      const start = length;
      const words = corpus.wordsOf(row);
      let count = TITLE_COUNT;
      for (let index = 0; index < words.length; index++) {
        const word = words[index] ?? TEXT_END;
        if (word === TEXT_END) {
          count = 1;
          continue;
        }
        wordCounts[word] = (wordCounts[word] ?? 0) + 1;
        const column = columnOfWord[word] ?? -1;
        if (column >= 0) add(column, count, start);
      }
      for (const column of headingColumns[row] ?? []) add(column, 1, start);
      this.#starts[row + 1] = length;
    }
    this.#labelStems(wordCounts);
    return rowCounts;
  }

  #labelStems(wordCounts: Int32Array): void {
    const most = new Int32Array(this.labels.length);
    this.corpus.words.forEach((text, word) => {
      const column = this.columnOfWord[word] ?? -1;
      const count = wordCounts[word] ?? 0;
      if (column < 0 || count <= (most[column] ?? 0)) return;
      most[column] = count;
      this.labels[column] = text;
    });
  }

  /** Turns counts into weights, dropping the columns of one row only, which link it to nothing. */
  #weigh(rowCounts: Int32Array): void {
    const { size } = this.corpus;
    const [starts, columns, values] = [this.#starts, this.#columns, this.#values];
    const rarity = Float32Array.from(rowCounts, (count) => (count < 2 ? 0 : Math.sqrt(1 + Math.log(size / count))));
    const lengths = new Float64Array(size);
    for (let row = 0, from = 0, to = 0; row < size; row++) {
      let squares = 0;
      for (const end = starts[row + 1] ?? 0; from < end; from++) {
        const column = columns[from] ?? 0;
        const count = values[from] ?? 1;
        const value = (count === 1 ? 1 : 1 + Math.log(count)) * (rarity[column] ?? 0);
        if (value === 0) continue;
        columns[to] = column;
        values[to++] = value;
        squares += value * value;
      }
      starts[row + 1] = to;
      lengths[row] = Math.sqrt(squares);
    }
    const usual = lengths.reduce((sum, length) => sum + length, 0) / size;
    lengths.forEach((length, row) => {
      const divisor = length ** LENGTH_POWER * usual ** (1 - LENGTH_POWER);
      for (let at = starts[row] ?? 0, end = starts[row + 1] ?? 0; at < end; at++) {
        values[at] = (values[at] ?? 0) / divisor;
      }
    });
  }

  termCount(row: number): number {
    return (this.#starts[row + 1] ?? 0) - (this.#starts[row] ?? 0);
  }

  entries(row: number): { columns: Int32Array; values: Float32Array } {
    const [from, to] = [this.#starts[row], this.#starts[row + 1]];
    return { columns: this.#columns.subarray(from, to), values: this.#values.subarray(from, to) };
  }

  lengthOf(row: number): number {
    const values = this.#values;
    let squares = 0;
    for (let at = this.#starts[row] ?? 0, end = this.#starts[row + 1] ?? 0; at < end; at++) {
      squares += (values[at] ?? 0) ** 2;
    }
    return Math.sqrt(squares);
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
