import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { actorSchema } from "../../journal/entry.ts";
import { suggestionSchema } from "../advice/suggestion.ts";
import { knownRecallSchema } from "../diagnosis/diagnosis.ts";
import { knownPapers } from "../plan/known-papers.ts";
import type { Project } from "../project/project.ts";
import { statusSchema } from "../search/receipt.ts";
import { analysisSchema } from "./broadness.ts";
import { type StoredTest, testRunSchema } from "./test-run.ts";

/** By id or iteration, else the latest. Undefined only when there has been none. */
export async function storedTest(project: Project, wanted?: string): Promise<StoredTest | undefined> {
  const { lastTest } = project.state;
  if (wanted === undefined) return lastTest ? (await project.entryAt(lastTest.seq, "tested")).event.test : undefined;
  const tests = (await project.entries({ types: ["tested"] })).map(({ event }) => event.test);
  const test = tests.find(({ id, iteration }) => id === wanted || String(iteration) === wanted);
  if (test) return test;
  throw new LumenError("not-found", "unknown-test", say`There is no test "${wanted}".`, {
    next: byDoor({ terminal: "`lumen tests` lists them.", screen: say`“Iterations” lists the tests.` }),
  });
}

/** Why a test no longer shows how things stand, or null if it does. */
export function whyOutOfDate({ state }: Project, { planHash, diagnosis }: StoredTest): Prose | null {
  if (planHash !== state.planHash) return say`The plan has changed since this test.`;
  const tested = new Set(diagnosis.knownPapers.map(({ id }) => id));
  const known = new Set(knownPapers(state).map(({ value }) => value));
  const isSame = tested.size === known.size && known.isSubsetOf(tested);
  return isSame ? null : say`The known papers have changed since this test.`;
}

export const testSummarySchema = z.object({
  ...testRunSchema.pick({ id: true, iteration: true, timestamp: true, planVersion: true, precisionEstimate: true })
    .shape,
  ...analysisSchema.pick({ broadness: true, totalRange: true, incomplete: true }).shape,
  strategy: z.string(),
  counts: z.record(z.string(), z.object({ status: statusSchema, hits: z.number().nullable() })),
  knownRecall: knownRecallSchema,
  /** The suggestion that made this plan version, if one did. */
  applied: suggestionSchema
    .pick({ type: true, description: true, origin: true })
    .extend({ by: actorSchema })
    .nullable(),
  outOfDate: z.boolean(),
});
export type TestSummary = z.infer<typeof testSummarySchema>;

/** Oldest first. */
export async function testHistory(project: Project): Promise<TestSummary[]> {
  const summaries: TestSummary[] = [];
  const applied = new Map<number, TestSummary["applied"]>();
  for (const { event, actor } of await project.entries({ types: ["tested", "suggestion-applied"] })) {
    if (event.type === "suggestion-applied") {
      const { type, description, origin } = event.suggestion;
      applied.set(event.planVersion, { type, description, origin, by: actor });
      continue;
    }
    const { id, iteration, timestamp, planVersion, precisionEstimate, plan, analysis, results, diagnosis } = event.test;
    const { broadness, totalRange, incomplete } = analysis;
    const counts = Object.entries(results).map(([source, each]) => [
      source,
      { status: each.status, hits: each.estimatedTotal },
    ]);
    summaries.push({
      ...{ id, iteration, timestamp, planVersion, precisionEstimate, broadness, totalRange, incomplete },
      strategy: plan.strategy,
      counts: Object.fromEntries(counts),
      knownRecall: diagnosis.knownRecall,
      applied: applied.get(planVersion) ?? null,
      outOfDate: whyOutOfDate(project, event.test) !== null,
    });
  }
  return summaries;
}
