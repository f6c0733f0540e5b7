import { z } from "zod";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { searchHash } from "../plan/plan.ts";
import { isSearchable, isTool, platformName } from "../plan/source-kinds.ts";
import { currentTest, type ProjectState, unfinishedSearches } from "../project/state.ts";

export const nextActionSchema = z.object({
  owner: z.enum(["agent", "researcher", "both"]),
  action: z.enum([
    "test_search",
    "refine_query",
    "approve_plan",
    "search_database",
    "import_results",
    "synthesize_results",
    "validate_results",
    "write_report",
  ]),
  database: z.string().nullable(),
  due: z.string().nullable(),
  description: proseSchema,
});
export type NextAction = z.infer<typeof nextActionSchema>;

export const sourceProgressSchema = z.enum([
  "not-searched",
  "out-of-date",
  "failed",
  "partial",
  "short-run",
  "searched",
]);

/** Where the plan's search of one source stands. */
export function progressOf(state: ProjectState, source: string): z.infer<typeof sourceProgressSchema> {
  const last = state.searched[source];
  if (!last) return "not-searched";
  if (last.searchHash !== searchHash(state.choices.plan, source)) return "out-of-date";
  if (last.status === "failed" || last.status === "partial") return last.status;
  return last.purpose === "short-run" ? "short-run" : "searched";
}

type Step = [NextAction["owner"], NextAction["action"], description: Prose, database?: string];

function planStep(state: ProjectState, source: string): Step {
  const test = currentTest(state);
  if (!test) return ["agent", "test_search", say`Test the plan on a sample.`];
  if (Object.values(state.approvals).some(({ kind, standing }) => kind === "plan" && !standing)) {
    return ["agent", "search_database", say`Run the approved search.`, source];
  }
  if (test.broadness === "TOO_BROAD")
    return ["both", "refine_query", say`Narrow the search, or approve it with a reason.`];
  if (test.broadness === "TOO_NARROW")
    return ["both", "refine_query", say`Broaden the search, or approve it with a reason.`];
  if (test.missedKnown)
    return ["both", "refine_query", say`The search misses known papers. Broaden it, or approve it as it is.`];
  return ["researcher", "approve_plan", say`Approve the plan for a full search.`];
}

function step(state: ProjectState, progress: Record<string, string>): Step {
  const [waiting] = Object.values(state.waiting);
  if (waiting) return ["researcher", "approve_plan", say`Approve or decline: ${waiting.proposal.summary}`];
  const [unfinished] = unfinishedSearches(state);
  if (unfinished)
    return ["agent", "search_database", say`Finish the search that was begun.`, unfinished.receipt.database];

  if (Object.values(state.approvals).some(({ kind, standing }) => kind === "citations" && !standing)) {
    return ["agent", "search_database", say`Run the approved citation search.`];
  }

  const { plan, stage } = state.choices;
  const left = plan.sources.filter((source) => !["searched", "partial"].includes(progress[source] ?? ""));
  const [source] = [...left.filter(isSearchable), ...left];
  if (source && isSearchable(source)) return planStep(state, source);
  if (source && isTool(source)) return ["agent", "search_database", say`Search ${source}.`, source];
  if (source) {
    const platform = byDoor({ terminal: source, screen: platformName(source) });
    return ["researcher", "import_results", say`Run the query on ${platform} and import its export.`, source];
  }
  if (state.papersFound.unique === 0) return ["both", "refine_query", say`Nothing was found: broaden the search.`];
  if (stage === "validation") return ["researcher", "write_report", say`Export the report of the search.`];
  if (stage === "synthesis") return ["both", "validate_results", say`Check known papers, citations and bias.`];
  return ["both", "synthesize_results", say`Export the papers for screening, or ask for a brief.`];
}

export function nextAction(state: ProjectState, progress: Record<string, string>): NextAction {
  const [owner, action, description, database = null] = step(state, progress);
  return { owner, action, database, due: state.choices.due, description };
}
