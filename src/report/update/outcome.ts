import { z } from "zod";
import { receiptSchema, statusSchema } from "../../review/search/receipt.ts";

export const MOST_LISTED = 100;

/** A number of records, by what made the difference. */
const changeSchema = z.object({
  total: z.number(),
  /** The earlier query, run today, would show the same difference. */
  database: z.number(),
  query: z.number(),
  /** It cannot be told, as when the earlier search was partial. */
  unknown: z.number(),
});
export type Change = z.infer<typeof changeSchema>;

const sourceUpdateSchema = z.object({
  source: z.string(),
  name: z.string(),
  status: statusSchema,
  /** The search that it is compared with. Null for a source that is new to the plan. */
  previous: z.object({ receipt: z.string(), date: z.string().nullable(), retrieved: z.number() }).nullable(),
  queryChanged: z.boolean(),
  retrieved: z.number(),
  /** Null when the source failed. */
  added: changeSchema.nullable(),
  /** Null unless the search was complete: a record that did not arrive is not gone. */
  gone: changeSchema.nullable(),
});
export type SourceUpdate = z.infer<typeof sourceUpdateSchema>;

const papersSchema = z.object({
  count: z.number(),
  /** At most the first hundred. */
  papers: z.array(
    z.object({
      key: z.string(),
      title: z.string().nullable(),
      year: z.number().nullable(),
      doi: z.string().nullable(),
      retracted: z.boolean(),
    }),
  ),
});
export type Papers = z.infer<typeof papersSchema>;

export const updateSchema = z.object({
  /** No source failed or fell short, nor did a check for retractions that was asked for. */
  complete: z.boolean(),
  resumed: z.boolean(),
  sources: z.array(sourceUpdateSchema),
  /** Papers that the project did not have, after deduplication. */
  new: papersSchema,
  /** Papers that a source no longer returns, and no other returned in this update. They stay in the project. */
  gone: papersSchema,
  /** Papers that the project had, and did not know to be retracted. */
  retracted: papersSchema,
  /** Whether Crossref was asked too, beside the sources' own flags. */
  retractionCheck: z.enum(["not-asked", "complete", "incomplete"]),
  /** What Lumen cannot search by itself. */
  searchAgain: z.array(
    z.object({
      source: z.string(),
      name: z.string(),
      platform: z.string(),
      lastSearched: z.string().nullable(),
      /** The plan's query if that has changed since, else the one that was run. */
      query: z.string(),
    }),
  ),
  receipts: z.array(receiptSchema),
});
export type Update = z.infer<typeof updateSchema>;
