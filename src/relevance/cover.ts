export interface Candidate {
  readonly rows: readonly number[];
}

export interface CoverLimits {
  readonly most: number;
  /** A candidate that adds no more than this is not worth its place. */
  readonly leastGain: number;
  /** Added to a candidate's count of rows when gains are compared per row, so that tiny ones do not always win. */
  readonly overhead: number;
}

/**
 * Chooses a few candidates so that the rows they cover have the largest total gain. Gains may be negative.
 * It takes the best gain per row first, then offers each place once to the best other candidate.
 */
export function chooseCover<T extends Candidate>(
  candidates: readonly T[],
  gains: Float64Array,
  { most, leastGain, overhead }: CoverLimits,
): T[] {
  const covers = new Uint8Array(gains.length);
  // What each candidate would add, kept up to date as rows are covered and uncovered.
  const tallies = candidates.map((candidate) => ({
    candidate,
    gain: candidate.rows.reduce((sum, row) => sum + (gains[row] ?? 0), 0),
    rows: candidate.rows.length,
  }));
  const talliesByRow = Array.from(gains, (): typeof tallies => []);
  for (const tally of tallies) for (const row of tally.candidate.rows) talliesByRow[row]?.push(tally);
  const change = ({ rows }: T, step: 1 | -1) => {
    for (const row of rows) {
      const before = covers[row] ?? 0;
      covers[row] = before + step;
      if (before > 0 && before + step > 0) continue;
      const gain = step * (gains[row] ?? 0);
      for (const tally of talliesByRow[row] ?? []) {
        tally.gain -= gain;
        tally.rows -= step;
      }
    }
  };

  const chosen: T[] = [];
  const addBest = (merit: (gain: number, rows: number) => number): boolean => {
    let best: T | undefined;
    let bestMerit = 0;
    for (const { candidate, gain, rows } of tallies) {
      if (gain <= leastGain || merit(gain, rows) <= bestMerit) continue;
      best = candidate;
      bestMerit = merit(gain, rows);
    }
    if (!best) return false;
    chosen.push(best);
    change(best, 1);
    return true;
  };
  while (chosen.length < most && addBest((gain, rows) => gain / (rows + overhead)));
  for (const candidate of chosen.splice(0)) {
    change(candidate, -1);
    addBest((gain) => gain);
  }
  while (chosen.length < most && addBest((gain) => gain));
  return chosen;
}
