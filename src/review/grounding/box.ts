import { z } from "zod";
import { proseSchema } from "../../base/prose-schema.ts";
import { actorSchema } from "../../journal/entry.ts";
import type { Project } from "../project/project.ts";
import { type ProjectState, RUN_LEASE, unfinishedSearches } from "../project/state.ts";
import { approvalSchema, proposalSchema, publishedApproval } from "../search/proposal.ts";
import { purposeSchema, receiptSchema } from "../search/receipt.ts";
import { effortSchema } from "./effort.ts";
import { nextAction, nextActionSchema, progressOf, sourceProgressSchema } from "./next-action.ts";
import { STAGES, stageSchema } from "./stage.ts";

export const papersFoundSchema = z.object({
  /** Always `identified` less `duplicates` and `setAside`. */
  unique: z.number(),
  identified: z.number(),
  duplicates: z.number(),
  /** Papers that the researcher set aside by applying an exact clause. Left out when there are none. */
  setAside: z.number().optional(),
  /** Distinct records from each source, before deduplication. */
  perSource: z.record(z.string(), z.number()),
});
export type PapersFound = z.infer<typeof papersFoundSchema>;

const fieldsSchema = z.object({
  researchQuestion: z.string(),
  stage: stageSchema,
  searchAssumptions: z.array(proseSchema),
  openQuestions: z.array(z.string()),
  nextAction: nextActionSchema,
  papersFound: papersFoundSchema,
  databasesSearched: z.object({
    /** Sources that have answered the search as it now stands, wholly or in part. */
    searched: z.number(),
    planned: z.number(),
    sources: z.record(z.string(), sourceProgressSchema),
  }),
  currentFilters: z.array(z.string()),
});
export const BOX_FIELDS = fieldsSchema.keyof().options;
export type BoxField = (typeof BOX_FIELDS)[number];

export const boxSchema = fieldsSchema.extend({
  project: z.string(),
  /** The journal entry that this box reflects. */
  seq: z.number(),
  /** As "2/4". */
  stagePosition: z.string(),
  planVersion: z.number(),
  /** The fields to mark Δ. */
  changed: z.array(fieldsSchema.keyof()),
  latestReceipt: receiptSchema.nullable(),
  /** The plan's approval, until it is used or void. */
  approval: approvalSchema.nullable(),
  /** What waits for the researcher's approval. */
  waiting: z.array(z.object({ proposal: proposalSchema, by: actorSchema })),
  /** Searches that have begun and not ended. When no process is `running` them, they wait to be resumed. */
  unfinished: z.array(
    z.object({ database: z.string(), purpose: purposeSchema, received: z.number(), total: z.number().nullable() }),
  ),
  running: z.boolean(),
  effort: effortSchema,
  canUndo: z.boolean(),
  canRedo: z.boolean(),
});
export type Box = z.infer<typeof boxSchema>;

export function boxFields(state: ProjectState): z.infer<typeof fieldsSchema> {
  const { question, stage, assumptions, openQuestions, plan } = state.choices;
  const ids = [
    ...new Set([...plan.sources, ...Object.keys(state.papersFound.perSource).filter((id) => id in state.searched)]),
  ];
  const sources = Object.fromEntries(ids.map((source) => [source, progressOf(state, source)]));
  const searched = Object.values(sources).filter((each) => ["searched", "partial", "short-run"].includes(each)).length;
  return {
    researchQuestion: question,
    stage,
    searchAssumptions: assumptions,
    openQuestions,
    nextAction: nextAction(state, sources),
    papersFound: state.papersFound,
    databasesSearched: { searched, planned: ids.length, sources },
    currentFilters: state.filters,
  };
}

/** The grounding box, with what has changed after entry `since` marked. */
export async function boxOf({ id, seq, state, journal }: Project, since: number): Promise<Box> {
  const unfinished = unfinishedSearches(state).map(({ receipt, received, page }) => ({
    database: receipt.database,
    purpose: receipt.purpose,
    received,
    total: page?.total ?? null,
  }));
  const fields = boxFields(state);
  const { searched, planned } = fields.databasesSearched;
  const { refinementCycles, repeatedSearches } = state.effort;
  return {
    project: id,
    seq,
    ...fields,
    effort: { sourcesSearchedShare: searched / planned, refinementCycles, repeatedSearches },
    stagePosition: `${STAGES.indexOf(state.choices.stage) + 1}/${STAGES.length}`,
    planVersion: state.planVersion,
    changed: BOX_FIELDS.filter((field) => (state.changedAt[field] ?? 0) > since),
    latestReceipt: state.latestReceipt,
    approval: publishedApproval(Object.values(state.approvals).find(({ kind }) => kind === "plan")),
    waiting: Object.values(state.waiting),
    unfinished,
    running: unfinished.length > 0 && (await journal.leases.isHeld(id, RUN_LEASE)),
    canUndo: state.undo.length > 0,
    canRedo: state.redo.length > 0,
  };
}

/** The box as this actor now sees it, with what changed since they last did. */
export async function viewBox(project: Project): Promise<Box> {
  const { role, name } = project.context.actor;
  return boxOf(project, await project.journal.markViewed(project.id, `${role} ${name}`, project.seq));
}
