import { z } from "zod";
import { proseSchema } from "../base/prose-schema.ts";
import { judgedCounts } from "../review/advice/evidence.ts";
import { judge, judgingOrderSchema, nextToJudge, toJudgeSchema } from "../review/advice/judging.ts";
import { poolSummarySchema } from "../review/advice/suggestion.ts";
import { orderSchema, paperSchema } from "../review/ranking/paper.ts";
import { getPaper, listPapers, paperInFullSchema } from "../review/ranking/papers.ts";
import { pageFields, pageSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";

const key = z.string().trim().min(1).max(1000).describe('A record key, such as "pubmed/123".');

export const paperOperations = {
  nextToJudge: projectOperation({
    description: "Unjudged papers from the pool of the plan's hits. Drawing it needs no approval, and finds no papers.",
    access: "anyone",
    effect: "search",
    input: {
      count: z.number().int().min(1).max(200).default(10),
      order: judgingOrderSchema
        .default("useful")
        .describe("`useful` improves the advice most; only `random` estimates precision."),
    },
    output: toJudgeSchema,
    run: nextToJudge,
  }),

  judge: projectOperation({
    description: "Mark papers relevant or not. It improves ranking and advice, removes no paper, and can be undone.",
    access: "researcher",
    effect: "write",
    input: {
      judgements: z
        .array(z.object({ key, relevant: z.boolean().nullable().describe("Null: cannot tell.") }))
        .min(1)
        .max(1000),
    },
    output: poolSummarySchema.pick({ judged: true, judgedRelevant: true }),
    async run(project, { judgements }) {
      await judge(project, judgements);
      return judgedCounts(project.state);
    },
  }),

  listPapers: projectOperation({
    description: "The papers found, each with a hedged confidence and its reason. No order removes a paper.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: {
      order: orderSchema.default("relevance"),
      title: z.string().max(500).optional().describe("Only papers whose title holds these words."),
      ...pageFields,
    },
    output: pageSchema(paperSchema).extend({
      order: orderSchema,
      orderName: proseSchema,
      warnings: z.array(proseSchema),
    }),
    run: listPapers,
  }),

  getPaper: projectOperation({
    description: "One paper with every source's record of it, and its trail from question to query to source.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: { key },
    output: paperInFullSchema,
    run: (project, input) => getPaper(project, input.key),
  }),
};
