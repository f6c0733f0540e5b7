import { z } from "zod";
import type { Context } from "../review/project/context.ts";
import { type Brief, budgetSchema, type Clarification, clarificationSchema } from "./brief.ts";
import type { Parameters } from "./request.ts";

export const clarificationRequiredSchema = z.object({
  type: z.literal("clarification_required"),
  clarification: clarificationSchema,
});

/** Each stage has the fields that concern it. */
export const intermediateResultSchema = z.object({
  type: z.literal("intermediate_result"),
  stage: z.enum([
    "started",
    "sample_started",
    "search_finished",
    "gap_search_started",
    "gap_search_finished",
    "draft_ready",
    "draft_reviewed",
  ]),
  /** The same in words. */
  message: z.string(),
  sources: z.array(z.string()).optional(),
  budget: budgetSchema.optional(),
  model: z.string().nullable().optional(),
  iteration: z.number().optional(),
  /** The gap, or why a draft was rejected. */
  reason: z.string().optional(),
  queries: z.array(z.string()).optional(),
  /** New works that the search found. */
  works: z.number().optional(),
  claims: z.number().optional(),
  withheld: z.number().optional(),
  verdict: z.enum(["ACCEPT", "REJECT"]).optional(),
});
type IntermediateResult = z.infer<typeof intermediateResultSchema>;

export function announce(context: Context, message: string, stage: Omit<IntermediateResult, "type" | "message">): void {
  context.signal?.throwIfAborted();
  context.notify({ type: "intermediate_result", message, ...stage });
}

declare module "../review/project/context.ts" {
  interface Notices {
    clarification_required: z.infer<typeof clarificationRequiredSchema>;
    intermediate_result: IntermediateResult;
  }
}

declare module "../review/project/events.ts" {
  interface Events {
    "clarification-asked": { question: string; clarification: Clarification };
    /** With no parameters, it was skipped. */
    clarified: { question: string; parameters: Parameters };
    /** `request` is the hash of all that decides the brief, by which an interrupted attempt is recognised. */
    "ask-started": { ask: string; question: string; request: string };
    /** A search or a model's reply that need not be made again. `result` is the hash of its blob. */
    "ask-step": { ask: string; step: string; result: string };
    /** `brief` is the hash of its blob. */
    "ask-finished": { ask: string; question: string; status: Brief["status"]; claims: number; brief: string };
  }
}
