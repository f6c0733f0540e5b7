import { shuffledRows } from "./shuffle.ts";
import type { TermMatrix } from "./term-matrix.ts";
import type { Tuning } from "./tuning.ts";

/** Whether each row that someone has looked at is relevant. */
export type Labels = ReadonlyMap<number, boolean>;

export interface Model {
  /** What each column adds to a score. */
  readonly weights: Float64Array;
  /** Higher is likelier. In standard deviations from the mean of the pool. */
  score(row: number): number;
}

interface Example {
  readonly row: number;
  readonly sign: 1 | -1;
  readonly cost: number;
}

const SAMPLE_SIZE = 500;
const EPOCHS = 4;

/** Learns what is relevant from labels. The matrix's last row is the question. */
export class Ranker {
  readonly matrix: TermMatrix;
  readonly tuning: Tuning;
  /** Every record's row, in a seeded random order. */
  readonly shuffled: readonly number[];
  readonly #sample: readonly number[];
  readonly #sampleMean: Float64Array;
  /** Of the rows that have served as examples. */
  readonly #squaredLengths: Float64Array;

  constructor(matrix: TermMatrix, tuning: Tuning) {
    this.matrix = matrix;
    this.tuning = tuning;
    this.shuffled = shuffledRows(matrix.corpus.size - 1);
    this.#sample = this.shuffled.slice(0, SAMPLE_SIZE);
    this.#sampleMean = matrix.meanOf(this.#sample);
    this.#squaredLengths = new Float64Array(matrix.corpus.size);
  }

  train(labels: Labels): Model {
    const { matrix } = this;
    const { feedbackShare, feedbackStrength, feedbackHalfLife, fewTerms, unknownScore } = this.tuning;
    const weights = this.#separate(this.#examples(labels));
    const scores = this.#sampleScores(weights);
    const first = spreadOf(scores);
    const least = scores.toSorted()[Math.floor(scores.length * (1 - feedbackShare))] ?? 0;
    const likeliest = this.#sample.filter((row, index) => {
      const score = scores[index] ?? 0;
      return score >= least && score > first.mean && labels.get(row) !== false;
    });
    if (likeliest.length > 0) {
      const feedback = matrix.meanOf(likeliest);
      addScaled(feedback, this.#sampleMean, -1);
      const feedbackScores = this.#sampleScores(feedback);
      const strength = (feedbackStrength * feedbackHalfLife) / (feedbackHalfLife + labels.size);
      const times = (strength * first.deviation) / spreadOf(feedbackScores).deviation;
      addScaled(weights, feedback, times);
      addScaled(scores, feedbackScores, times);
    }
    const plain = spreadOf(scores);
    const hedge = (row: number, score: number) => {
      const doubt = fewTerms / (fewTerms + matrix.termCount(row));
      return ((1 - doubt) * (score - plain.mean)) / plain.deviation + doubt * unknownScore;
    };
    // Hedging squeezes the scores of a pool of bare titles together, so they are spread out again.
    const { mean, deviation } = spreadOf(scores.map((score, index) => hedge(this.#sample[index] ?? 0, score)));
    return { weights, score: (row) => (hedge(row, matrix.dot(row, weights)) - mean) / deviation };
  }

  /** In an order that does not depend on the order of the labels. */
  #examples(labels: Labels): Example[] {
    const { relevantCost, questionShare, irrelevantShare, sampleWorth } = this.tuning;
    const relevant = [...labels.values()].filter(Boolean).length;
    const irrelevantCost =
      (irrelevantShare * relevantCost * (relevant + questionShare)) / (labels.size - relevant + sampleWorth);
    const sampleCost = (irrelevantCost * sampleWorth) / this.#sample.length;
    const examples: Example[] = [{ row: this.shuffled.length, sign: 1, cost: relevantCost * questionShare }];
    for (const row of Int32Array.from(labels.keys()).sort()) {
      examples.push(labels.get(row) ? { row, sign: 1, cost: relevantCost } : { row, sign: -1, cost: irrelevantCost });
    }
    for (const row of this.#sample) if (!labels.has(row)) examples.push({ row, sign: -1, cost: sampleCost });
    return shuffledRows(examples.length)
      .map((index) => examples[index])
      .filter((example) => example !== undefined);
  }

  /** A linear support vector machine with squared hinge loss, by coordinate descent on its dual. */
  #separate(examples: readonly Example[]): Float64Array {
    const { matrix } = this;
    const weights = new Float64Array(matrix.labels.length);
    const duals = new Float64Array(examples.length);
    let bias = 0;
    for (const { row } of examples) this.#squaredLengths[row] ||= matrix.lengthOf(row) ** 2;
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      examples.forEach(({ row, sign, cost }, index) => {
        const dual = duals[index] ?? 0;
        const shortfall = 1 - sign * (matrix.dot(row, weights) + bias) - dual / cost;
        const step = Math.max(-dual, shortfall / ((this.#squaredLengths[row] ?? 0) + 1 + 1 / cost));
        if (step === 0) return;
        duals[index] = dual + step;
        matrix.addTo(weights, row, sign * step);
        bias += sign * step;
      });
    }
    return weights;
  }

  #sampleScores(weights: Float64Array): Float64Array {
    return new Float64Array(this.#sample.map((row) => this.matrix.dot(row, weights)));
  }
}

function spreadOf(scores: Float64Array): { mean: number; deviation: number } {
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length;
  return { mean, deviation: variance > 1e-18 ? Math.sqrt(variance) : 1 };
}

function addScaled(vector: Float64Array, other: Float64Array, times: number): void {
  for (let column = 0; column < vector.length; column++) {
    vector[column] = (vector[column] ?? 0) + times * (other[column] ?? 0);
  }
}
