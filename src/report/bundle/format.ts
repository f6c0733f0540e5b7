import { z } from "zod";
import { proseSchema } from "../../base/prose-schema.ts";
import { flowSchema } from "../flow/flow.ts";

// A bundle is gzipped JSON Lines: the header, each entry, each blob, the report, and the digest of all those lines.

export const BUNDLE_FORMAT = 1;

export const BUNDLE_LIMITS = { lineCharacters: 128 * 2 ** 20, characters: 8 * 2 ** 30 };

export const headerSchema = z.object({
  lumenBundle: z.number(),
  project: z.string(),
  /** It holds abstracts, notes and transcripts, and so can be opened as a project. */
  full: z.boolean(),
  entries: z.number().int().min(1),
  /** The hash of the last entry. */
  head: z.string(),
});
export type Header = z.infer<typeof headerSchema>;

export const bundledReportSchema = z.object({ edition: z.string(), flow: flowSchema, markdown: z.string() });
export type BundledReport = z.infer<typeof bundledReportSchema>;

export const verificationSchema = z.discriminatedUnion("valid", [
  z.object({
    valid: z.literal(true),
    /** The SHA-256 hash of all that the bundle holds. */
    digest: z.string(),
    ...headerSchema.omit({ lumenBundle: true }).shape,
    question: z.string(),
    /** Versions of records, those of tests included. */
    records: z.number(),
    receipts: z.number(),
    flow: flowSchema,
    /** The report, in Markdown. */
    report: z.string(),
    /** False when another version of Lumen worded it, so that only its numbers could be compared. */
    wordingChecked: z.boolean(),
  }),
  /** The first fault. What follows it cannot be trusted, so it is not read. */
  z.object({ valid: z.literal(false), place: proseSchema, problem: proseSchema }),
]);
export type Verification = z.infer<typeof verificationSchema>;
