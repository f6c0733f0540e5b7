import type { Labels, Model, Ranker } from "./ranker.ts";
import { predictRecall, type Recall, type Split } from "./recall.ts";
import { countWhile } from "./sorted.ts";
import type { Tuning } from "./tuning.ts";

const FOLDS = 5;
const PLACING_SAMPLE = 1000;
const BANDS = 40;

/** The slopes that are tried, each with the width of the range that it stands for. */
const SLOPES = Array.from({ length: 20 }, (_, step) => ({ slope: 1.13 ** step - 1, width: 1.13 ** step }));

const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Bands are equally wide on a logistic scale with the spread of a standard normal, so narrower in the tails. */
const REACH = 3;
const SPREAD = 1.7;
const positionOf = (band: number): number => ((band + 0.5) / BANDS - 0.5) * 2 * REACH;

/** Says in which band of a model's ranking a row stands. */
function bandsOf(model: Model, sample: readonly number[]): (row: number) => number {
  const scores = Float64Array.from(sample, (row) => model.score(row)).sort();
  return (row) => {
    const score = model.score(row);
    const share = (countWhile(scores, (each) => each < score) + countWhile(scores, (each) => each <= score) + 1) / 2;
    const position = Math.log(share / (scores.length + 1 - share)) / SPREAD;
    return Math.min(BANDS - 1, Math.max(0, Math.floor((position / (2 * REACH) + 0.5) * BANDS)));
  };
}

/** One way that the chance of relevance may rise along the ranking, and how well it fits the evidence. */
interface Curve {
  readonly chances: Float64Array;
  readonly weight: number;
}

const expected = (chances: Float64Array, counts: Float64Array): number =>
  chances.reduce((sum, chance, band) => sum + chance * (counts[band] ?? 0), 0);

export interface Evidence {
  readonly labels: Labels;
  /** Rows that were named as relevant, not met while judging: they say nothing of how common relevance is. */
  readonly known: ReadonlySet<number>;
  /** The number of records that the rows are a sample of, or all of. */
  readonly resultSize: number;
}

/** Turns ranks into chances of relevance. Each labelled paper is placed by a model that has not seen it. */
export class Calibration {
  /** The rows that were judged relevant, and not known before. */
  readonly found: readonly number[];
  /** From 1 with no judgements towards 0 with many: how much rests on the known papers alone. */
  readonly doubt: number;
  readonly #evidence: Evidence;
  readonly #tuning: Tuning;
  readonly #bands: Uint8Array;
  readonly #curves: Curve[];
  readonly #chances: Float64Array;

  constructor(ranker: Ranker, model: Model, evidence: Evidence) {
    this.#evidence = evidence;
    this.#tuning = ranker.tuning;
    const { fewJudgements } = ranker.tuning;
    const { labels, known } = evidence;
    this.found = [...labels.keys()].filter((row) => labels.get(row) && !known.has(row));
    this.doubt = fewJudgements / (fewJudgements + labels.size - known.size);
    const sample = ranker.shuffled.slice(0, PLACING_SAMPLE);
    const bandOf = bandsOf(model, sample);
    this.#bands = new Uint8Array(ranker.shuffled.length).map((_, row) => bandOf(row));
    // Relevant rows first, so that they are dealt evenly.
    const dealt = [...labels].sort(([a, first], [b, second]) => Number(second) - Number(first) || a - b);
    for (let fold = 0; fold < Math.min(FOLDS, dealt.length); fold++) {
      const heldOutBand = bandsOf(ranker.train(new Map(dealt.filter((_, index) => index % FOLDS !== fold))), sample);
      for (const [row] of dealt.filter((_, index) => index % FOLDS === fold)) this.#bands[row] = heldOutBand(row);
    }
    this.#curves = this.#fitCurves();
    this.#chances = new Float64Array(BANDS).map((_, band) =>
      this.#curves.reduce((sum, { chances, weight }) => sum + weight * (chances[band] ?? 0), 0),
    );
  }

  /** For a labelled row, the chance that it would have been given without its label. */
  chance(row: number): number {
    return this.#chances[this.#bands[row] ?? 0] ?? 0;
  }

  #countBands(rows: Iterable<number>): Float64Array {
    const counts = new Float64Array(BANDS);
    for (const row of rows) {
      const band = this.#bands[row] ?? 0;
      counts[band] = (counts[band] ?? 0) + 1;
    }
    return counts;
  }

  /** The posterior of a logistic curve, on a grid. */
  #fitCurves(): Curve[] {
    const { labels, known } = this.#evidence;
    const { levelMean, levelDeviation, slopeMean, slopeDeviation } = this.#tuning;
    const all = this.#countBands(this.#bands.keys());
    const relevant = this.#countBands([...known, ...this.found]);
    const irrelevant = this.#countBands([...labels.keys()].filter((row) => !labels.get(row)));
    const fits: { chances: Float64Array; logWeight: number }[] = [];
    for (let level = -10; level <= 3; level += 0.25) {
      for (const { slope, width } of SLOPES) {
        const chances = new Float64Array(BANDS).map((_, band) => logistic(level + slope * positionOf(band)));
        // The slope's prior is Student's t, whose long tails let the judgements show a pool to be very easy or very hard.
        const prior =
          Math.log(width) -
          ((level - levelMean) / levelDeviation) ** 2 / 2 -
          2 * Math.log(1 + ((slope - slopeMean) / slopeDeviation) ** 2 / 3);
        const fit = chances.reduce(
          (sum, chance, band) =>
            sum +
            (relevant[band] ?? 0) * Math.log(chance) +
            (irrelevant[band] ?? 0) * Math.log1p(-Math.min(chance, 1 - 1e-12)),
          0,
        );
        fits.push({ chances, logWeight: fit - known.size * Math.log(expected(chances, all)) + prior });
      }
    }
    const best = Math.max(...fits.map((fit) => fit.logWeight));
    const likely = fits.filter((fit) => fit.logWeight > best - 8);
    const total = likely.reduce((sum, fit) => sum + Math.exp(fit.logWeight - best), 0);
    return likely.map(({ chances, logWeight }) => ({ chances, weight: Math.exp(logWeight - best) / total }));
  }

  /** `unlabelled` stands for all records of the result that nobody has looked at. A found paper counts only as itself. */
  recall(keeps: (row: number) => boolean, unlabelled: readonly number[]): Recall {
    const scale = (this.#evidence.resultSize - this.#evidence.labels.size) / Math.max(1, unlabelled.length);
    const kept = this.#countBands(unlabelled.filter(keeps));
    const cut = this.#countBands(unlabelled.filter((row) => !keeps(row)));
    const split = (rows: readonly number[]): Split => {
      const kept = rows.filter(keeps).length;
      return { kept, lost: rows.length - kept };
    };
    return predictRecall(
      {
        unseen: this.#curves.map(({ chances, weight }) => ({
          weight,
          kept: scale * expected(chances, kept),
          lost: scale * expected(chances, cut),
        })),
        found: split(this.found),
        known: split([...this.#evidence.known]),
        cut: split(unlabelled).lost / Math.max(1, unlabelled.length),
        doubt: this.doubt,
      },
      this.#tuning,
    );
  }
}
