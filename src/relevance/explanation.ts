import type { Model } from "./ranker.ts";
import type { TermMatrix } from "./term-matrix.ts";

/** `unknown` when too few relevant papers are known to say. */
export type Confidence = "likely" | "possible" | "unlikely" | "unknown";

const MOST_TERMS = 5;

export function confidenceOf(chance: number): Confidence {
  if (chance >= 0.5) return "likely";
  return chance >= 0.05 ? "possible" : "unlikely";
}

/** The words and headings of a row that raise its score most. */
export function termsThatCount(matrix: TermMatrix, { weights }: Model, row: number): string[] {
  const { columns, values } = matrix.entries(row);
  const labels = Array.from(columns, (column, index) => ({
    label: matrix.labels[column] ?? "",
    gain: (weights[column] ?? 0) * (values[index] ?? 0),
  }))
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .map(({ label }) => label.toLowerCase());
  return [...new Set(labels)].slice(0, MOST_TERMS);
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
