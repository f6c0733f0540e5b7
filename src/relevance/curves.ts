import type { Tuning } from "./tuning.ts";

/** Scores are counted in equally wide bands. The two end bands also hold all that lies beyond them. */
export const BANDS = 45;
const LOWEST_SCORE = -3;
const BAND_WIDTH = 0.2;

export const bandOf = (score: number): number =>
  Math.min(BANDS - 1, Math.max(0, Math.floor((score - LOWEST_SCORE) / BAND_WIDTH)));

/** One way that the chance of relevance may rise with the score, and how well it fits the evidence. */
export interface Curve {
  /** By band. */
  readonly chances: Float64Array;
  readonly weight: number;
}

/** How many rows of each kind stand in each band. */
export interface BandCounts {
  readonly all: Float64Array;
  /** Named as relevant: they show where relevance lies, but not how common it is. */
  readonly known: Float64Array;
  readonly found: Float64Array;
  readonly irrelevant: Float64Array;
}

/** The slopes that are tried, each with the width of the range that it stands for. */
const SLOPES = Array.from({ length: 20 }, (_, step) => ({ slope: 1.13 ** step - 1, width: 1.13 ** step }));
const HIGH_CEILING = 0.99;
/** A curve whose log-posterior is this far below the best is left out. */
const NEGLIGIBLE = 7;

export function weightedSum(values: Float64Array, counts: Float64Array): number {
  let sum = 0;
  for (let band = 0; band < BANDS; band++) sum += (values[band] ?? 0) * (counts[band] ?? 0);
  return sum;
}

/** The posterior of a logistic curve, on a grid. */
export function fitCurves({ all, known, found, irrelevant }: BandCounts, tuning: Tuning): Curve[] {
  const knownCount = known.reduce((sum, count) => sum + count, 0);
  const fits: { chances: Float64Array; logWeight: number }[] = [];
  // Often papers are left out for reasons that no abstract shows, and then even the best scores are far from sure.
  for (const ceiling of [tuning.lowCeiling, HIGH_CEILING]) {
    for (let level = -11; level <= 3; level += 0.5) {
      for (const { slope, width } of SLOPES) {
        const chances = new Float64Array(BANDS);
        let fit = 0;
        for (let band = 0; band < BANDS; band++) {
          const chance = ceiling / (1 + Math.exp(-level - slope * (LOWEST_SCORE + (band + 0.5) * BAND_WIDTH)));
          const [yes, no] = [(known[band] ?? 0) + (found[band] ?? 0), irrelevant[band] ?? 0];
          if (yes > 0) fit += yes * Math.log(chance);
          if (no > 0) fit += no * Math.log1p(-chance);
          chances[band] = chance;
        }
        const expected = Math.max(Number.MIN_VALUE, weightedSum(chances, all));
        const prior = Math.log(width) + logPrior(level, slope, tuning);
        fits.push({ chances, logWeight: fit - knownCount * Math.log(expected) + prior });
      }
    }
  }
  const best = Math.max(...fits.map((fit) => fit.logWeight));
  const likely = fits.filter((fit) => fit.logWeight > best - NEGLIGIBLE);
  const total = likely.reduce((sum, fit) => sum + Math.exp(fit.logWeight - best), 0);
  return likely.map(({ chances, logWeight }) => ({ chances, weight: Math.exp(logWeight - best) / total }));
}

/** The slope's prior is Student's t, whose long tails let the judgements show a pool to be very easy or very hard. */
function logPrior(
  level: number,
  slope: number,
  { levelMean, levelDeviation, slopeMean, slopeDeviation }: Tuning,
): number {
  return (
    -(((level - levelMean) / levelDeviation) ** 2) / 2 -
    2 * Math.log(1 + ((slope - slopeMean) / slopeDeviation) ** 2 / 3)
  );
}
