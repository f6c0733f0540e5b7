import { z } from "zod";
import type { Worded } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { biasWarningSchema } from "../review/papers/bias.ts";
import { flowSchema } from "./flow/flow.ts";

/** Every string is plain text. Each renderer escapes it, so none can be taken for markup. */
const blockSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("heading"), text: z.string() }),
  z.object({ kind: z.literal("paragraph"), lead: z.string().optional(), text: z.string() }),
  z.object({ kind: z.literal("list"), items: z.array(z.string()) }),
  z.object({ kind: z.literal("code"), text: z.string() }),
  z.object({
    kind: z.literal("table"),
    caption: z.string().optional(),
    /** `width` is relative to the other columns'. */
    columns: z.array(z.object({ title: z.string(), width: z.number(), numeric: z.boolean() })),
    rows: z.array(z.array(z.string())),
  }),
  /** The place of the diagram of the report's `flow`. */
  z.object({ kind: z.literal("flow"), caption: z.string() }),
]);
export type Block = z.infer<typeof blockSchema>;

const itemSchema = z.object({
  /** 1 to 16. */
  number: z.number(),
  name: proseSchema,
  /** What the journal says, if anything, in the words of the report. */
  logged: z.string().nullable(),
  /** What a person is asked. */
  question: proseSchema,
  answer: z.string().nullable(),
  /** The journal cannot complete it, and no one has answered. */
  needsAnswer: z.boolean(),
});
export type Item = z.infer<typeof itemSchema>;

export const reportSchema = z.object({
  title: z.string(),
  question: z.string(),
  /** The last journal entry that it covers. */
  seq: z.number(),
  sections: z.array(z.object({ id: z.string(), title: z.string(), blocks: z.array(blockSchema) })),
  items: z.array(itemSchema),
  /** The numbers of the items that need an answer. */
  unanswered: z.array(z.number()),
  flow: flowSchema,
  bias: z.array(biasWarningSchema),
});
export type Report = z.infer<typeof reportSchema>;
/** What the documents are rendered from. */
export type WordedReport = Worded<Report>;

export const paragraph = (text: string, lead?: string): Block => ({ kind: "paragraph", text, lead });

export const list = (items: readonly string[]): Block[] =>
  items.length > 0 ? [{ kind: "list", items: [...new Set(items)] }] : [];

/** `widths` is by title. A title that ends in ">" heads a column of numbers. */
export const table = (widths: Record<string, number>, rows: string[][], caption?: string): Block => ({
  kind: "table",
  caption,
  columns: Object.entries(widths).map(([title, width]) => ({
    title: title.replace(/>$/, ""),
    width,
    numeric: title.endsWith(">"),
  })),
  rows,
});
