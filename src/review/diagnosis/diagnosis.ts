import { z } from "zod";
import { spanSchema } from "../../base/diagnostic.ts";
import { proseSchema } from "../../base/prose-schema.ts";

export const lineCountSchema = z.object({
  /** Null for the row that applies the plan's limits to the last line. */
  number: z.number().nullable(),
  text: z.string(),
  label: proseSchema.nullable(),
  /** Where the line stands in the strategy's text. */
  span: spanSchema.nullable(),
  /** Null when it was not counted, which is not zero. */
  hits: z.number().nullable(),
});
export type LineCount = z.infer<typeof lineCountSchema>;

const termFindingSchema = z.object({
  line: z.number(),
  term: z.string(),
  span: spanSchema.nullable(),
  finding: z.enum(["no-hits", "adds-nothing", "noise"]),
  /** Hits that the search would lose without the term. */
  onlyHits: z.number(),
  explanation: proseSchema,
});
export type TermFinding = z.infer<typeof termFindingSchema>;

const sourceDiagnosisSchema = z.object({
  lines: z.array(lineCountSchema),
  /** Set when the search finds nothing here. `line` is null for one of the plan's limits. */
  emptiedBy: z.object({ line: z.number().nullable(), clause: z.string(), explanation: proseSchema }).nullable(),
  terms: z.array(termFindingSchema),
  /** Terms of which nothing can be said, because they were not counted. */
  termsUnchecked: z.number(),
  /** Requests made for diagnosis and advice, and how many were allowed. A library has no limit. */
  requests: z.object({ made: z.number(), allowed: z.number().nullable() }),
  /** Why some counts are unknown. */
  shortfall: proseSchema.nullable(),
});
export type SourceDiagnosis = z.infer<typeof sourceDiagnosisSchema>;

const knownCellSchema = z.object({
  /** `missed` is indexed and not found, for a reason that could not be traced to a line. */
  status: z.enum(["found", "not-indexed", "failed-line", "removed-by-limit", "missed", "unknown"]),
  /** Each clause that the paper fails. `line` is null for one of the plan's limits. */
  failures: z.array(z.object({ line: z.number().nullable(), clause: z.string(), usesInstead: z.array(proseSchema) })),
  explanation: proseSchema,
});
export type KnownCell = z.infer<typeof knownCellSchema>;

const knownRowSchema = z.object({
  /** The DOI, PMID or id, as `removeKnown` takes it. */
  id: z.string(),
  title: z.string().nullable(),
  year: z.number().nullable(),
  /** By any source. Null when none found it, and one failed or none could tell. */
  found: z.boolean().nullable(),
  sources: z.record(z.string(), knownCellSchema),
});
export type KnownRow = z.infer<typeof knownRowSchema>;

export const knownRecallSchema = z.object({
  total: z.number(),
  found: z.number(),
  missed: z.number(),
  unknown: z.number(),
});

export const diagnosisSchema = z.object({
  sources: z.record(z.string(), sourceDiagnosisSchema),
  knownPapers: z.array(knownRowSchema),
  knownRecall: knownRecallSchema,
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;
