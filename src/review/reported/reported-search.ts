import { z } from "zod";
import { hashOf } from "../../base/hash.ts";
import { say } from "../../base/phrase.ts";
import { repeatedBy } from "../grounding/effort.ts";
import { unknownSource } from "../plan/planned-searches.ts";
import { isTool } from "../plan/source-kinds.ts";
import type { Project } from "../project/project.ts";
import type { Proposal } from "../search/proposal.ts";

/** A search that the caller runs with a tool of their own. */
export const callerSearchSchema = z.object({
  database: z.string().describe("A source of the plan, or a name for your tool."),
  query: z.string().trim().min(1).max(100_000).describe("Exactly as your tool gets it, and never with a key."),
  filters: z.array(z.string().max(500)).max(50).default([]),
});
export type CallerSearch = z.infer<typeof callerSearchSchema>;

/** A name that the plan does not have is the caller's tool, even when Lumen has a source of that name. */
export function sourceOf({ state }: Project, database: string): string {
  if (state.choices.plan.sources.includes(database) || isTool(database)) return database;
  const tool = `tool:${database.trim().replace(/\s+/g, "-")}`;
  if (isTool(tool)) return tool;
  throw unknownSource(database);
}

export const nameOfSource = (source: string): string => source.replace(/^tool:/, "");

export function toolProposal(project: Project, { database: given, query, filters }: CallerSearch): Proposal {
  const database = sourceOf(project, given);
  const search = { database, query, filtersApplied: filters };
  const unknown = { link: null, estimatedTotal: null, sort: null, cost: null };
  return {
    hash: hashOf(search),
    kind: "tool",
    summary: say`Search ${nameOfSource(database)} with the agent's own tool.`,
    planVersion: project.state.planVersion,
    searches: [
      {
        ...search,
        ...unknown,
        databaseName: nameOfSource(database),
        losses: [],
        manual: true,
        repeats: repeatedBy(project.state.effort, search),
      },
    ],
  };
}
