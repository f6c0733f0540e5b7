import { z } from "zod";
import type { Prose } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { paperLabelSchema } from "../advice/suggestion.ts";

export const outcomeClassSchema = z.enum([
  "EMPTY_RESULTS",
  "AMBIGUOUS_TERMINOLOGY",
  "DATABASE_COVERAGE_GAP",
  "QUERY_TOO_BROAD",
  "ACCESS_RESTRICTED",
  "INCONSISTENT_RESULTS",
  "SOURCE_UNAVAILABLE",
  "RATE_LIMITED",
  "KEY_REFUSED",
  "QUERY_REFUSED",
]);
export type OutcomeClass = z.infer<typeof outcomeClassSchema>;

const labelled = { label: proseSchema };

export const actionSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("operation"),
    ...labelled,
    /** An operation of the catalogue, with its input but for `project`. */
    operation: z.string(),
    input: z.record(z.string(), z.unknown()),
    /** A field of the input that the researcher has to fill in, such as `reason`. */
    needs: z.string().nullable(),
  }),
  z.object({ kind: z.literal("link"), ...labelled, url: z.string() }),
]);
export type Action = z.infer<typeof actionSchema>;

const readingSchema = z.object({
  label: z.string(),
  /** Of the sampled records. */
  share: z.number(),
  examples: z.array(paperLabelSchema),
  /** Lumen syntax, to be ANDed with the search. */
  filter: z.string(),
});
export type Reading = z.infer<typeof readingSchema>;

export const remedySchema = z.object({
  outcome: outcomeClassSchema,
  sources: z.array(z.string()),
  summary: proseSchema,
  details: z.array(proseSchema),
  /** Only for AMBIGUOUS_TERMINOLOGY. The question's answers apply them, in this order. */
  readings: z.array(readingSchema),
  first: actionSchema,
  fallback: actionSchema,
  question: z.object({ text: proseSchema, answers: z.array(actionSchema) }),
});
export type Remedy = z.infer<typeof remedySchema>;

export function call(label: Prose, operation: string, input = {}, needs: string | null = null): Action {
  return { kind: "operation", label, operation, input, needs };
}

export const link = (label: Prose, url: string | null | undefined): Action | undefined =>
  url ? { kind: "link", label, url } : undefined;
