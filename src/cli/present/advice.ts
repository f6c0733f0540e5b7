import { english } from "../../base/phrase.ts";
import { plural } from "../../base/wording.ts";
import type { Effect, PoolSummary, Preview, Suggestion, TestRun } from "../../operations/shapes.ts";
import type { PaperLabel, Precision } from "../../review/advice/suggestion.ts";
import { describeRange } from "../../review/testing/broadness.ts";
import { shortName } from "./diagnosis.ts";
import { blocks, bullets, clip, count, type FieldRow, fields, hanging, section, WIDTH } from "./layout.ts";

// Rounding must not turn a small loss into "100%".
export const percent = (share: number): string => `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;

export const titleOf = ({ title, year }: Partial<Omit<PaperLabel, "id">>, width = WIDTH - 22): string =>
  clip(title ?? "(no title)", width - 7) + (year ? ` (${year})` : "");

export function describeCounts({ counts, broadness, totalRange }: Effect): string {
  const all = Object.entries(counts).filter(([, { before, after }]) => before !== null || after !== null);
  const changes = all.map(([source, { before, after }]) => {
    const share = before && after !== null ? Math.round(((after - before) / before) * 100) : 0;
    const change = share === 0 || share > 999 ? "" : ` (${share > 0 ? "+" : ""}${share}%)`;
    return `${all.length > 1 ? `${shortName(source)} ` : ""}${count(before)} → ${count(after)}${change}`;
  });
  const verdict = broadness?.replace("_", " ");
  if (all.length === 1) return [...changes, verdict].filter(Boolean).join(" · ");
  return (
    [...changes, totalRange && `${english(describeRange(totalRange))} in all · ${verdict}`]
      .filter(Boolean)
      .join("\n") || "unknown"
  );
}

export function describeRecall({ recall, recallBasis }: Effect): string {
  if (!recall) return `unknown. ${recallBasis}`;
  if (recall.low === 1) return "nothing is lost";
  return `keeps about ${percent(recall.estimate)} of the relevant papers (90% interval: ${percent(recall.low)} to ${percent(recall.high)})`;
}

function effectRows(effect: Effect, hasKnown: boolean): FieldRow[] {
  const { knownPapers, judgedRelevantLost, titles } = effect;
  const list = (labels: readonly PaperLabel[]) => labels.map((each) => titleOf(each));
  return [
    ["Hits", describeCounts(effect)],
    ["Recall", describeRecall(effect)],
    ["Known", hasKnown ? `${knownPapers.gained.length} gained, ${knownPapers.lost.length} lost` : null],
    ["LOSES KNOWN", list(knownPapers.lost)],
    ["LOSES RELEVANT", list(judgedRelevantLost)],
    ["Gains", list(titles.gained)],
    ["Loses", list(titles.lost)],
  ];
}

function presentSuggestion(suggestion: Suggestion, hasKnown: boolean): string {
  const { number, description, type, origin, edit, rationale, effect, source } = suggestion;
  const clause = "clause" in edit && !description.includes(edit.clause) ? edit.clause : null;
  const rows: FieldRow[] = [
    ["Clause", clause],
    ["Only for", source],
    ["Why", rationale],
    ...effectRows(effect, hasKnown),
  ];
  const body = fields(rows.map(([label, value]) => [`   ${label}`, value]));
  return `${hanging(`${number}. `, `${description}  [${type}, ${origin}]`)}\n${body}`;
}

export const describePrecision = ({ estimate, low, high, n, relevant }: Precision): string =>
  `about ${percent(estimate)} of the hits are relevant (${relevant} of ${n} judged at random; 95% interval: ${percent(low)} to ${percent(high)})`;

export const describePool = ({ description, judged, judgedRelevant }: PoolSummary): string =>
  `${description}; ${plural(judged, "paper")} judged${judged > 0 ? `, ${judgedRelevant} relevant` : ""}`;

export function presentSuggestions(test: TestRun, inProject: string): string {
  const { refinementSuggestions: suggestions, adviceNotes, pool, precisionEstimate, diagnosis } = test;
  const evidence = fields([
    ["Pool", pool && describePool(pool)],
    ["Precision", precisionEstimate && describePrecision(precisionEstimate)],
    ["Apply", suggestions.length > 0 ? `lumen test --apply 1${inProject}` : null],
    ["Judge", pool && suggestions.length > 0 ? `lumen judge${inProject}` : null],
  ]);
  const hasKnown = diagnosis.knownRecall.total > 0;
  const body = blocks(...suggestions.map((each) => presentSuggestion(each, hasKnown)), bullets(adviceNotes), evidence);
  return section(suggestions.length + adviceNotes.length > 0 ? "Suggestions" : "Judged sample", body);
}

export function presentPreview({ strategy, effect, warnings }: Preview & { warnings: string[] }): string {
  const { gained, lost } = effect.knownPapers;
  const basis: FieldRow = ["Basis", effect.recall && effect.recall.low < 1 ? effect.recallBasis : null];
  const rows = effectRows(effect, gained.length + lost.length > 0);
  return blocks(
    section("After the edit", strategy),
    section("Effect", fields([...rows, basis])),
    bullets(warnings, "! "),
  );
}
