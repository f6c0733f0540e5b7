import type { Query } from "../query/tree.ts";
import { printQuery } from "../query/write.ts";
import { Calibration, type Evidence } from "./calibration.ts";
import { fitClauses } from "./narrowing.ts";
import type { Model, Ranker } from "./ranker.ts";
import type { Recall } from "./recall.ts";

export interface Narrowing {
  /** Lumen syntax, to be ANDed with the search. */
  readonly clause: string;
  readonly query: Query;
  /** The share of the result that the clause removes: exact for a whole result, estimated for a sampled one. */
  readonly cut: number;
  /** Null when the evidence is too thin. */
  readonly recall: Recall | null;
}

/** `unknown` when too few relevant papers are known to say. */
export type Confidence = "likely" | "possible" | "unlikely" | "unknown";

/** With fewer relevant papers than this, recall and confidence are unknown. */
export const FEWEST_RELEVANT = 3;
const LIKELY = 0.5;
const POSSIBLE = 0.05;
const FITTING_SAMPLE = 3000;
const FITTED_SHARE = 2 / 3;
/** A clause is offered only if its cut is this far from none and from each other clause's. */
const LEAST_DIFFERENCE = 0.02;

/** All that follows from one set of labels. */
export class Assessment {
  readonly model: Model;
  readonly relevant: readonly number[];
  readonly #ranker: Ranker;
  readonly #evidence: Evidence;
  readonly #calibration: Calibration;
  /** In a seeded random order. */
  readonly #unlabelled: readonly number[];

  constructor(ranker: Ranker, evidence: Evidence) {
    const { labels } = evidence;
    this.model = ranker.train(labels);
    this.relevant = [...labels.keys()].filter((row) => labels.get(row)).sort((a, b) => a - b);
    this.#ranker = ranker;
    this.#evidence = evidence;
    this.#calibration = new Calibration(ranker, this.model, evidence);
    this.#unlabelled = ranker.shuffled.filter((row) => !labels.has(row));
  }

  confidence(row: number): Confidence {
    if (this.relevant.length < FEWEST_RELEVANT) return "unknown";
    const chance = this.#calibration.chance(row);
    if (chance >= LIKELY) return "likely";
    return chance >= POSSIBLE ? "possible" : "unlikely";
  }

  recall(keeps: (row: number) => boolean, measured = this.#unlabelled): Recall | null {
    const standsForRest = measured.length > 0 || this.#evidence.resultSize === this.#evidence.labels.size;
    return this.relevant.length >= FEWEST_RELEVANT && standsForRest ? this.#calibration.recall(keeps, measured) : null;
  }

  narrowings(): Narrowing[] {
    const { labels, resultSize } = this.#evidence;
    const { matrix, tuning, shuffled } = this.#ranker;
    // A clause suits the records that it was fitted to, so only others can speak for the rest of a sampled result.
    const isSample = resultSize > shuffled.length;
    const fitted = Math.min(FITTING_SAMPLE, Math.floor(this.#unlabelled.length * (isSample ? FITTED_SHARE : 1)));
    const measured = this.#unlabelled.slice(isSample ? fitted : 0);
    const counted = isSample && measured.length > 0 ? measured : shuffled;
    const clauses = fitClauses({
      matrix,
      tuning,
      model: this.model,
      labels,
      relevant: this.relevant,
      threshold:
        tuning.threshold * (1 - tuning.caution * this.#calibration.doubt) * (isSample ? 1 - tuning.caution : 1),
      sample: this.#unlabelled.slice(0, fitted),
      chance: (row) => this.#calibration.chance(row),
      found: (this.#calibration.found.length * (fitted + labels.size)) / Math.max(1, resultSize),
    });
    const narrowings: Narrowing[] = [];
    for (const { query, kept } of clauses) {
      const cut = counted.filter((row) => !kept[row]).length / counted.length;
      if ([{ cut: 0 }, ...narrowings].some((other) => Math.abs(cut - other.cut) < LEAST_DIFFERENCE)) continue;
      narrowings.push({
        clause: printQuery(query),
        query,
        cut,
        recall: this.recall((row) => kept[row] === 1, measured),
      });
    }
    return narrowings;
  }
}
