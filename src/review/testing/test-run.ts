import { z } from "zod";
import { diagnosticSchema } from "../../base/diagnostic.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { recordSchema, type SourceRecord } from "../../works/record.ts";
import { modelUseSchema, poolSummarySchema, precisionSchema, suggestionSchema } from "../advice/suggestion.ts";
import { diagnosisSchema } from "../diagnosis/diagnosis.ts";
import { planSchema } from "../plan/plan.ts";
import type { Project } from "../project/project.ts";
import { remedySchema } from "../remedies/remedy.ts";
import { failureSchema, statusSchema, venuesSchema } from "../search/receipt.ts";
import { analysisSchema } from "./broadness.ts";

const sourceTestSchema = z.object({
  name: z.string(),
  status: statusSchema,
  failure: failureSchema.optional(),
  /** Null when unknown, which is not zero. */
  estimatedTotal: z.number().nullable(),
  /** The top hits in the order of `sort`: not a random sample. */
  samplePapers: z.array(recordSchema),
  sort: proseSchema.nullable(),
  yearDistribution: z.record(z.string(), z.number()),
  topVenues: venuesSchema,
  /** Whether each facet counts all the hits, or only `samplePapers`. */
  facetsFrom: z.object({ years: z.enum(["all", "sample"]), venues: z.enum(["all", "sample"]) }),
  query: z.string(),
  reading: z.string().nullable(),
  losses: z.array(diagnosticSchema),
  link: z.string().nullable(),
  warnings: z.array(proseSchema),
  cachedAt: z.string().optional(),
  receiptId: z.string(),
});
export type SourceTest = z.infer<typeof sourceTestSchema>;

export const testRunSchema = z.object({
  id: z.string(),
  iteration: z.number(),
  timestamp: z.string(),
  planVersion: z.number(),
  planHash: z.string(),
  plan: planSchema,
  results: z.record(z.string(), sourceTestSchema),
  analysis: analysisSchema,
  diagnosis: diagnosisSchema,
  /** What the advice was computed from. Null when none was needed. */
  pool: poolSummarySchema.nullable(),
  precisionEstimate: precisionSchema.nullable(),
  /** At most three, the recommended one first. */
  refinementSuggestions: z.array(suggestionSchema),
  /** Why there are no suggestions, or what would make them better. */
  adviceNotes: z.array(proseSchema),
  /** Null when no model was asked. */
  model: modelUseSchema.nullable(),
  remedies: z.array(remedySchema),
});
export type TestRun = z.infer<typeof testRunSchema>;

/** As the journal holds it: with each sample's hashes in place of its records. */
export type StoredTest = Omit<TestRun, "results"> & {
  results: Record<string, Omit<SourceTest, "samplePapers"> & { sample: string[] }>;
};

export async function withSamples(project: Project, test: StoredTest): Promise<TestRun> {
  const results: TestRun["results"] = {};
  // The journal sorts keys, and the plan's order is the one that the user knows.
  for (const source of test.plan.sources) {
    const stored = test.results[source];
    if (!stored) continue;
    const { sample, ...result } = stored;
    results[source] = { ...result, samplePapers: await project.journal.blobs<SourceRecord>(project.id, sample) };
  }
  return { ...test, results };
}
