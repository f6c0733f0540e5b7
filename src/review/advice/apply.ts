import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { counted } from "../../base/wording.ts";
import { warningsOf } from "../diagnosis/probe.ts";
import { editPlan } from "../plan/edit-plan.ts";
import type { Plan } from "../plan/plan.ts";
import type { Project } from "../project/project.ts";
import { storedTest, whyOutOfDate } from "../testing/test-history.ts";
import { baselinesOf, plannedProbes, uncheckable, withProbes } from "./baselines.ts";
import { planChange } from "./edits.ts";
import { currentEvidence } from "./evidence.ts";
import { judgedPapers } from "./learner.ts";
import { measure, showGains } from "./measure.ts";
import type { Preview, Suggestion } from "./suggestion.ts";
import { Trial } from "./trial.ts";

const TEST_AGAIN = byDoor({
  terminal: "Run `lumen test` for suggestions that fit.",
  screen: say`Test the plan again for suggestions that fit.`,
});

/** Applies a suggestion exactly as a test showed it, provided that what it was measured on still holds. */
export async function applySuggestion(
  project: Project,
  number: number,
  { of, automatic = false }: { of?: string; automatic?: boolean } = {},
): Promise<Suggestion> {
  const test = await storedTest(project, of);
  if (!test)
    throw new LumenError("invalid", "not-tested", say`The plan has not been tested yet.`, { next: TEST_AGAIN });
  const stale = (why: Prose) =>
    new LumenError("conflict", "stale-suggestion", say`${why} Nothing was applied.`, { next: TEST_AGAIN });
  const reason = whyOutOfDate(project, test);
  if (reason) throw stale(reason);
  const suggestion = test.refinementSuggestions.find((each) => each.number === number);
  if (!suggestion) {
    const message = say`Test ${test.iteration} made ${counted(test.refinementSuggestions.length, "suggestion")}, so there is no number ${number}.`;
    throw new LumenError("invalid", "unknown-suggestion", message, { next: TEST_AGAIN });
  }
  const { plan } = project.state.choices;
  const change = planChange(plan, suggestion.edit, suggestion.source);
  const trial = new Trial(plan, change, suggestion.source);
  const relevant = await judgedPapers(project, (_, verdict) => verdict === true);
  if (relevant.some(({ record }) => trial.harms(record)))
    throw stale(say`It would lose a paper that has since been judged relevant.`);

  const reasons = {
    model: say`${suggestion.description}. Suggested by the model in test ${test.iteration}.`,
    rule: say`${suggestion.description}. Suggested by a rule in test ${test.iteration}.`,
  };
  await editPlan(project, change, { reason: reasons[suggestion.origin] });
  const { planVersion } = project.state;
  await project.append([{ type: "suggestion-applied", test: test.id, suggestion, planVersion, automatic }]);
  return suggestion;
}

/** Makes an earlier test's plan the current one, as a new version. */
export async function restorePlan(project: Project, id: string): Promise<void> {
  const test = await storedTest(project, id);
  if (test) await editPlan(project, test.plan, { reason: say`Back to the plan of test ${test.iteration}.` });
}

/** Measures a change as a suggestion is measured, and leaves the plan as it is. */
export async function previewChange(
  project: Project,
  change: Partial<Plan>,
  source: string | null,
): Promise<Preview & { warnings: Prose[] }> {
  const trial = new Trial(project.state.choices.plan, change, source);
  return withProbes(project, await plannedProbes(project), async (probes) => {
    const baselines = await baselinesOf(project, probes);
    const evidence = trial.canLose ? await currentEvidence(project, probes, async () => baselines) : undefined;
    const preview = await measure(project, baselines, evidence, trial);
    await showGains(baselines, trial, preview.effect);
    const unchecked = trial.canLose ? uncheckable(baselines) : [];
    const blind = unchecked.map((id) => say`No source could look up the known paper ${id}, so the edit may lose it.`);
    return { ...preview, warnings: [...warningsOf(probes), ...blind] };
  });
}
