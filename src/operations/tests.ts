import { z } from "zod";
import { diagnosticSchema } from "../base/diagnostic.ts";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { distinct } from "../base/wording.ts";
import { SYNTAX_IDS } from "../query/syntaxes/registry.ts";
import { applySuggestion, previewChange, restorePlan } from "../review/advice/apply.ts";
import { describeEdit } from "../review/advice/candidates.ts";
import { planChange } from "../review/advice/edits.ts";
import { editSchema, previewSchema, suggestionSchema } from "../review/advice/suggestion.ts";
import { countDraft, draftCountsSchema } from "../review/diagnosis/draft-counts.ts";
import { boxSchema, viewBox } from "../review/grounding/box.ts";
import { editPlan, plannedSource, readForPlan, strategyChange } from "../review/plan/edit-plan.ts";
import type { Project } from "../review/project/project.ts";
import { autoRefinementSchema, MOST_ITERATIONS, refineAutomatically } from "../review/testing/auto-refine.ts";
import { testPlan } from "../review/testing/test.ts";
import { storedTest, testHistory, testSummarySchema, whyOutOfDate } from "../review/testing/test-history.ts";
import { testRunSchema, withSamples } from "../review/testing/test-run.ts";
import { pageFields, pageOf, pageSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";
import { currentPlan, editedPlanSchema, editFields as planEditFields } from "./plans.ts";

const editFields = {
  edit: editSchema.optional().describe("A typed edit. Give this or `text`."),
  text: z.string().optional().describe("The whole strategy after your edit, in any readable syntax."),
  syntax: z.enum(SYNTAX_IDS).optional().describe("Of `text`. Detected when left out."),
  source: z.string().optional().describe("Edit only this source's strategy."),
};

function changeOf({ state }: Project, { edit, text, syntax, source }: z.output<z.ZodObject<typeof editFields>>) {
  const { plan } = state.choices;
  if (edit && text === undefined) return { change: planChange(plan, edit, source ?? null) };
  if (!edit && text !== undefined) {
    const read = readForPlan(text, syntax);
    return { change: strategyChange(plan, read.text, source), read };
  }
  throw new LumenError("invalid", "bad-input", say`Give either an edit or the text of a whole strategy.`);
}

export const testOperations = {
  test: projectOperation({
    description:
      "Count and sample the plan in every source, judge its breadth, explain missed known papers and suggest measured edits. It needs no approval.",
    access: "anyone",
    effect: "search",
    input: {
      apply: z.number().int().min(1).optional().describe("First apply the suggestion with this number."),
      of: z.string().optional().describe("The test that showed that suggestion. Default: the latest."),
      restore: z.string().optional().describe("First go back to the plan of this test, by id or iteration."),
      advice: z.boolean().default(true).describe("False leaves out the pool and the suggestions, which is quicker."),
    },
    output: z.object({ ...testRunSchema.shape, applied: suggestionSchema.nullable(), box: boxSchema }),
    async run(project, { apply, of, restore, advice }) {
      if (apply !== undefined && restore !== undefined) {
        throw new LumenError("invalid", "bad-input", say`Either apply a suggestion or restore a plan, not both.`);
      }
      if (restore !== undefined) await restorePlan(project, restore);
      const applied = apply === undefined ? null : await applySuggestion(project, apply, { of });
      return { ...(await testPlan(project, { advice })), applied, box: await viewBox(project) };
    },
  }),

  autoRefine: projectOperation({
    description: `Test and apply the recommended edit, up to ${MOST_ITERATIONS} times, then ask the researcher. It never approves.`,
    access: "anyone",
    effect: "search",
    input: {},
    output: autoRefinementSchema.extend({ box: boxSchema }),
    run: async (project) => ({ ...(await refineAutomatically(project)), box: await viewBox(project) }),
  }),

  previewEdit: projectOperation({
    description: "Measure an edit of your own: new counts, known papers, titles and recall. The plan stays as it is.",
    access: "anyone",
    effect: "search",
    input: editFields,
    output: previewSchema.extend({ warnings: z.array(proseSchema) }),
    async run(project, input) {
      const { change, read } = changeOf(project, input);
      const preview = await previewChange(
        project,
        change,
        input.source === undefined ? null : plannedSource(project.state.choices.plan, input.source),
      );
      const misread = read?.diagnostics.filter(({ severity, effect }) => effect || severity === "warning") ?? [];
      return { ...preview, warnings: [...distinct(misread.map(({ message }) => message)), ...preview.warnings] };
    },
  }),

  applyEdit: projectOperation({
    description: "Make an edit that you have previewed. It makes a new plan version and voids any approval.",
    access: "anyone",
    effect: "write",
    input: { ...editFields, ...planEditFields },
    output: editedPlanSchema.extend({ diagnostics: z.array(diagnosticSchema) }),
    async run(project, input) {
      const reason = input.reason ?? (input.edit && describeEdit(input.edit));
      const { change, read } = changeOf(project, input);
      const changed = await editPlan(project, change, {
        reason,
        expectedVersion: input.expectedVersion,
        original: read?.original,
      });
      return { ...currentPlan(project), changed, diagnostics: read?.diagnostics ?? [] };
    },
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
      reason: proseSchema.nullable(),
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
