import { z } from "zod";
import type { Worded } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { receiptSchema } from "../review/search/receipt.ts";
import { recordSchema } from "../works/record.ts";
import { parametersSchema } from "./request.ts";

const LANGUAGES = ["en", "zh-Hant", "zh-Hans"] as const;
export type Language = (typeof LANGUAGES)[number];

export const AMBIGUITIES = ["time", "scope", "entity"] as const;
export type Ambiguity = (typeof AMBIGUITIES)[number];

export const clarificationSchema = z.object({
  type: z.enum(AMBIGUITIES),
  question: z.string(),
  /** Two to four. Sending the question again with an option's `parameters` chooses it. */
  options: z.array(z.object({ label: z.string(), parameters: parametersSchema, examples: z.array(z.string()) })),
  /** Where the options come from. */
  basis: z.enum(["sample", "model"]),
});
export type Clarification = z.infer<typeof clarificationSchema>;

export const citationSchema = z.object({ id: z.string(), quote: z.string() });
export type Citation = z.infer<typeof citationSchema>;

const claimSchema = z.object({
  text: z.string(),
  citations: z.array(citationSchema),
  /** A `quotation` is a source's own sentence, and says nothing of whether that source agrees. */
  kind: z.enum(["quotation", "finding", "conflict", "against-premise"]),
  theme: z.string().optional(),
});
export type Claim = z.infer<typeof claimSchema>;

const CHECK_FAILURES = [
  "no-citation",
  "not-retrieved",
  "quote-too-short",
  "quote-not-found",
  "number-not-quoted",
] as const;
const withheldSchema = z.object({
  text: z.string(),
  kind: claimSchema.shape.kind,
  reason: z.enum(CHECK_FAILURES),
  /** The id or number at fault. */
  detail: z.string(),
});
export type Withheld = z.infer<typeof withheldSchema>;

const referenceSchema = z.object({
  id: z.string(),
  /** The keys of the work's records, "SOURCE/ID". */
  records: z.array(z.string()),
  /** The ids of the receipts of the searches that found it. */
  receipts: z.array(z.string()),
  /** The kind of source: "article", "preprint", "news" and so on. */
  kind: z.string(),
  access: z.enum(["open", "abstract-only", "unknown"]),
  retracted: z.boolean(),
  link: z.string().nullable(),
  ...recordSchema.pick({
    title: true,
    abstract: true,
    authors: true,
    year: true,
    date: true,
    venue: true,
    doi: true,
    pmid: true,
  }).shape,
});
export type Reference = z.infer<typeof referenceSchema>;

export const budgetSchema = z.object({
  firstResults: z.number(),
  maxIterations: z.number(),
  maxGapSearches: z.number(),
  queriesPerGapSearch: z.number(),
  gapSearchNumResults: z.number(),
  contextCharacters: z.number(),
  /** Over all sources, look-ups of cited papers included. */
  maxSearches: z.number(),
});
export type Budget = z.infer<typeof budgetSchema>;

const warningSchema = z.object({
  code: z.enum(["search-failed", "search-partial", "limit-changed", "undated", "model-fallback", "iteration-limit"]),
  message: proseSchema,
});
export type Warning = z.infer<typeof warningSchema>;

export const briefSchema = z.object({
  id: z.string(),
  question: z.string(),
  language: z.enum(LANGUAGES),
  createdAt: z.string(),
  status: z.enum(["answered", "insufficient_evidence", "clarification_required"]),
  /** False when a search failed or came back in part. Missing evidence then says nothing about what exists. */
  complete: z.boolean(),
  clarification: clarificationSchema.optional(),
  /** What the brief rests on, and what it does not claim. */
  basis: z.string(),
  /** Each has passed the citation check. */
  claims: z.array(claimSchema),
  /** Claims that failed it. They are not supported, and no rendering shows their text. */
  withheld: z.array(withheldSchema),
  gaps: z.array(z.string()),
  caveats: z.array(z.string()),
  warnings: z.array(warningSchema),
  assumptions: z.array(z.string()),
  parameters: parametersSchema,
  /** The ids of all works retrieved, best first. */
  evidence: z.array(z.string()),
  /** The cited works. */
  references: z.array(referenceSchema),
  receipts: z.array(receiptSchema),
  counts: z.object({
    /** Distinct records received. */
    retrieved: z.number(),
    duplicates: z.number(),
    outsideDates: z.number(),
    removedByPolicy: z.number(),
    works: z.number(),
    /** Works whose passages fitted the context budget. */
    read: z.number(),
    iterations: z.number(),
    gapSearches: z.number(),
  }),
  budget: budgetSchema,
  /** The model's name, when it was consulted. */
  model: z.string().nullable(),
  /** It went on from the searches and replies of an interrupted attempt. */
  resumed: z.boolean(),
});
export type Brief = z.infer<typeof briefSchema>;
export type WordedBrief = Worded<Brief>;

export const briefSummarySchema = z.object({
  ...briefSchema.pick({ id: true, question: true, status: true, createdAt: true }).shape,
  claims: z.number(),
  /** The journal that holds it. */
  project: z.string(),
});
export type BriefSummary = z.infer<typeof briefSummarySchema>;
