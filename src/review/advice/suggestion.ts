import { z } from "zod";
import { proseSchema } from "../../base/prose-schema.ts";
import type { SourceRecord } from "../../works/record.ts";
import { limitsSchema } from "../plan/plan.ts";
import { analysisSchema } from "../testing/broadness.ts";

const clause = z.string().trim().min(1).max(100_000).describe("A query in Lumen's syntax.");
const place = {
  line: z.number().int(),
  target: z.string().max(100_000).optional().describe("A clause of that line. Default: the whole line."),
};

export const editSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("require"), clause }).describe("AND the search with the clause."),
  z.object({ kind: z.literal("exclude"), clause }).describe("Take the clause's hits out with NOT."),
  z.object({ kind: z.literal("widen"), ...place, clause }).describe("OR the target with the clause."),
  z.object({ kind: z.literal("replace"), ...place, clause }),
  z.object({ kind: z.literal("remove"), ...place }),
  z.object({ kind: z.literal("set-limits"), limits: limitsSchema }),
]);
export type QueryEdit = z.infer<typeof editSchema>;

const suggestionTypeSchema = z.enum([
  "ADD_CONCEPT_BLOCK",
  "ADD_EXCLUSION_TERM",
  "ADD_FIELD_RESTRICTION",
  "DROP_NOISY_TERM",
  "NARROW_DATE_RANGE",
  "TIGHTEN_TO_PROXIMITY",
  "BROADEN_SYNONYMS",
  "RELAX_FILTERS",
]);
export type SuggestionType = z.infer<typeof suggestionTypeSchema>;

const shareSchema = z.object({ estimate: z.number(), low: z.number(), high: z.number() });

export const paperLabelSchema = z.object({ id: z.string(), title: z.string().nullable(), year: z.number().nullable() });
export type PaperLabel = z.infer<typeof paperLabelSchema>;

export const labelOf = (id: string, { title, year }: SourceRecord): PaperLabel => ({
  id,
  title: title ?? null,
  year: year ?? null,
});
const changesSchema = z.object({ gained: z.array(paperLabelSchema), lost: z.array(paperLabelSchema) });

const effectSchema = z.object({
  /** Really run. Null when a source did not answer, or its request budget was spent. */
  counts: z.record(z.string(), z.object({ before: z.number().nullable(), after: z.number().nullable() })),
  ...analysisSchema.pick({ broadness: true, totalRange: true }).shape,
  /** In any one source. */
  knownPapers: changesSchema,
  judgedRelevantLost: z.array(paperLabelSchema),
  /** Examples: the best matches among the new hits, and the likeliest to be relevant among those lost. */
  titles: changesSchema,
  /** The share of the relevant papers now found that the edit keeps, with a 90% interval. Null is unknown. */
  recall: shareSchema.nullable(),
  /** What `recall` rests on, or why it is unknown. */
  recallBasis: proseSchema,
});
export type Effect = z.infer<typeof effectSchema>;

export const previewSchema = z.object({
  /** The source whose own strategy is edited. Null for the common one. */
  source: z.string().nullable(),
  /** That strategy, and the plan's limits, after the edit. */
  strategy: z.string(),
  limits: limitsSchema,
  affectedDatabases: z.array(z.string()),
  effect: effectSchema,
});
export type Preview = z.infer<typeof previewSchema>;

export const suggestionSchema = z.object({
  /** From 1, as `test` takes it in `apply`. */
  number: z.number(),
  type: suggestionTypeSchema,
  description: proseSchema,
  rationale: proseSchema,
  origin: z.enum(["rule", "model"]),
  edit: editSchema,
  ...previewSchema.shape,
});
export type Suggestion = z.infer<typeof suggestionSchema>;

/** A suggestion before it is measured. */
export type Candidate = Pick<Suggestion, "type" | "description" | "rationale" | "origin" | "edit" | "source"> & {
  /** For a clause fitted to the pool: its recall, estimated on other records. */
  heldOutRecall?: Effect["recall"];
};

export const poolSummarySchema = z.object({
  /** Distinct papers. They do not count as papers found. */
  size: z.number(),
  /** From `top` hits, neither recall nor precision can be estimated. */
  basis: z.enum(["whole", "random", "top"]),
  sources: z.array(z.string()),
  description: proseSchema,
  /** In the whole project. */
  judged: z.number(),
  judgedRelevant: z.number(),
});
export type PoolSummary = z.infer<typeof poolSummarySchema>;

/** The share of the hits that are relevant, from `n` judged in random order, with a 95% interval. */
export const precisionSchema = shareSchema.extend({ n: z.number(), relevant: z.number() });
export type Precision = z.infer<typeof precisionSchema>;

export const modelUseSchema = z.object({
  name: z.string(),
  proposed: z.number(),
  shown: z.number(),
  /** Why it gave nothing. */
  failure: proseSchema.nullable(),
  /** The hash of the logged call. */
  transcript: z.string(),
});
export type ModelUse = z.infer<typeof modelUseSchema>;
