import { BANDS, bandOf, type Curve, fitCurves, weightedSum } from "./curves.ts";
import type { Labels, Model, Ranker } from "./ranker.ts";
import { predictRecall, type Recall, type Split } from "./recall.ts";
import type { Tuning } from "./tuning.ts";

const FOLDS = 5;

export interface Evidence {
  readonly labels: Labels;
  /** Rows that were named as relevant, not met while judging: they say nothing of how common relevance is. */
  readonly known: ReadonlySet<number>;
  /** The number of records that the rows are a sample of, or all of. */
  readonly resultSize: number;
}

/** Turns scores into chances of relevance. Each labelled paper is scored by a model that has not seen it. */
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
    const { labels, known } = evidence;
    const { tuning, shuffled } = ranker;
    this.#evidence = evidence;
    this.#tuning = tuning;
    this.found = [...labels.keys()].filter((row) => labels.get(row) && !known.has(row));
    this.doubt = tuning.fewJudgements / (tuning.fewJudgements + labels.size - known.size);
    this.#bands = new Uint8Array(shuffled.length).map((_, row) => bandOf(model.score(row)));
    // Relevant rows first, so that they are dealt evenly.
    const dealt = [...labels].sort(([a, first], [b, second]) => Number(second) - Number(first) || a - b);
    for (let fold = 0; fold < Math.min(FOLDS, dealt.length); fold++) {
      const { score } = ranker.train(new Map(dealt.filter((_, index) => index % FOLDS !== fold)));
      for (const [row] of dealt.filter((_, index) => index % FOLDS === fold)) this.#bands[row] = bandOf(score(row));
    }
    const counts = {
      all: this.#countBands(shuffled),
      known: this.#countBands([...known]),
      found: this.#countBands(this.found),
      irrelevant: this.#countBands([...labels.keys()].filter((row) => !labels.get(row))),
    };
    this.#curves = fitCurves(counts, tuning);
    this.#chances = new Float64Array(BANDS).map((_, band) =>
      this.#curves.reduce((sum, { chances, weight }) => sum + weight * (chances[band] ?? 0), 0),
    );
  }

  /** For a labelled row, the chance that it would have been given without its label. */
  chance(row: number): number {
    return this.#chances[this.#bands[row] ?? 0] ?? 0;
  }

  #countBands(rows: readonly number[]): Float64Array {
    const counts = new Float64Array(BANDS);
    for (const row of rows) {
      const band = this.#bands[row] ?? 0;
      counts[band] = (counts[band] ?? 0) + 1;
    }
    return counts;
  }

  /** `unlabelled` stands for all records of the result that nobody has looked at. A found paper counts only as itself. */
  recall(keeps: (row: number) => boolean, unlabelled: readonly number[]): Recall {
    const scale = (this.#evidence.resultSize - this.#evidence.labels.size) / Math.max(1, unlabelled.length);
    const cutRows = unlabelled.filter((row) => !keeps(row));
    const cut = this.#countBands(cutRows);
    const kept = this.#countBands(unlabelled).map((count, band) => count - (cut[band] ?? 0));
    const split = (rows: readonly number[]): Split => {
      const kept = rows.filter(keeps).length;
      return { kept, lost: rows.length - kept };
    };
    const evidence = {
      unseen: this.#curves.map(({ chances, weight }) => ({
        weight,
        kept: scale * weightedSum(chances, kept),
        lost: scale * weightedSum(chances, cut),
      })),
      found: split(this.found),
      known: split([...this.#evidence.known]),
      cut: cutRows.length / Math.max(1, unlabelled.length),
      doubt: this.doubt,
    };
    return predictRecall(evidence, this.#tuning);
  }
}
