import { LumenError } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import { sentences } from "../../base/wording.ts";
import { printQuery } from "../../query/write.ts";
import type { Probe } from "../diagnosis/probe.ts";
import { type Requirement, shortened } from "../diagnosis/requirements.ts";
import { type Limits, limitClauses, type Plan } from "../plan/plan.ts";
import { planChange } from "./edits.ts";
import type { Candidate, QueryEdit, SuggestionType } from "./suggestion.ts";
import { Trial } from "./trial.ts";

/** A clause must stay short enough for a librarian to read and defend. */
export const MOST_TERMS = 40;

export interface Tried {
  candidate: Candidate;
  trial: Trial;
}

export function describeEdit(edit: QueryEdit): Prose {
  if (edit.kind === "require") return say`Also require ${shortened(edit.clause)}`;
  if (edit.kind === "exclude") return say`Exclude ${shortened(edit.clause)}`;
  if (edit.kind === "set-limits") {
    const limits = limitClauses(edit.limits).map(printQuery).join(" AND ");
    return limits ? say`Set the limits to ${limits}` : say`Take the limits away`;
  }
  const place =
    edit.target === undefined ? say`line ${edit.line}` : say`${shortened(edit.target)} in line ${edit.line}`;
  if (edit.kind === "remove") return say`Remove ${place}`;
  const clause = shortened(edit.clause);
  if (edit.kind === "replace") return say`Replace ${place} with ${clause}`;
  return edit.target === undefined ? say`Add ${clause} to ${place}` : say`Add ${clause} as an alternative to ${place}`;
}

/** A rule's edit of the strategy that this source gets. */
export function propose(
  plan: Plan,
  probe: Probe,
  type: SuggestionType,
  edit: QueryEdit,
  rationale: Prose,
  description = describeEdit(edit),
): Candidate {
  const source = edit.kind !== "set-limits" && probe.id in plan.overrides ? probe.id : null;
  return { type, edit, source, description, rationale, origin: "rule" };
}

/** For words that are no form of a block's terms, and so must not be passed off as its synonyms. */
export const asGuess = (candidate: Candidate): Candidate => ({
  ...candidate,
  description: say`${candidate.description}, if it belongs there`,
  rationale: sentences(
    candidate.rationale,
    say`This is a guess from the wording, not a known synonym: add it only if it names the same concept.`,
  ),
});

/** Leaves out a candidate that cannot be applied, or that changes nothing. */
export function tryOut(plan: Plan, candidate: Candidate): Tried[] {
  try {
    const trial = new Trial(plan, planChange(plan, candidate.edit, candidate.source), candidate.source);
    return trial.canGain || trial.canLose ? [{ candidate, trial }] : [];
  } catch (error) {
    if (error instanceof LumenError) return [];
    throw error;
  }
}

export const placeOf = ({ line, written, isWholeLine }: Requirement & { line: number }) =>
  isWholeLine ? { line } : { line, target: printQuery(written) };

const LIMIT_FIELDS: Partial<Record<string, string>> = { language: "languages", type: "types", site: "sites" };

export function removalOf(requirement: Requirement, limits: Limits): QueryEdit {
  const { line, query } = requirement;
  if (line !== null) return { kind: "remove", ...placeOf({ ...requirement, line }) };
  const first = query.kind === "or" ? query.operands[0] : query;
  const removed = first?.kind === "limit" ? [LIMIT_FIELDS[first.name]] : ["from", "to"];
  const rest: Limits = Object.fromEntries(Object.entries(limits).filter(([name]) => !removed.includes(name)));
  return { kind: "set-limits", limits: limitClauses(rest).length > 0 ? rest : {} };
}
