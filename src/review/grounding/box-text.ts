import type { Worded } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { Proposal } from "../search/proposal.ts";
import type { Box, BoxField } from "./box.ts";

// Each value stays on its own line, so that no text in it can pass for another field.
const oneLine = (text: string): string => text.replace(/\s+/g, " ");

/** The grounding box in a few lines, for a model's prompt. */
export function boxText(box: Worded<Box>): string {
  const { nextAction, databasesSearched, latestReceipt: receipt } = box;
  const sources = Object.entries(databasesSearched.sources).map(([source, progress]) => `${source}: ${progress}`);
  const rows: [BoxField, string, string][] = [
    ["researchQuestion", "Question", box.researchQuestion],
    ["stage", "Stage", `${box.stage} (${box.stagePosition})`],
    ["searchAssumptions", "Assumptions", box.searchAssumptions.join(" | ")],
    ["openQuestions", "Open questions", box.openQuestions.join(" | ")],
    ["currentFilters", "Filters", box.currentFilters.join("; ")],
    ["papersFound", "Papers found", formatCount(box.papersFound.unique)],
    [
      "databasesSearched",
      "Sources searched",
      `${databasesSearched.searched}/${databasesSearched.planned} (${sources.join(", ")})`,
    ],
    ["nextAction", "Next", `${nextAction.description} (${nextAction.owner})`],
  ];
  const lines = rows
    .filter(([, , value]) => value)
    .map(([field, label, value]) => `${box.changed.includes(field) ? "Δ " : ""}${label}: ${value}`);
  if (receipt) {
    const counts = `${receipt.resultsCount ?? "unknown"} hits, ${receipt.retrieved} retrieved, ${receipt.new} new`;
    lines.push(`Latest search: ${receipt.database} ${receipt.status}, ${counts}. ${receipt.warnings.join(" ")}`.trim());
  }
  return lines.map(oneLine).join("\n");
}

/** What a person is asked to approve. */
export const proposalText = ({ summary, searches }: Worded<Proposal>): string =>
  [
    summary,
    ...searches.flatMap(({ databaseName, query, filtersApplied, losses, estimatedTotal, cost, repeats }) => [
      `${databaseName}: ${query ?? "cannot search this strategy"}`,
      ...(filtersApplied.length > 0 ? [`Filters: ${filtersApplied.join("; ")}`] : []),
      ...new Set(losses.map(({ message }) => `Not exact: ${message}`)),
      `Hits: ${estimatedTotal === null ? "unknown" : formatCount(estimatedTotal)}${cost ? `; requests: ${cost.requests}` : ""}`,
      ...(repeats ? [`This repeats search ${repeats}.`] : []),
    ]),
  ]
    .map(oneLine)
    .join("\n");
