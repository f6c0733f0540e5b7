import type { Diagnostic, Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { type Loss, lossDiagnostic, type Role } from "../loss.ts";
import type { Syntax } from "../syntaxes/syntax.ts";
import type { Query, Term } from "../tree.ts";
import { hasWildcard } from "../wildcards.ts";

/** Whether the platform would add other forms to the term, were it written without quotes. */
export const isExpandable = (term: Term, { style }: Syntax): boolean =>
  style.expandsBareWords?.(term.fields) === true && !hasWildcard(term.text) && !style.term(term.text).startsWith('"');

/** How the platform departs from the meaning of clauses that it accepts. */
export function caveatsOf(roles: ReadonlyMap<Query, readonly Role[]>, syntax: Syntax): Diagnostic[] {
  const { name, style } = syntax;
  const expansion: Loss = {
    code: "word-forms",
    message: say`${name} adds other forms of a word that has no quotes.`,
    effect: "broader",
    severity: "note",
  };
  const found: Diagnostic[] = style.remark
    ? [{ code: "platform-remark", severity: "note", message: style.remark }]
    : [];
  // A clause that became several, one for each field or spelling, gets each caveat once.
  const seen = { include: new Map<Span | undefined, string[]>(), exclude: new Map<Span | undefined, string[]>() };
  const add = (loss: Loss, role: Role, { span }: Query) => {
    const codes = seen[role].get(span) ?? [];
    if (codes.includes(loss.code)) return;
    seen[role].set(span, [...codes, loss.code]);
    found.push(lossDiagnostic(loss, role, span));
  };
  for (const [query, own] of roles) {
    const loss = style.caveat?.(query);
    if (loss) for (const role of own) add(loss, role, query);
    if (query.kind === "term" && !own.includes("exclude") && isExpandable(query, syntax))
      add(expansion, "include", query);
  }
  return found;
}

export function ceilingsPassed(lines: readonly string[], { name, style }: Syntax): Diagnostic[] {
  return (style.ceilings ?? []).flatMap(({ when, count, most, what }): Diagnostic[] => {
    const found = lines.reduce(
      (largest, line) => (when?.test(line) === false ? largest : Math.max(largest, line.match(count)?.length ?? 0)),
      0,
    );
    if (found <= most) return [];
    const message = say`${name} may refuse a search of more than ${most} ${what}, and this has ${formatCount(found)}.`;
    return [{ code: "platform-ceiling", severity: "warning", message }];
  });
}
