import { formatCount } from "../../base/wording.ts";
import { type Analysis, describeRange } from "../../review/broadness.ts";
import type { SourceTest, TestRun } from "../../review/test-run.ts";
import { blocks, bullets, clip, count, fields, section, table, WIDTH } from "./layout.ts";
import { describeLosses, describeVenues } from "./receipt.ts";

const TITLES_SHOWN = 5;

function describeYears(years: Record<string, number>): string {
  const entries = Object.entries(years);
  const earlier = entries.slice(0, -8).reduce((sum, [, hits]) => sum + hits, 0);
  const recent = entries.slice(-8).map(([year, hits]) => `${year}: ${formatCount(hits)}`);
  return [...(earlier > 0 ? [`earlier: ${formatCount(earlier)}`] : []), ...recent].join(" · ");
}

function presentSource(result: SourceTest): string {
  const basis = (from: string) => (from === "all" ? "" : ` (top ${result.samplePapers.length})`);
  const titles = result.samplePapers
    .slice(0, TITLES_SHOWN)
    .map(({ title, year }) => `${title ?? "(no title)"}${year ? ` (${year})` : ""}`);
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
      ["Top hits", titles.map((title) => clip(title, WIDTH - 20))],
    ]),
  );
}

function presentVerdict(
  { broadness, totalRange, incomplete, critical, warnings, recommendations }: Analysis,
  counts: string,
): string {
  const verdict = broadness && totalRange ? `${broadness.replace("_", " ")}, ${describeRange(totalRange)}` : "none";
  const flags = `${critical ? " · CRITICAL" : ""}${incomplete ? " · INCOMPLETE" : ""}`;
  return section(`Verdict: ${verdict}${flags}`, blocks(counts, bullets(warnings, "! "), bullets(recommendations)));
}

export function presentTest({ iteration, planVersion, results, analysis }: TestRun): string {
  const sources = Object.values(results);
  const counts = table(
    ["Source", "Status", "Hits>", "Sampled>"],
    sources.map((each) => [each.name, each.status, count(each.estimatedTotal), count(each.samplePapers.length)]),
  );
  return blocks(
    `Test ${iteration} of plan version ${planVersion}`,
    ...sources.map(presentSource),
    presentVerdict(analysis, counts),
  );
}
