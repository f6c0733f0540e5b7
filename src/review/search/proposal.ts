import { z } from "zod";
import { diagnosticSchema } from "../../base/diagnostic.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { actorSchema } from "../../journal/entry.ts";

export const SHORT_RUN_SIZE = 20;

export const modeSchema = z.enum(["full", "short"]);
export type Mode = z.infer<typeof modeSchema>;

const costSchema = z.object({ requests: z.number(), seconds: z.number(), credits: z.number().nullable() });

/** Searches that need an approval, with what they will send and cost. */
export const proposalSchema = z.object({
  /** Covers each query as it will be sent, the limits and the budget. */
  hash: z.string(),
  kind: z.enum(["plan", "citations", "tool"]),
  summary: proseSchema,
  planVersion: z.number(),
  searches: z.array(
    z.object({
      database: z.string(),
      databaseName: z.string(),
      /** Null when the source cannot search any of it. */
      query: z.string().nullable(),
      filtersApplied: z.array(z.string()),
      losses: z.array(diagnosticSchema),
      link: z.string().nullable(),
      /** Lumen cannot search it: a person or their agent does, and brings the results. */
      manual: z.boolean(),
      /** From a test of this plan. Null without one, and so is the cost. */
      estimatedTotal: z.number().nullable(),
      /** The order from which a short run takes its first hits, where a test has shown it. */
      sort: proseSchema.nullable(),
      cost: costSchema.nullable(),
      /** The receipt of an earlier search that was the same. */
      repeats: z.string().nullable().optional(),
    }),
  ),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const approvalSchema = z.object({
  /** Covers the proposal's hash and the mode. */
  hash: z.string(),
  mode: modeSchema,
  /** It lasts until the plan changes, not only for one run. */
  standing: z.boolean(),
  reason: z.string().nullable(),
  /** The verdict that the researcher overrode, if any. */
  overrides: z.enum(["TOO_NARROW", "TOO_BROAD"]).nullable(),
  by: actorSchema,
  at: z.string(),
});
export type Approval = z.infer<typeof approvalSchema>;

/** Without what the project's state keeps beside it, which the published schema does not allow. */
export const publishedApproval = (held: Approval | undefined): Approval | null =>
  held ? approvalSchema.parse(held) : null;
