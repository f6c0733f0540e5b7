import { shuffledRows } from "./shuffle.ts";
import type { TermMatrix } from "./term-matrix.ts";

/** Whether each row that someone has looked at is relevant. */
export type Labels = ReadonlyMap<number, boolean>;

export interface Model {
  /** What each column adds to a score. */
  readonly weights: Float64Array;
  /** Higher is likelier. The unit is about one standard deviation of the pool. */
  score(row: number): number;
}

interface Example {
  readonly row: number;
  readonly sign: 1 | -1;
  readonly cost: number;
}

const RELEVANT_COST = 0.7;
/** The question counts as this much of a relevant paper. */
const QUESTION_SHARE = 0.5;
/** All irrelevant examples together weigh this much of all relevant ones. */
const IRRELEVANT_SHARE = 0.25;
/** A random sample stands in for irrelevant records, and weighs as much as this many judged ones. */
const SAMPLE_WORTH = 80;
const SAMPLE_SIZE = 500;
const EPOCHS = 4;
/** The top of the sample lends its words to the model; after this many judgements, at half strength. */
const FEEDBACK_HALF_LIFE = 50;
const FEEDBACK_SHARE = 0.25;
/** A record with this many terms is scored half by them, and half as one of which nothing is known. */
const FEW_TERMS = 10;
const UNKNOWN_SCORE = 0.5;

/** Learns what is relevant from labels. The matrix's last row is the question. */
export class Ranker {
  readonly matrix: TermMatrix;
  /** Every record's row, in a seeded random order. */
  readonly shuffled: readonly number[];
  readonly #sample: readonly number[];
  readonly #sampleMean: Float64Array;
  readonly #squaredLengths: Float64Array;

  constructor(matrix: TermMatrix) {
    this.matrix = matrix;
    this.shuffled = shuffledRows(matrix.corpus.size - 1);
    this.#sample = this.shuffled.slice(0, SAMPLE_SIZE);
    this.#sampleMean = matrix.meanOf(this.#sample);
    this.#squaredLengths = new Float64Array(matrix.corpus.size).map((_, row) => matrix.lengthOf(row) ** 2);
  }

  train(labels: Labels): Model {
    const { matrix } = this;
    const weights = this.#separate(this.#examples(labels));
    const first = this.#spread(weights);
    const likeliest = this.#sample
      .map((row, index) => ({ row, score: first.scores[index] ?? 0 }))
      .sort((a, b) => b.score - a.score)
      .slice(0, Math.ceil(this.#sample.length * FEEDBACK_SHARE))
      .filter(({ row, score }) => labels.get(row) !== false && score > first.mean);
    if (likeliest.length > 0) {
      const feedback = matrix.meanOf(likeliest.map(({ row }) => row));
      addScaled(feedback, this.#sampleMean, -1);
      const strength = FEEDBACK_HALF_LIFE / (FEEDBACK_HALF_LIFE + labels.size);
      addScaled(weights, feedback, (strength * first.deviation) / this.#spread(feedback).deviation);
    }
    const { mean, deviation } = this.#spread(weights);
    const score = (row: number) => {
      const doubt = FEW_TERMS / (FEW_TERMS + matrix.termCount(row));
      return ((1 - doubt) * (matrix.dot(row, weights) - mean)) / deviation + doubt * UNKNOWN_SCORE;
    };
    return { weights, score };
  }

  #examples(labels: Labels): Example[] {
    const relevant = [...labels.values()].filter(Boolean).length;
    const irrelevantCost =
      (IRRELEVANT_SHARE * RELEVANT_COST * (relevant + QUESTION_SHARE)) / (labels.size - relevant + SAMPLE_WORTH);
    const sampleCost = (irrelevantCost * SAMPLE_WORTH) / this.#sample.length;
    const examples: Example[] = [{ row: this.shuffled.length, sign: 1, cost: RELEVANT_COST * QUESTION_SHARE }];
    this.shuffled.forEach((row, index) => {
      const label = labels.get(row);
      if (label) examples.push({ row, sign: 1, cost: RELEVANT_COST });
      else if (label === false) examples.push({ row, sign: -1, cost: irrelevantCost });
      else if (index < SAMPLE_SIZE) examples.push({ row, sign: -1, cost: sampleCost });
    });
    return shuffledRows(examples.length).flatMap((index) => examples[index] ?? []);
  }

  /** A linear support vector machine with squared hinge loss, by coordinate descent on its dual. */
  #separate(examples: readonly Example[]): Float64Array {
    const { matrix } = this;
    const weights = new Float64Array(matrix.labels.length);
    const duals = new Float64Array(examples.length);
    let bias = 0;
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

  #spread(weights: Float64Array): { scores: number[]; mean: number; deviation: number } {
    const scores = this.#sample.map((row) => this.matrix.dot(row, weights));
    const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
    const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length;
    return { scores, mean, deviation: variance > 1e-18 ? Math.sqrt(variance) : 1 };
  }
}

function addScaled(vector: Float64Array, other: Float64Array, times: number): void {
  for (let column = 0; column < vector.length; column++) {
    vector[column] = (vector[column] ?? 0) + times * (other[column] ?? 0);
  }
}
