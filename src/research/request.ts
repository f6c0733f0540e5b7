import { z } from "zod";
import { timeRangeSchema } from "./clarify/time-expression.ts";

const words = z.string().trim().min(1).max(500);
const values = z.array(z.string().trim().min(1).max(200)).max(100).optional();

/** What settles an ambiguous question. Every later search honours it. */
export const parametersSchema = z.object({
  timeRange: timeRangeSchema.optional().describe("Dates of publication, inclusive. {} means any time."),
  scope: words.optional().describe("The side of the subject that is meant."),
  entity: words.optional().describe("Which of several things with the same name is meant."),
});
export type Parameters = z.infer<typeof parametersSchema>;

/** The fields with which a caller allows, forbids or answers a clarification. */
export const clarifyFields = {
  clarify: z.boolean().default(true).describe("Whether to stop and ask when the question is ambiguous."),
  ...parametersSchema.shape,
  answer: words
    .optional()
    .describe('The answer to a clarification: an option\'s number or label, free text, or "skip".'),
};

export const policySchema = z.strictObject({
  allowSites: values.describe("Only these sites and their subdomains. Sent to the sources as a limit."),
  blockSites: values,
  allowTypes: values.describe('Only these kinds of source, such as "article" or "news".'),
  blockTypes: values,
});
export type Policy = z.infer<typeof policySchema>;

export const askRequestSchema = z.strictObject({
  question: z.string().trim().min(1).max(2000),
  sources: z.array(z.string()).max(50).optional(),
  project: z.string().optional().describe("Log in this project. With no sources, ask over its retrieved papers."),
  ...clarifyFields,
  policy: policySchema.optional(),
});
export type AskRequest = z.infer<typeof askRequestSchema>;

export const BRIEF_FORMATS = ["markdown", "html", "json"] as const;
export type BriefFormat = (typeof BRIEF_FORMATS)[number];
