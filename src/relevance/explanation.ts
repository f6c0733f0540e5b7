import type { SourceRecord } from "../works/record.ts";
import type { Model } from "./ranker.ts";
import type { TermMatrix } from "./term-matrix.ts";
import { asWholeWords } from "./whole-words.ts";

const MOST_TERMS = 5;

/** The words and headings of a record that raise its score most. */
export function termsThatCount(matrix: TermMatrix, { weights }: Model, row: number, record: SourceRecord): string[] {
  // The pool's commonest form of a stem may not be the one that this record uses.
  const ownWords = new Map<number, string | undefined>();
  for (const word of matrix.corpus.wordsOf(row).toReversed()) {
    ownWords.set(matrix.columnOfWord[word] ?? -1, matrix.corpus.vocabulary.wordAt(word));
  }
  const { columns, values } = matrix.entries(row);
  const terms = Array.from(columns, (column, index) => ({
    column,
    gain: (weights[column] ?? 0) * (values[index] ?? 0),
  }))
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, 3 * MOST_TERMS)
    .map(({ column }) => ownWords.get(column) ?? matrix.labels[column] ?? "");
  return asWholeWords(terms, [record]).slice(0, MOST_TERMS);
}

/** Finds which of `others` is most like a row, by cosine, if any shares a term with it. */
export function nearestAmong(
  matrix: TermMatrix,
  others: readonly number[],
): (row: number) => { row: number; similarity: number } | null {
  const lengths = others.map((other) => matrix.lengthOf(other));
  const vector = new Float64Array(matrix.labels.length);
  return (row) => {
    matrix.addTo(vector, row, 1 / matrix.lengthOf(row));
    const similarities = others.map((other, index) =>
      other === row ? 0 : matrix.dot(other, vector) / (lengths[index] || 1),
    );
    for (const column of matrix.entries(row).columns) vector[column] = 0;
    const best = similarities.reduce((most, each) => Math.max(most, each), 0);
    return best > 0 ? { row: others[similarities.indexOf(best)] ?? row, similarity: Math.min(1, best) } : null;
  };
}
