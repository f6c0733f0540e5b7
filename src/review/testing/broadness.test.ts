import { expect, test } from "vitest";
import { libraryProject, madeUpRecords } from "../../../test/support/lumen.ts";
import { inEnglish } from "../../base/phrase.ts";
import { analyse } from "./broadness.ts";

const ADVISED = { low: 100, high: 5000 };
const source = (count) =>
  count === "failed"
    ? { name: "Down", status: "failed", estimatedTotal: null, failure: { message: "It is limiting requests." } }
    : { name: "Up", status: count === 0 ? "empty" : "ok", estimatedTotal: count };
const verdictOn = (...counts) => inEnglish(analyse(counts.map(source), ADVISED));

test.each([
  [[0], "TOO_NARROW"],
  [[99], "TOO_NARROW"],
  [[100], "APPROPRIATE"],
  [[892], "APPROPRIATE"],
  [[5000], "APPROPRIATE"],
  [[5001], "TOO_BROAD"],
  [[8543], "TOO_BROAD"],
  [[5001, 0], "TOO_BROAD"],
  [[49, 50], "TOO_NARROW"],
  [[50, 50], "APPROPRIATE"],
  [[5000, 5000], "APPROPRIATE"],
])("counts of %j are %s", (counts, broadness) => {
  expect(verdictOn(...counts)).toMatchObject({ broadness, incomplete: false, critical: counts.join() === "0" });
});

test("the total is a range, with a note when it straddles a threshold", () => {
  expect(verdictOn(3000, 4000).totalRange).toEqual({ low: 4000, high: 7000 });
  expect(verdictOn(3000, 4000).recommendations.join()).toContain("may be above 5,000");
  expect(verdictOn(60, 70).recommendations.join()).toContain("may be below 100");
  expect(verdictOn(600, 700).recommendations.join()).not.toContain("may be");
});

test("a failure is never a zero", () => {
  expect(verdictOn("failed", 892)).toMatchObject({
    broadness: "APPROPRIATE",
    incomplete: true,
    warnings: [expect.stringContaining("Down failed")],
  });
  expect(verdictOn("failed", "failed")).toMatchObject({ broadness: null, totalRange: null, critical: false });
});

test("a source with no total stays out of the verdict", () => {
  expect(verdictOn(null, 99)).toMatchObject({ broadness: "TOO_NARROW", incomplete: false });
  expect(verdictOn(null).broadness).toBeNull();
});

test("the range comes from the settings, unless the project has its own", async () => {
  const lumen = await libraryProject(madeUpRecords(60), { settings: { tooNarrowBelow: 10, tooBroadAbove: 59 } });
  const { analysis, results } = await lumen.call("test", {});
  expect(analysis.broadness).toBe("TOO_BROAD");
  expect(results["library:mine"]).toMatchObject({ estimatedTotal: 60, yearDistribution: { 2000: 3, 2019: 3 } });
  expect([results["library:mine"].samplePapers.length, results["library:mine"].topVenues.length]).toEqual([50, 5]);
  await lumen.call("editBox", { advisedRange: { low: 10, high: 60 } });
  expect((await lumen.call("test", {})).analysis.broadness).toBe("APPROPRIATE");
});
