import { byDoor, english, isPhrase, type Prose, say } from "../../base/phrase.ts";
import { listed, listOf } from "../../base/wording.ts";
import type { Plan } from "./plan.ts";
import { DEFAULT_SOURCES } from "./source-kinds.ts";

function sourcesAssumption({ sources }: Plan, names: readonly string[]): Prose {
  if (sources.join() === DEFAULT_SOURCES.join())
    return say`Sources: PubMed, Europe PMC, OpenAlex and arXiv, because they need no key and together span biomedicine, preprints and every other field.`;
  const chosen = byDoor({ terminal: listOf(sources), screen: listed(names) });
  return sources.length === 1
    ? say`Sources: ${chosen}, because you chose it.`
    : say`Sources: ${chosen}, because you chose them.`;
}

function datesAssumption({ limits: { from, to, reason } }: Plan): Prose {
  const since = from && (to ? say`Published from ${from} up to ${to}` : say`Published from ${from}`);
  const range = since || (to && say`Published up to ${to}`);
  if (!range) return say`No date limit is added: none was asked for, and a limit loses studies.`;
  return reason ? say`${range}: ${reason.replace(/\.$/, "")}.` : say`${range}.`;
}

/** The defaults that a plan rests on, with their reasons. The web app shows `names` in place of the sources' ids. */
export const planAssumptions = (plan: Plan, names: readonly string[] = plan.sources): Prose[] => [
  sourcesAssumption(plan, names),
  datesAssumption(plan),
];

export const isAboutDraft = (assumption: Prose): boolean => english(assumption).startsWith("The first draft");

/** Keeps Lumen's own assumptions true after a change of plan. Those that the researcher reworded are left alone. */
export function assumptionsAfter(
  assumptions: readonly Prose[],
  before: Plan,
  after: Plan,
  names?: readonly string[],
): Prose[] {
  const [old, fresh] = [planAssumptions(before).map(english), planAssumptions(after, names)];
  const isOutdated = (each: Prose) => after.strategy !== before.strategy && isPhrase(each) && isAboutDraft(each);
  const standing = assumptions.filter((each) => !isOutdated(each));
  const updated = standing.map((each) => fresh[old.indexOf(english(each))] ?? each);
  return asStored(updated, assumptions);
}

/** Each assumption in the form in which it is stored, if it is: one that is only sent back stays as it was. */
export function asStored(assumptions: readonly Prose[], stored: readonly Prose[]): Prose[] {
  const byEnglish = new Map(stored.map((each) => [english(each), each]));
  return assumptions.map((each) => byEnglish.get(english(each)) ?? each);
}
