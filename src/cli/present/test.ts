import { english, type Worded } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { Analysis, SourceTest, Suggestion, TestRun } from "../../operations/shapes.ts";
import { describeRange } from "../../review/testing/broadness.ts";
import type { TestSummary } from "../../review/testing/test-history.ts";
import { describeCounts, describeRecall, presentSuggestions, titleOf } from "./advice.ts";
import { presentKnownPapers, presentLines, shortName } from "./diagnosis.ts";
import { blocks, bullets, count, fields, hanging, section, table } from "./layout.ts";
import { describeLosses, describeVenues } from "./receipt.ts";
import { presentRemedy } from "./remedies.ts";

const TITLES_SHOWN = 5;

function describeYears(years: Record<string, number>): string {
  const entries = Object.entries(years);
  const earlier = entries.slice(0, -8).reduce((sum, [, hits]) => sum + hits, 0);
  const recent = entries.slice(-8).map(([year, hits]) => `${year}: ${formatCount(hits)}`);
  return [...(earlier > 0 ? [`earlier: ${formatCount(earlier)}`] : []), ...recent].join(" · ");
}

function presentSource(result: SourceTest): string {
  const basis = (from: string) => (from === "all" ? "" : ` (top ${result.samplePapers.length})`);
  const titles = result.samplePapers.slice(0, TITLES_SHOWN).map((record) => titleOf(record));
  return section(
    `${result.name}: ${result.status}`,
    fields([
      ["Query", result.query],
      ["Read as", result.reading === result.query ? null : result.reading],
      ["Not exact", describeLosses(result.losses)],
      ["Warnings", result.warnings],
      [`Years${basis(result.facetsFrom.years)}`, describeYears(result.yearDistribution)],
      [`Venues${basis(result.facetsFrom.venues)}`, describeVenues(result.topVenues)],
      ["Sorted by", titles.length > 0 ? result.sort : null],
      ["Top hits", titles],
    ]),
  );
}

function presentVerdict(
  { broadness, totalRange, incomplete, critical, warnings, recommendations }: Analysis,
  counts: string,
): string {
  const verdict =
    broadness && totalRange ? `${broadness.replace("_", " ")}, ${english(describeRange(totalRange))}` : "none";
  const flags = `${critical ? " · CRITICAL" : ""}${incomplete ? " · INCOMPLETE" : ""}`;
  return section(`Verdict: ${verdict}${flags}`, blocks(counts, bullets(warnings, "! "), bullets(recommendations)));
}

export function presentTest(test: TestRun, inProject = ""): string {
  const { iteration, planVersion, results, analysis, diagnosis, remedies } = test;
  const sources = Object.values(results);
  const counts = table(
    ["Source", "Status", "Hits>", "Sampled>"],
    sources.map((each) => [each.name, each.status, count(each.estimatedTotal), count(each.samplePapers.length)]),
  );
  return blocks(
    `Test ${iteration} of plan version ${planVersion}`,
    ...sources.map(presentSource),
    presentLines(diagnosis),
    presentKnownPapers(diagnosis),
    presentVerdict(analysis, counts),
    presentSuggestions(test, inProject),
    ...remedies.map((remedy) => presentRemedy(remedy, inProject)),
  );
}

export function presentApplied(applied: readonly Suggestion[]): string {
  const steps = applied.map(({ description, effect }) =>
    hanging("- ", `${description}\n${describeCounts(effect)}\nRecall: ${describeRecall(effect)}`),
  );
  return section("Applied", steps.join("\n"));
}

export function presentTests({ items }: { items: readonly Worded<TestSummary>[] }): string {
  if (items.length === 0) return "No test yet. Run `lumen test`.";
  const sources = [...new Set(items.flatMap(({ counts }) => Object.keys(counts)))];
  const rows = items
    .toReversed()
    .map(({ iteration, planVersion, counts, broadness, knownRecall, applied }) => [
      String(iteration),
      String(planVersion),
      ...sources.map((source) => (counts[source] ? count(counts[source].hits) : "")),
      broadness?.replace("_", " ") ?? "none",
      knownRecall.total > 0 ? `${knownRecall.found}/${knownRecall.total}` : "",
      english(applied?.description ?? ""),
    ]);
  return table(
    ["Test>", "Plan>", ...sources.map((source) => `${shortName(source)}>`), "Verdict", "Known>", "Suggestion applied"],
    rows,
  );
}
