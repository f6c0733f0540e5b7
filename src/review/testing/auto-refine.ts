import { z } from "zod";
import { say } from "../../base/phrase.ts";
import { sentences } from "../../base/wording.ts";
import { applySuggestion } from "../advice/apply.ts";
import { type Suggestion, suggestionSchema } from "../advice/suggestion.ts";
import type { Project } from "../project/project.ts";
import { call, remedySchema } from "../remedies/remedy.ts";
import { testPlan } from "./test.ts";
import { type TestRun, testRunSchema } from "./test-run.ts";

export const MOST_ITERATIONS = 5;
/** Of all its edits together. Each may look cheap, but their losses add up. */
const LOWEST_RECALL = 0.9;

const STOPS = {
  settled: say`The search is in the advised range, and misses no known paper that an edit could find.`,
  "no-suggestion": say`There is no further edit to suggest.`,
  "recall-unknown": say`The next edit narrows the search at an unknown cost in relevant papers, so it is left to you.`,
  "recall-cost": say`With the next edit, more than an estimated ${Math.round((1 - LOWEST_RECALL) * 100)}% of the relevant papers would be lost, so it is left to you.`,
  incomplete: say`A source failed, so an edit could not be measured in full.`,
  "iteration-limit": say`It has made ${MOST_ITERATIONS} edits.`,
};
type Stop = keyof typeof STOPS;

export const autoRefinementSchema = z.object({
  /** In order, each with its measured effect. */
  applied: z.array(suggestionSchema),
  stopped: z.enum(["settled", "no-suggestion", "recall-unknown", "recall-cost", "incomplete", "iteration-limit"]),
  /** Approve, go on or abort. */
  question: remedySchema.shape.question,
  /** Of the plan as it now stands. */
  test: testRunSchema,
});

function nextStep(
  { analysis, refinementSuggestions: suggestions }: TestRun,
  applied: readonly Suggestion[],
): Suggestion | Stop {
  if (analysis.incomplete) return "incomplete";
  if (suggestions.length === 0) return analysis.broadness === "APPROPRIATE" ? "settled" : "no-suggestion";
  if (applied.length === MOST_ITERATIONS) return "iteration-limit";
  const kept = applied.reduce((share, { effect }) => share * (effect.recall?.estimate ?? 0), 1);
  const affordable = suggestions.find(({ effect }) => kept * (effect.recall?.estimate ?? 0) >= LOWEST_RECALL);
  return affordable ?? (suggestions.some(({ effect }) => effect.recall) ? "recall-cost" : "recall-unknown");
}

/** Tests, applies the recommended edit and tests again, then hands the decision back. It never approves. */
export async function refineAutomatically(project: Project): Promise<z.infer<typeof autoRefinementSchema>> {
  let test = await testPlan(project);
  const start = test.id;
  const applied: Suggestion[] = [];
  let step = nextStep(test, applied);
  while (typeof step !== "string") {
    project.context.signal?.throwIfAborted();
    project.context.notify({
      type: "progress",
      message: step.description,
      done: applied.length,
      total: MOST_ITERATIONS,
    });
    applied.push(await applySuggestion(project, step.number, { of: test.id, automatic: true }));
    test = await testPlan(project);
    step = nextStep(test, applied);
  }
  const isAdvised = (test.analysis.broadness ?? "APPROPRIATE") === "APPROPRIATE";
  const answers = [
    call(say`Approve this plan`, "approve", {}, isAdvised ? null : "reason"),
    step.startsWith("recall-")
      ? call(say`Go on: judge a sample first`, "nextToJudge")
      : call(say`Go on refining`, "autoRefine"),
    call(say`Abort, and go back to the plan from before`, "test", { restore: start }),
  ];
  return {
    applied,
    stopped: step,
    question: { text: sentences(STOPS[step], say`Approve, go on, or abort?`), answers },
    test,
  };
}
