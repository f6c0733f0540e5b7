import type { Worded } from "../../base/phrase.ts";
import { listOf, plural } from "../../base/wording.ts";
import type { KnownCell, LineCount } from "../../operations/shapes.ts";
import type * as diagnoses from "../../review/diagnosis/diagnosis.ts";
import { blocks, bullets, clip, count, hanging, section, table } from "./layout.ts";

type Diagnosis = Worded<diagnoses.Diagnosis>;
type KnownRow = Worded<diagnoses.KnownRow>;
type SourceDiagnosis = Worded<diagnoses.SourceDiagnosis>;

const MOST_TERMS_LISTED = 12;
/** With more known papers than this, only those that some source misses get a row. */
const MOST_FOUND_LISTED = 10;

export const shortName = (source: string): string => source.replace(/^library:/, "");

/** One table for each strategy, with a column of hits for each source that gets it. */
export function presentLineCounts(sources: Record<string, readonly LineCount[]>): string {
  const byStrategy = new Map<string, [string, readonly LineCount[]][]>();
  for (const [source, lines] of Object.entries(sources)) {
    const strategy = lines.map(({ number, text }) => number + text).join("\n");
    byStrategy.getOrInsert(strategy, []).push([source, lines]);
  }
  const tables = [...byStrategy.values()].map((columns) =>
    table(
      ["Line>", ...columns.map(([source]) => `${shortName(source)}>`), "Query"],
      (columns[0]?.[1] ?? []).map(({ number, text }, row) => [
        String(number ?? "limits"),
        ...columns.map(([, lines]) => count(lines[row]?.hits ?? null)),
        text,
      ]),
    ),
  );
  return blocks(...tables);
}

function termNotes({ terms }: SourceDiagnosis): string[] {
  const listed = (finding: string, lead: string) => {
    const named = terms.filter((each) => each.finding === finding).map(({ term, line }) => `${term} (line ${line})`);
    const more = named.length > MOST_TERMS_LISTED ? [`${named.length - MOST_TERMS_LISTED} more`] : [];
    return named.length > 0 ? [`${lead}: ${listOf([...named.slice(0, MOST_TERMS_LISTED), ...more])}.`] : [];
  };
  return [
    ...terms
      .filter(({ finding }) => finding === "noise")
      .map((each) => `Mostly noise: ${each.term} (line ${each.line}). ${each.explanation}`),
    ...listed("no-hits", "No hits at all, so check the spelling"),
    ...listed("adds-nothing", "The hits are the same without any one of"),
  ];
}

export function presentLines({ sources }: Diagnosis): string {
  const all = Object.entries(sources);
  const notes = new Map<string, string[]>();
  for (const [source, each] of all) {
    const unchecked = each.termsUnchecked > 0 ? ` ${plural(each.termsUnchecked, "term")} went unchecked.` : "";
    const texts = [each.emptiedBy?.explanation, ...termNotes(each), each.shortfall && each.shortfall + unchecked];
    for (const text of texts) if (text) notes.getOrInsert(text, []).push(shortName(source));
  }
  const named = [...notes].map(([text, where]) =>
    where.length === all.length ? text : `${where.join(", ")}: ${text}`,
  );
  const counts = presentLineCounts(Object.fromEntries(all.map(([source, { lines }]) => [source, lines])));
  return section("Hits by line", blocks(counts, bullets(named)));
}

function mark({ status, failures }: KnownCell): string {
  if (status === "failed-line") return `line ${[...new Set(failures.map(({ line }) => line ?? "limit"))].join(",")}`;
  return {
    found: "found",
    "not-indexed": "not indexed",
    "removed-by-limit": "limit",
    missed: "missed",
    unknown: "unknown",
  }[status];
}

/** Once for each way in which the paper fails, however many sources it fails in. */
function explainMiss({ id, sources }: KnownRow): string[] {
  const holding = Object.entries(sources).filter(([, { status }]) => status !== "not-indexed" && status !== "unknown");
  const reasons = new Map<string, { explanation: string; where: string[] }>();
  for (const [source, { status, failures, explanation }] of holding) {
    if (status === "found") continue;
    const key = failures.map(({ clause }) => clause).join("\n") || explanation;
    const reason = reasons.get(key) ?? { explanation, where: [] };
    reasons.set(key, { ...reason, where: [...reason.where, shortName(source)] });
  }
  return [...reasons.values()].map(({ explanation, where }) =>
    hanging("- ", `${id}${where.length === holding.length ? "" : ` in ${listOf(where)}`}: ${explanation}`),
  );
}

export function presentKnownPapers({ knownPapers, knownRecall: { total, found, unknown } }: Diagnosis): string {
  const sources = Object.keys(knownPapers[0]?.sources ?? {});
  if (sources.length === 0) return "";
  const isMissed = (row: KnownRow) => !row.found || explainMiss(row).length > 0;
  const rows = total > MOST_FOUND_LISTED ? knownPapers.filter(isMissed) : knownPapers;
  const grid = table(
    ["Paper", ...sources.map(shortName), "Title"],
    rows.map((row) => [clip(row.id, 30), ...Object.values(row.sources).map(mark), row.title ?? ""]),
  );
  const title = `Known papers: ${found} of ${total} found${unknown > 0 ? `, ${unknown} unknown` : ""}`;
  return section(
    title,
    blocks(rows.length > 0 ? grid : "Every one is found.", knownPapers.flatMap(explainMiss).join("\n")),
  );
}
