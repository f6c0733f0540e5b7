import { seededRandom } from "./shuffle.ts";
import type { Tuning } from "./tuning.ts";

/** A share of the relevant papers, with a 90% interval: `low` should hold 19 times in 20. */
export interface Recall {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

/** Numbers of relevant papers on the two sides of an edit. */
export interface Split {
  readonly kept: number;
  readonly lost: number;
}

export interface RecallEvidence {
  /** What is expected among unlabelled records, in each of some scenarios whose weights add up to 1. */
  readonly unseen: readonly (Split & { weight: number })[];
  readonly found: Split;
  readonly known: Split;
  /** The share of the unlabelled records that the edit cuts. */
  readonly cut: number;
  /** See `Calibration.doubt`. */
  readonly doubt: number;
}

const DRAWS = 2000;
const TAIL = 0.05;

interface Outcome {
  readonly recall: number;
  readonly weight: number;
}

/** Simulates how many relevant papers there really are on each side of an edit. */
export function predictRecall(
  { unseen, found, known, cut, doubt }: RecallEvidence,
  { editDeviation, blindnessPower }: Tuning,
): Recall {
  const random = seededRandom();
  const outcomes: Outcome[] = [];
  let due = 0.5;
  for (const scenario of unseen) {
    for (due += scenario.weight * DRAWS; due >= 1; due--) {
      // Known papers may be all of one kind. The ranking is then blind to a share of the rest, which is cut like any record.
      const blind = doubt * random() ** blindnessPower;
      const strayed = Math.exp(editDeviation * normal(random) - editDeviation ** 2 / 2);
      const unranked = blind * (scenario.kept + scenario.lost);
      const kept = found.kept + poisson((1 - blind) * scenario.kept + (1 - cut) * unranked, random);
      const lost = found.lost + poisson(((1 - blind) * scenario.lost + cut * unranked) * strayed, random);
      if (kept + lost > 0) outcomes.push({ recall: kept / (kept + lost), weight: 1 });
    }
  }
  if (outcomes.length === 0) return { estimate: 1, low: 1, high: 1 };
  outcomes.sort((a, b) => a.recall - b.recall);
  const predicted = summarize(outcomes);
  // An edit is often made to keep the known papers, so they may lower the estimate but never raise it.
  if (known.kept >= predicted.estimate * (known.kept + known.lost)) return predicted;
  const fits = outcomes.map(({ recall }) => {
    const share = Math.min(0.999, Math.max(0.001, recall));
    return known.kept * Math.log(share) + known.lost * Math.log(1 - share);
  });
  const best = Math.max(...fits);
  const lowered = summarize(outcomes.map(({ recall }, at) => ({ recall, weight: Math.exp((fits[at] ?? 0) - best) })));
  return lowered.estimate < predicted.estimate ? { ...lowered, low: Math.min(lowered.low, predicted.low) } : predicted;
}

function summarize(sorted: readonly Outcome[]): Recall {
  const total = sorted.reduce((sum, { weight }) => sum + weight, 0);
  const estimate = sorted.reduce((sum, { recall, weight }) => sum + recall * weight, 0) / total;
  const quantile = (share: number): number => {
    let reached = 0;
    for (const { recall, weight } of sorted) {
      reached += weight;
      if (reached >= share * total) return recall;
    }
    return 1;
  };
  return { estimate, low: Math.min(estimate, quantile(TAIL)), high: Math.max(estimate, quantile(1 - TAIL)) };
}

const normal = (random: () => number): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

function poisson(mean: number, random: () => number): number {
  if (mean > 30) return Math.max(0, Math.round(mean + Math.sqrt(mean) * normal(random)));
  let count = 0;
  for (let product = random(), limit = Math.exp(-mean); product > limit; product *= random()) count++;
  return count;
}
