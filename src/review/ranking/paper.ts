import { z } from "zod";
import { proseSchema } from "../../base/prose-schema.ts";
import { recordSchema } from "../../works/record.ts";

export const ORDER_NAMES = {
  relevance: "likely relevance, from the question, the known papers and your judgements",
  newest: "newest first",
  oldest: "oldest first",
  citations: "most cited first",
  title: "title, A to Z",
} as const;
export const orderSchema = z.enum(["relevance", "newest", "oldest", "citations", "title"]);
export type Order = z.infer<typeof orderSchema>;

const assessmentSchema = z.object({
  /** A hedged guess from the words alone. `unknown` until three relevant papers are known or judged. */
  confidence: z.enum(["likely", "possible", "unlikely", "unknown"]),
  reason: proseSchema,
  /** The words and phrases of the title and abstract that the strategy matches, in lower case, to highlight. */
  matchedTerms: z.array(z.string()),
  /** The most similar known or relevant paper. */
  nearest: z.object({ title: z.string().nullable(), similarity: z.number() }).nullable(),
  judgement: z.enum(["known", "relevant", "not-relevant", "unsure"]).nullable(),
});
export type Assessment = z.infer<typeof assessmentSchema>;

export const paperSchema = z.object({
  /** The key of one of the work's records, as `getPaper` and `judge` take it. */
  key: z.string(),
  /** From 1, in the order asked for. */
  position: z.number(),
  /** The best of each field of its records. */
  record: recordSchema,
  sources: z.array(z.string()),
  ...assessmentSchema.shape,
  /** These play no part in the order by relevance. Null is unknown. */
  facts: z.object({ citations: z.number().nullable(), year: z.number().nullable(), venue: z.string().nullable() }),
  access: z.enum(["open", "abstract-only", "unknown"]),
  /** Web addresses only. `resolver` is the user's library's, when one is set. */
  links: z.object({ page: z.string().nullable(), openCopy: z.string().nullable(), resolver: z.string().nullable() }),
  retracted: z.boolean(),
});
export type Paper = z.infer<typeof paperSchema>;
