import { formatCount, plural } from "../../base/wording.ts";
import type { Box, Receipt } from "../../operations/shapes.ts";
import type { BoxField } from "../../review/grounding/box.ts";
import type { NextAction } from "../../review/grounding/next-action.ts";
import { blocks, count, type FieldRow, fields, section } from "./layout.ts";
import { presentReceipt } from "./receipt.ts";

const COMMANDS: Record<NextAction["action"], string> = {
  test_search: "lumen test",
  refine_query: "lumen strategy set FILE",
  approve_plan: "lumen approve",
  search_database: "lumen run",
  import_results: "lumen import FILE",
  synthesize_results: "lumen export --format ris",
  validate_results: "lumen citations",
  write_report: "lumen export --format prisma-s",
};

function describeNext({ nextAction: { owner, action, description, due, database }, waiting }: Box): string {
  // With the hash, a plan that is changed meanwhile is not approved unseen.
  const shown = waiting[0]?.proposal;
  const source = action === "import_results" ? ` --source ${database}` : "";
  const command = COMMANDS[action] + source + (shown ? ` --proposal ${shown.hash.slice(0, 12)}` : "");
  return `${description} [${owner}${due ? `, due ${due}` : ""}] → ${command}`;
}

function describePapers({ unique, identified, duplicates, setAside, perSource }: Box["papersFound"]): string {
  if (identified === 0) return "0";
  const sources = Object.entries(perSource).map(([source, records]) => `${source} ${formatCount(records)}`);
  const aside = setAside ? ` and ${formatCount(setAside)} set aside by an exact clause` : "";
  return `${formatCount(unique)} unique: ${plural(identified, "record")} less ${plural(duplicates, "duplicate")}${aside} (${sources.join(", ")})`;
}

function describeSources({ searched, planned, sources }: Box["databasesSearched"]): string {
  const each = Object.entries(sources).map(([source, progress]) => `${source} ${progress.replaceAll("-", " ")}`);
  return `${searched}/${planned} (${each.join(", ")})`;
}

function describeEffort({ refinementCycles, repeatedSearches }: Box["effort"]): string | null {
  if (refinementCycles + repeatedSearches === 0) return null;
  return `${plural(refinementCycles, "refinement cycle")}, ${plural(repeatedSearches, "repeated search", "repeated searches")}`;
}

/** The grounding box with receipts beneath: the latest, unless others are given. */
export function presentBox(
  box: Box,
  receipts: readonly Receipt[] = box.latestReceipt ? [box.latestReceipt] : [],
): string {
  const row = (field: BoxField, label: string, value: FieldRow[1]): FieldRow => [
    `${box.changed.includes(field) ? "Δ" : " "} ${label}`,
    value?.length ? value : "none",
  ];
  const rows: FieldRow[] = [
    row("researchQuestion", "Question", box.researchQuestion),
    row("stage", "Stage", `${box.stage} (${box.stagePosition})`),
    row("searchAssumptions", "Assumptions", box.searchAssumptions),
    row("openQuestions", "Open questions", box.openQuestions),
    row("currentFilters", "Filters", box.currentFilters.join("; ")),
    row("papersFound", "Papers found", describePapers(box.papersFound)),
    row("databasesSearched", "Sources searched", describeSources(box.databasesSearched)),
    [
      box.running ? "  Running" : "  Stopped",
      box.unfinished.map(
        ({ database, received, total }) => `${database}: ${formatCount(received)} of ${count(total)} received`,
      ),
    ],
    ["  Effort", describeEffort(box.effort)],
    row("nextAction", "Next action", describeNext(box)),
  ];
  const title = `Project ${box.project} · plan version ${box.planVersion}${box.approval ? " · approved" : ""}`;
  return blocks(section(title, fields(rows)), ...receipts.map((receipt) => presentReceipt(receipt)));
}
