import { listOf } from "../../base/wording.ts";
import type { Plan } from "./plan.ts";
import { DEFAULT_SOURCES } from "./source-kinds.ts";

function sourcesAssumption({ sources }: Plan): string {
  return sources.join() === DEFAULT_SOURCES.join()
    ? "Sources: PubMed, Europe PMC, OpenAlex and arXiv, because they need no key and together span biomedicine, preprints and every other field."
    : `Sources: ${listOf(sources)}, because you chose ${sources.length === 1 ? "it" : "them"}.`;
}

function datesAssumption({ limits: { from, to, reason } }: Plan): string {
  if (!from && !to) return "No date limit is added: none was asked for, and a limit loses studies.";
  const range = [from && `from ${from}`, to && `up to ${to}`].filter(Boolean).join(" ");
  return `Published ${range}${reason ? `: ${reason.replace(/\.$/, "")}` : ""}.`;
}

/** The defaults that a plan rests on, with their reasons. */
export const planAssumptions = (plan: Plan): string[] => [sourcesAssumption(plan), datesAssumption(plan)];

/** Keeps Lumen's own assumptions true after a change of plan. Those that the researcher reworded are left alone. */
export function assumptionsAfter(assumptions: readonly string[], before: Plan, after: Plan): string[] {
  const [old, fresh] = [planAssumptions(before), planAssumptions(after)];
  return assumptions.map((each) => fresh[old.indexOf(each)] ?? each);
}
