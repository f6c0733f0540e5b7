import type { Diagnostic } from "../../base/diagnostic.ts";
import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { listed, listOf } from "../../base/wording.ts";
import type { Strategy } from "../../query/strategy.ts";
import type { SyntaxId } from "../../query/syntaxes/registry.ts";
import { writeStrategy } from "../../query/write.ts";
import { type Edit, edit } from "../project/edit.ts";
import type { Project } from "../project/project.ts";
import type { Plan } from "./plan.ts";
import { assumptionsAfter } from "./plan-assumptions.ts";
import { plannedSearches, strategyOf } from "./planned-searches.ts";
import { sourceNamed } from "./source-kinds.ts";

export interface PlanEditOptions {
  reason?: Prose;
  /** The version that the caller edited. If the plan has moved on, the edit is refused. */
  expectedVersion?: number;
  original?: Edit["original"];
}

const PART_NAMES: Record<string, Prose> = {
  strategy: say`strategy`,
  sources: say`sources`,
  overrides: say`overrides`,
  limits: say`limits`,
  budget: say`budget`,
};

/** A strategy as a plan stores it. */
export function strategyText(strategy: Strategy): string {
  const { text, diagnostics } = writeStrategy(strategy, "lumen");
  if (text === null)
    throw new LumenError("invalid", "bad-strategy", say`The strategy cannot be stored.`, { diagnostics });
  return text;
}

/** Makes a new plan version, which voids any approval. False when the plan is the same as before. */
export async function editPlan(
  project: Project,
  changes: Partial<Plan>,
  options: PlanEditOptions = {},
): Promise<boolean> {
  const { reason = "", expectedVersion = project.state.planVersion, original } = options;
  const before = project.state.choices.plan;
  const plan = { ...before, ...changes };
  plan.sources = [...new Set(plan.sources.map(sourceNamed))];
  plan.overrides = Object.fromEntries(
    Object.entries(plan.overrides).filter(([source]) => plan.sources.includes(source)),
  );
  // Refuses an unknown source before anything is written.
  const names = (await plannedSearches(project.context, plan)).map(({ info }) => info.name);
  const summary = say`Changed the ${listed(Object.keys(changes).map((part) => PART_NAMES[part] ?? part))}`;
  return edit(project, ({ planVersion, choices }) => {
    if (planVersion !== expectedVersion) {
      throw new LumenError(
        "conflict",
        "stale-plan",
        say`The plan is at version ${planVersion}, not ${expectedVersion}.`,
        {
          next: say`Someone else has changed it. Look at the new version, then repeat your edit.`,
        },
      );
    }
    return {
      summary,
      reason,
      original,
      patch: { set: { plan, assumptions: assumptionsAfter(choices.assumptions, before, plan, names) } },
    };
  });
}

export interface ReadText {
  text: string;
  syntax: SyntaxId;
  diagnostics: Diagnostic[];
  original: Edit["original"];
}

/** Reads a strategy in any syntax and gives it in Lumen's. */
export function readForPlan(given: string, wanted: SyntaxId | undefined): ReadText {
  const { strategy, syntax, diagnostics } = strategyOf(given, wanted);
  const uncombined = diagnostics.filter(({ code }) => code === "no-final-line");
  if (uncombined.length > 0) {
    throw new LumenError("invalid", "no-final-line", say`The strategy has several lines, and none combines them.`, {
      next: say`Add a last line that does, such as #1 AND #2.`,
      diagnostics: uncombined,
    });
  }
  return {
    text: strategyText(strategy),
    syntax,
    diagnostics,
    original: syntax === "lumen" ? undefined : { syntax, text: given },
  };
}

/** The id of one of the plan's sources, from that or its name. */
export function plannedSource(plan: Plan, name: string): string {
  const source = sourceNamed(name);
  if (plan.sources.includes(source)) return source;
  throw new LumenError("invalid", "source-not-planned", say`The plan does not search "${name}".`, {
    next: byDoor({
      terminal: `Its sources are ${listOf(plan.sources)}; \`lumen plan --source\` changes them.`,
      screen: say`Its sources are ${listed(plan.sources)}; change them under “Sources and limits”.`,
    }),
  });
}

/** The change that sets the strategy for all sources, or for one. Null takes that source's own strategy away. */
export function strategyChange(plan: Plan, text: string | null, named: string | undefined): Partial<Plan> {
  if (named === undefined) {
    if (text === null) throw new LumenError("invalid", "empty-strategy", say`A plan needs a strategy.`);
    return { strategy: text };
  }
  const source = plannedSource(plan, named);
  const { [source]: _replaced, ...others } = plan.overrides;
  return { overrides: text === null ? others : { ...others, [source]: text } };
}
