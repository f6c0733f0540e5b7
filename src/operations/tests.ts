import { z } from "zod";
import { SYNTAX_IDS } from "../query/syntaxes/registry.ts";
import { boxSchema, viewBox } from "../review/box.ts";
import { countDraft, draftCountsSchema } from "../review/diagnosis/draft-counts.ts";
import { testPlan } from "../review/test.ts";
import { storedTest, testHistory, testSummarySchema, whyOutOfDate } from "../review/test-history.ts";
import { testRunSchema, withSamples } from "../review/test-run.ts";
import { pageFields, pageOf, pageSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";

export const testOperations = {
  test: projectOperation({
    description: "Count and sample the plan in every source, and judge its breadth. It needs no approval.",
    access: "anyone",
    effect: "search",
    input: {},
    output: z.object({ ...testRunSchema.shape, box: boxSchema }),
    run: async (project) => ({ ...(await testPlan(project)), box: await viewBox(project) }),
  }),

  getTest: projectOperation({
    description: "An earlier test in full, and whether it is out of date. It searches nothing.",
    access: "anyone",
    effect: "read",
    input: { id: z.string().optional().describe("A test's id or iteration. Default: the latest.") },
    output: z.object({
      /** Null before the first test. */
      test: testRunSchema.nullable(),
      outOfDate: z.boolean(),
      reason: z.string().nullable(),
    }),
    async run(project, { id }) {
      const test = await storedTest(project, id);
      const reason = test ? whyOutOfDate(project, test) : null;
      return { test: test ? await withSamples(project, test) : null, outOfDate: reason !== null, reason };
    },
  }),

  listTests: projectOperation({
    description: "The counts and known-paper recall of every test, newest first, to compare iterations.",
    access: "anyone",
    effect: "read",
    input: pageFields,
    output: pageSchema(testSummarySchema),
    run: async (project, input) => pageOf((await testHistory(project)).reverse(), input),
  }),

  lineCounts: projectOperation({
    description: "Hits for each line of an unsaved strategy, in the plan's libraries only. It records nothing.",
    access: "anyone",
    effect: "read",
    input: {
      text: z.string().describe("Numbered lines in any readable syntax."),
      syntax: z.enum(SYNTAX_IDS).optional().describe("Detected when left out."),
    },
    output: draftCountsSchema,
    run: (project, { text, syntax }) => countDraft(project, text, syntax),
  }),
};
