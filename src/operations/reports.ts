import { z } from "zod";
import { reportSchema } from "../report/document.ts";
import { ITEM_COUNT } from "../report/formats.ts";
import { answerItem } from "../report/items.ts";
import { buildReport } from "../report/report.ts";
import { momentKindSchema, momentSchema, timeline } from "../report/timeline.ts";
import { pageFields, pageOf, pageSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";

export const reportOperations = {
  getReport: projectOperation({
    description:
      "The report of the search, computed from the journal: its sections, the 16 PRISMA-S items, the flow diagram's numbers and bias warnings.",
    access: "anyone",
    effect: "read",
    input: {},
    output: reportSchema,
    run: buildReport,
  }),

  answerReportItem: projectOperation({
    description: "Answer a PRISMA-S item that only a person can. The answer is logged, and can be undone.",
    access: "researcher",
    effect: "write",
    input: {
      item: z.number().int().min(1).max(ITEM_COUNT),
      answer: z
        .string()
        .trim()
        .min(1)
        .max(10_000)
        .nullable()
        .describe("Whole sentences, for the methods. Null removes it."),
    },
    output: reportSchema,
    async run(project, { item, answer }) {
      await answerItem(project, item, answer);
      return buildReport(project);
    },
  }),

  timeline: projectOperation({
    description: "Plan versions, tests, approvals, receipts and decisions in words, newest first.",
    access: "anyone",
    effect: "read",
    input: { kinds: z.array(momentKindSchema).optional(), ...pageFields },
    output: pageSchema(momentSchema),
    async run(project, { kinds, ...page }) {
      return pageOf(
        (await timeline(project)).filter(({ kind }) => kinds?.includes(kind) ?? true),
        page,
      );
    },
  }),
};
