import type { Diagnostic } from "../base/diagnostic.ts";
import { english, type Prose, say } from "../base/phrase.ts";
import { spellings } from "../query/adapting/spellings.ts";
import { type Loss, lossDiagnostic, rolesOf } from "../query/loss.ts";
import { allOf, type DateRange, mapChildren, type Query } from "../query/tree.ts";
import { hasWildcard } from "../query/wildcards.ts";
import { stem } from "../relevance/terms.ts";
import { firstDayOf, lastDayOf } from "./date-slices.ts";
import type { RenderedQuery } from "./source.ts";

/** A user's text as one phrase. No service has an escape that can be relied on, and none indexes these characters. */
export const quoted = (text: string): string => `"${text.replace(/["“”\\|~\s\p{Cc}]+/gu, " ").trim()}"`;

/** One word with its wildcards, for a service that reads none inside quotation marks. */
export const bareWord = (text: string): string => text.replace(/[^\p{L}\p{N}\p{M}*?]/gu, "").toLowerCase();

/** For a source whose abilities have no proximity, so that none is left to print. */
export const NO_PROXIMITY = { operator: () => "AND" };

export const unsearchable = (diagnostics: Diagnostic[]): RenderedQuery => ({
  text: null,
  filters: [],
  diagnostics,
  link: null,
});

export const linkTo = (page: string, parameters: Record<string, string>): string =>
  `${page}?${new URLSearchParams(parameters)}`;

/** Filters written as "name=value", which travel as parameters. */
export const parametersOf = ({ filters }: RenderedQuery): Record<string, string> =>
  Object.fromEntries(filters.map((filter) => filter.split("=")));

/** For a ranked search, which has no receipt of losses: the limits that were not applied. */
export const changesIn = ({ diagnostics }: RenderedQuery): Prose[] =>
  diagnostics.filter(({ effect }) => effect === "dropped").map(({ message }) => message);

/** A diagnostic for each way in which the source itself treats a clause differently, given at its first clause. */
export function quirksIn(query: Query, lossOf: (clause: Query) => Loss | undefined): Diagnostic[] {
  const found = new Map<string, Diagnostic>();
  for (const [clause, roles] of rolesOf({ lines: [{ number: 1, query }] })) {
    const loss = lossOf(clause);
    for (const diagnostic of loss ? roles.map((role) => lossDiagnostic(loss, role, clause.span)) : []) {
      const key = english(diagnostic.message);
      if (!found.has(key)) found.set(key, diagnostic);
    }
  }
  return [...found.values()];
}

/** For a source that takes limits only beside its query: lifts out the `wanted` clauses that every hit must meet. */
export function liftLimits(query: Query, wanted: (clause: Query) => boolean): { rest?: Query; limits: Query[] } {
  if (wanted(query)) return { limits: [query] };
  if (query.kind === "not") {
    const { rest, limits } = liftLimits(query.include, wanted);
    return rest ? { rest: { ...query, include: rest }, limits } : { rest: query, limits: [] };
  }
  if (query.kind !== "and") return { rest: query, limits: [] };
  const parts = query.operands.map((operand) => liftLimits(operand, wanted));
  const rests = parts.flatMap(({ rest }) => rest ?? []);
  return { rest: rests.length > 0 ? allOf(rests) : undefined, limits: parts.flatMap(({ limits }) => limits) };
}

export const needsWords = (name: string): Diagnostic => ({
  code: "nothing-searchable",
  severity: "error",
  message: say`${name} cannot search by limits alone. Add a word.`,
});

/** The first and last day that all the ranges among `clauses` share. */
export function daysOf(clauses: readonly Query[]): { from?: string; to?: string } {
  const ranges = clauses.filter((clause): clause is DateRange => clause.kind === "date");
  return {
    from: ranges
      .flatMap(({ from }) => (from ? firstDayOf(from) : []))
      .sort()
      .at(-1),
    to: ranges.flatMap(({ to }) => (to ? lastDayOf(to) : [])).sort()[0],
  };
}

/** A stemmed index holds "randomized" as "random", which "randomiz*" misses. This adds a word for each such stem. */
export function withStemmedForms(query: Query): Query {
  if (query.kind !== "term") return mapChildren(query, withStemmedForms);
  if (!/^[a-z]+\*$/i.test(query.text)) return query;
  const prefix = query.text.slice(0, -1).toLowerCase();
  const forms = spellings(`${prefix}*`).toReversed();
  const missed = new Map(forms.filter((form) => !stem(form).startsWith(prefix)).map((form) => [stem(form), form]));
  const words = [...missed.values()].map((text) => ({ ...query, text }));
  return words.length > 0 ? { kind: "or", operands: [query, ...words] } : query;
}

/** How a source with a stemmed index treats a term. */
export function stemmingLoss(name: string, clause: Query): Loss | undefined {
  if (clause.kind !== "term") return undefined;
  if (!hasWildcard(clause.text)) {
    return {
      code: "stemmed",
      message: say`${name} also matches other forms of each word.`,
      effect: "broader",
      severity: "note",
    };
  }
  const message = say`${name} matches a wildcard against stems, so it may miss some forms. The likeliest were added.`;
  return { code: "wildcard-on-stems", message, effect: "narrower" };
}
