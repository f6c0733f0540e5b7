import { anyOf, type Query, term } from "../query/tree.ts";
import type { Calibration } from "./calibration.ts";
import type { Labels, Ranker } from "./ranker.ts";
import { postingsOf, searchTermsOf } from "./search-terms.ts";

const MOST_TERMS = 40;

export function fitClauses(
  ranker: Ranker,
  calibration: Calibration,
  labels: Labels,
): { query: Query; kept: Set<number> }[] {
  const rows = ranker.shuffled;
  const terms = searchTermsOf(ranker.matrix);
  const postings = postingsOf(ranker.matrix, terms, rows);
  const worth = rows.map((row) => (labels.has(row) ? Number(labels.get(row)) : calibration.chance(row)));
  const total = worth.reduce((sum, each) => sum + each, 0);
  const kept = new Set<number>();
  const chosen: Query[] = [];
  let covered = 0;
  const isDone = () => covered >= 0.96 * total && [...labels].every(([row, relevant]) => !relevant || kept.has(row));
  while (!isDone() && chosen.length < MOST_TERMS) {
    const gains = postings.map(({ anywhere }) => {
      const added = anywhere.filter((index) => !kept.has(rows[index] ?? 0));
      return added.reduce((sum, index) => sum + (worth[index] ?? 0), 0) / (added.length + rows.length / 50);
    });
    const best = gains.reduce((top, gain, index) => (gain > (gains[top] ?? 0) ? index : top), 0);
    chosen.push(term(terms[best]?.text ?? ""));
    for (const index of postings[best]?.anywhere ?? []) {
      if (!kept.has(rows[index] ?? 0)) covered += worth[index] ?? 0;
      kept.add(rows[index] ?? 0);
    }
  }
  return isDone() && chosen.length > 0 && kept.size < rows.length ? [{ query: anyOf(chosen), kept }] : [];
}
