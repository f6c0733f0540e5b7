import { z } from "zod";
import { type Prose, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { progressOf } from "../grounding/next-action.ts";
import { allReceipts } from "../papers/provenance.ts";
import type { Project } from "../project/project.ts";
import { isMainSearch } from "../search/receipt.ts";

export const retrievalSchema = z.object({
  stage: z.literal("retrieval"),
  /** Where to search next, the most pressing first: planned sources, then kinds of source that the plan lacks. */
  gaps: z.array(z.object({ source: z.string(), planned: z.boolean(), reason: proseSchema })),
});

const PLANNED_GAPS: Record<string, Prose> = {
  "not-searched": say`It has not been searched.`,
  "out-of-date": say`It was searched under an earlier plan.`,
  "short-run": say`Only its first hits were retrieved.`,
  failed: say`Its search failed.`,
  partial: say`Its search fell short.`,
};

const WIDENING: { source: string; kind: string; reason: Prose }[] = [
  { source: "openalex", kind: "openalex", reason: say`No source of the plan is known to span all fields.` },
  {
    source: "arxiv",
    kind: "preprints",
    reason: say`No preprint server has been searched; recent work appears there first.`,
  },
  {
    source: "clinicaltrials",
    kind: "register",
    reason: say`No register has been searched; if the question is clinical, it shows unpublished trials.`,
  },
];

export async function coverage(project: Project): Promise<z.infer<typeof retrievalSchema>> {
  const { state } = project;
  const { sources } = state.choices.plan;
  const planned = Object.entries(PLANNED_GAPS).flatMap(([progress, reason]) =>
    sources
      .filter((source) => progressOf(state, source) === progress)
      .map((source) => ({ source, planned: true, reason })),
  );
  const searched = [...(await allReceipts(project)).values()].map(({ receipt }) => receipt).filter(isMainSearch);
  const have = new Set([
    ...sources.map((source) => source.replace(/^tool:/, "")),
    ...searched.map(({ sourceKind }) => sourceKind),
  ]);
  const lacking = WIDENING.filter(({ source, kind }) => !have.has(source) && !have.has(kind));
  return {
    stage: "retrieval",
    gaps: [...planned, ...lacking.map(({ source, reason }) => ({ source, planned: false, reason }))],
  };
}
