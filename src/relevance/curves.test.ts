import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BANDS, bandOf, fitCurves } from "./curves.ts";
import { DEFAULT_TUNING } from "./tuning.ts";

/** Counts by band, from pairs of a score and a count. */
function banded(...pairs) {
  const counts = new Float64Array(BANDS);
  for (const [score, count] of pairs) counts[bandOf(score)] += count;
  return counts;
}
const NOTHING = { all: banded([-1, 500], [0, 400], [3, 100]), known: banded(), found: banded(), irrelevant: banded() };
const chanceAt = (score, evidence) =>
  fitCurves({ ...NOTHING, ...evidence }, DEFAULT_TUNING).reduce(
    (sum, { chances, weight }) => sum + weight * chances[bandOf(score)],
    0,
  );

test("the best scores are sure only if the judgements bear that out", () => {
  const halves = { found: banded([1, 20], [3, 20], [5, 20]), irrelevant: banded([-1, 60], [1, 25], [3, 20], [5, 20]) };
  expect(chanceAt(5, halves)).toBeCloseTo(0.5, 1);
  expect(chanceAt(5, { found: banded([3, 20], [5, 20]), irrelevant: banded([-1, 60]) })).toBeGreaterThan(0.95);
});

test("known papers do not make relevance seem common, and found ones do", () => {
  const papers = banded([-1, 2], [0, 5], [3, 10]);
  expect(chanceAt(0, { known: papers })).toBeLessThan(chanceAt(0, { found: papers }) / 2);
});

test("whatever the evidence, the chance lies between 0 and 1 and never falls as the score rises", async () => {
  const anyCounts = fc.array(fc.tuple(fc.integer({ min: -20, max: 20 }), fc.nat(5000)), { maxLength: 4 });
  await fc.assert(
    fc.property(anyCounts, anyCounts, anyCounts, (known, found, irrelevant) => {
      const all = banded(...known, ...found, ...irrelevant);
      const evidence = { all, known: banded(...known), found: banded(...found), irrelevant: banded(...irrelevant) };
      const chances = [0, ...[-20, 0, 20].map((score) => chanceAt(score, evidence)), 1];
      expect(chances.toSorted((a, b) => a - b)).toEqual(chances);
      expect(chances).not.toContain(Number.NaN);
    }),
    { numRuns: 25 },
  );
});
