import type { Diagnostic, Span } from "../base/diagnostic.ts";
import { type Prose, say } from "../base/phrase.ts";
import type { Strategy } from "./strategy.ts";
import { childrenOf, type Query } from "./tree.ts";

/** A way in which a clause fails to say what was written. `effect` is what happens to the clause itself. */
export interface Loss {
  readonly code: string;
  readonly message: Prose;
  /** Left out where the platform's behaviour is only in doubt. */
  readonly effect?: "broader" | "narrower" | "dropped";
  /** A note is for a difference that seldom moves a result. */
  readonly severity?: "warning" | "note";
}

/** Whether a clause adds records to the search, or stands under NOT and takes them away. */
export type Role = "include" | "exclude";

export const opposite = (role: Role): Role => (role === "include" ? "exclude" : "include");

const REVERSED = { broader: "narrower", narrower: "broader", dropped: "dropped" } as const;

const underNot = (message: Prose, effect: Loss["effect"]): Prose =>
  effect === "broader"
    ? say`${message} Under NOT, that makes the search broader.`
    : say`${message} Under NOT, that makes the search narrower.`;

/** The loss as it bears on the whole search. */
export function lossDiagnostic(loss: Loss, role: Role, span: Span | undefined): Diagnostic {
  const { code, severity = "warning" } = loss;
  const effect = role === "include" ? loss.effect : loss.effect && REVERSED[loss.effect];
  const message = effect === loss.effect ? loss.message : underNot(loss.message, effect);
  const diagnostic: Diagnostic = { code, severity, message };
  if (span) diagnostic.span = span;
  if (effect) diagnostic.effect = effect;
  return diagnostic;
}

const merged = (known: readonly Role[] | undefined, more: readonly Role[]): readonly Role[] =>
  !known || (known.length === 1 && known[0] === more[0]) ? more : ["include", "exclude"];

/** The roles of every node, followed through line references. A line that nothing uses counts as included. */
export function rolesOf({ lines }: Strategy): Map<Query, readonly Role[]> {
  const roles = new Map<Query, readonly Role[]>();
  const ofLine = new Map<number, readonly Role[]>();
  const visit = (query: Query, own: readonly Role[]) => {
    const known = roles.get(query);
    roles.set(query, merged(known, own));
    if (query.kind === "line") ofLine.set(query.number, merged(ofLine.get(query.number), own));
    if (query.kind === "not") {
      visit(query.include, own);
      visit(query.exclude, own.length > 1 ? own : own.map(opposite));
    } else for (const child of childrenOf(query)) visit(child, own);
  };
  for (const { number, query } of lines.toReversed()) visit(query, ofLine.get(number) ?? ["include"]);
  return roles;
}
