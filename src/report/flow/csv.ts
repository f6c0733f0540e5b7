import Papa from "papaparse";
import type { Route } from "../../review/search/routes.ts";
import { oneLine } from "../../works/formats/plain-text.ts";
import { labelOf, linesOf, ROUTE_LABELS, totalOf } from "./boxes.ts";
import type { Flow } from "./flow.ts";

type Row = [data: string, node: string, box: string, text: string];
const NA = "NA";

// The PRISMA2020 package finds a row by its first or third column. Blank rows are there to be filled in.
const ROWS: Row[] = [
  [NA, "node4", "prevstud", "Previous studies"],
  ["previous_studies", "node5", "box1", "Studies included in previous version of review"],
  ["previous_reports", NA, "box1", "Reports of studies included in previous version of review"],
  [NA, "node6", "newstud", "Identification of new studies via databases and registers"],
  ["database_results", "node7", "box2", "Databases"],
  ["database_specific_results", NA, "box2", "Specific Databases"],
  ["register_results", NA, "box2", "Registers"],
  ["register_specific_results", NA, "box2", "Specific Registers"],
  [NA, "node16", "othstud", "Identification of new studies via other methods"],
  ["website_results", "node17", "box11", "Websites"],
  ["organisation_results", NA, "box11", "Organisations"],
  ["citations_results", NA, "box11", "Citation searching"],
  ["duplicates", "node8", "box3", "Duplicate records"],
  ["excluded_automatic", NA, "box3", "Records marked as ineligible by automation tools"],
  ["excluded_other", NA, "box3", "Records removed for other reasons"],
  ["records_screened", "node9", "box4", "Records screened"],
  ["records_excluded", "node10", "box5", "Records excluded"],
  ["dbr_sought_reports", "node11", "box6", "Reports sought for retrieval"],
  ["dbr_notretrieved_reports", "node12", "box7", "Reports not retrieved"],
  ["other_sought_reports", "node18", "box12", "Reports sought for retrieval"],
  ["other_notretrieved_reports", "node19", "box13", "Reports not retrieved"],
  ["dbr_assessed", "node13", "box8", "Reports assessed for eligibility"],
  ["dbr_excluded", "node14", "box9", "Reports excluded"],
  ["other_assessed", "node20", "box14", "Reports assessed for eligibility"],
  ["other_excluded", "node21", "box15", "Reports excluded"],
  ["new_studies", "node15", "box10", "New studies included in review"],
  ["new_reports", NA, "box10", "Reports of new included studies"],
  ["total_studies", "node22", "box16", "Total studies included in review"],
  ["total_reports", NA, "box16", "Reports of total included studies"],
  ["identification", "node1", "identification", "Identification"],
  ["screening", "node2", "screening", "Screening"],
  ["included", "node3", "included", "Included"],
];

/** The package splits at commas and semicolons, and writes names into Graphviz between quotation marks. */
const plainName = (name: string): string => oneLine(name.replace(/[,;"'\\]/g, " "));

/** Boxes that need screening decisions, and methods of which the journal knows nothing, are left blank. */
export function flowAsCsv(flow: Flow): string {
  const bySource = (route: Route) =>
    linesOf(flow, route)
      .map((line) => `${plainName(labelOf(flow, line))}, ${line.records}`)
      .join("; ") || 0;
  const ifUsed = (route: Route) => (linesOf(flow, route).length > 0 ? totalOf(flow, route) : undefined);
  // The template has no row for other sources, so they share that of organisations, which then says so.
  const [organisations, others] = [ifUsed("organisation"), ifUsed("other")];
  const shared = organisations === undefined ? ROUTE_LABELS.other : "Organisations and other sources";
  const counts: Record<string, string | number | undefined> = {
    database_results: totalOf(flow, "database"),
    database_specific_results: bySource("database"),
    register_results: totalOf(flow, "register"),
    register_specific_results: bySource("register"),
    website_results: ifUsed("website"),
    organisation_results: others === undefined ? organisations : (organisations ?? 0) + others,
    citations_results: ifUsed("citations"),
    duplicates: flow.main.duplicates,
    excluded_automatic: flow.main.excludedAutomatic,
    excluded_other: 0,
    records_screened: flow.main.remaining,
  };
  const fields = ["data", "node", "box", "description", "boxtext", "tooltips", "url", "n"];
  const data = ROWS.map(([name, node, box, usual]) => {
    const text = name === "organisation_results" && others !== undefined ? shared : usual;
    const [tooltip, url] = node === NA ? [NA, NA] : [text, `${name === NA ? box : name}.html`];
    return [name, node, box, text, text, tooltip, url, counts[name] ?? ""];
  });
  return `${Papa.unparse({ fields, data }, { escapeFormulae: true, newline: "\n" })}\n`;
}
