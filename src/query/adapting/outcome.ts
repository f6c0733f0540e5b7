import { type Prose, say } from "../../base/phrase.ts";
import type { Abilities } from "../abilities.ts";
import type { Loss, Role } from "../loss.ts";
import { flatOperands } from "../shape.ts";
import type { Query } from "../tree.ts";

/** A clause that cannot be written at all is taken to match everything, or under NOT nothing. */
export type Outcome = Query | "everything" | "nothing";

export const isQuery = (outcome: Outcome): outcome is Query => typeof outcome !== "string";

/** Adapts for one role: an included clause may only grow, and an excluded one only shrink. */
export interface Adapter {
  readonly abilities: Abilities;
  readonly role: Role;
  /** Counts clauses that the rewriting adds, and throws past the limit. */
  spend(clauses: number): void;
  report(clause: Query, loss: Loss): void;
}

/** Gives up on a clause in the way that loses no record. `reason` is a sentence without its full stop. */
export function drop(clause: Query, code: string, reason: Prose, adapter: Adapter): Outcome {
  const isIncluded = adapter.role === "include";
  const message = isIncluded
    ? say`${reason}, so this is left out and more records may be found.`
    : say`${reason}, so this excludes nothing and more records may be found.`;
  adapter.report(clause, { code, message, effect: "dropped" });
  return isIncluded ? "everything" : "nothing";
}

export function combine(kind: "and" | "or", outcomes: readonly Outcome[], { span }: Query): Outcome {
  if (outcomes.length === 1 && outcomes[0]) return outcomes[0];
  const [absorbing, neutral] =
    kind === "and" ? (["nothing", "everything"] as const) : (["everything", "nothing"] as const);
  if (outcomes.includes(absorbing)) return absorbing;
  // Lines that lost their limits can come to be one and the same.
  const cited = new Set<number>();
  const isNew = (operand: Query) =>
    operand.kind !== "line" || (!cited.has(operand.number) && cited.add(operand.number));
  const operands = flatOperands(kind, outcomes.filter(isQuery)).filter(isNew);
  return operands.length > 1 ? { kind, operands, span } : (operands[0] ?? neutral);
}
