import { type Prose, say } from "../../base/phrase.ts";
import type { SyntaxId } from "../../query/syntaxes/registry.ts";
import { draftStrategy } from "../draft/draft-strategy.ts";
import { readForPlan, strategyText } from "../plan/edit-plan.ts";
import { DEFAULT_BUDGET, type Limits, type Plan } from "../plan/plan.ts";
import { planAssumptions } from "../plan/plan-assumptions.ts";
import { plannedSearches } from "../plan/planned-searches.ts";
import { DEFAULT_SOURCES, sourceNamed } from "../plan/source-kinds.ts";
import type { Range } from "../testing/broadness.ts";
import type { Context } from "./context.ts";
import { Project } from "./project.ts";

export interface ProjectStart {
  project: string;
  question: string;
  sources?: string[];
  limits?: Limits;
  advisedRange?: Range;
  /** The researcher's own strategy, in place of a draft. */
  strategy?: string;
  syntax?: SyntaxId;
  /** The words to draft from, when clarification has settled some of the question. */
  topic?: string;
  assumptions?: Prose[];
  key?: string;
}

function firstStrategy({ strategy, syntax, topic, question }: ProjectStart) {
  if (strategy !== undefined)
    return { ...readForPlan(strategy, syntax), assumptions: [], reason: say`Given by the researcher.` };
  const draft = draftStrategy(topic ?? question);
  const reason = say`Drafted from the question by rule, with no model.`;
  return {
    text: strategyText(draft.strategy),
    diagnostics: [],
    original: undefined,
    assumptions: draft.assumptions,
    reason,
  };
}

/** Sends nothing to any source. */
export async function startProject(context: Context, start: ProjectStart) {
  const { text, diagnostics, original, assumptions, reason } = firstStrategy(start);
  const sources = start.sources?.length ? [...new Set(start.sources.map(sourceNamed))] : DEFAULT_SOURCES;
  const plan: Plan = { strategy: text, sources, overrides: {}, limits: start.limits ?? {}, budget: DEFAULT_BUDGET };
  // Refuses an unknown source before anything is written.
  const names = (await plannedSearches(context, plan)).map(({ info }) => info.name);
  const choices = {
    question: start.question,
    stage: "scoping" as const,
    assumptions: [...planAssumptions(plan, names), ...assumptions, ...(start.assumptions ?? [])],
    openQuestions: [],
    due: null,
    advisedRange: start.advisedRange ?? null,
    plan,
  };
  return {
    project: await Project.create(context, start.project, { choices, reason, original }, start.key),
    diagnostics,
  };
}
