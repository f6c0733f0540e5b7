import type { Diagnostic } from "../../base/diagnostic.ts";
import { LumenError } from "../../base/errors.ts";
import { english, say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { Abilities } from "../abilities.ts";
import { MAX_ADDED_CLAUSES } from "../limits.ts";
import { lossDiagnostic, opposite, type Role } from "../loss.ts";
import { childrenOf, hasPositions, type LineReference, type Not, type Query } from "../tree.ts";
import { adaptHeading, isCheckTag } from "./headings.ts";
import { adaptDate, adaptLimit } from "./limits.ts";
import { type Adapter, combine, drop, isQuery, type Outcome } from "./outcome.ts";
import { adaptText } from "./text.ts";

const isFilter = (query: Query) =>
  query.kind === "limit" || query.kind === "date" || (query.kind === "heading" && isCheckTag(query));

/** The filters that stand in an OR beside clauses about the subject, in trees whose references are resolved. */
function alternativesIn(roots: Iterable<Query>): Set<Query> {
  const subjects = new Map<Query, boolean>();
  const alternatives = new Set<Query>();
  const mark = (query: Query) => {
    if (alternatives.has(query)) return;
    alternatives.add(query);
    if (query.kind === "or" || !subjects.get(query)) for (const child of childrenOf(query)) mark(child);
  };
  const hasSubject = (query: Query): boolean => {
    const known = subjects.get(query);
    if (known !== undefined) return known;
    const children = childrenOf(query);
    const found = children.length === 0 ? !isFilter(query) : children.filter(hasSubject).length > 0;
    if (children.length > 0 || !found) subjects.set(query, found);
    if (found && query.kind === "or") for (const child of children) if (child.kind !== "term") mark(child);
    return found;
  };
  for (const root of roots) hasSubject(root);
  return alternatives;
}

/** Rewrites clauses for one platform, and gathers what that costs. */
export class ClauseAdapter {
  readonly diagnostics: Diagnostic[] = [];
  /** Counts every loss, also one that is reported already. */
  lossCount = 0;
  readonly #adapters: Record<Role, Adapter>;
  readonly #alternatives: Set<Query>;
  readonly #cite: (reference: LineReference, role: Role) => Outcome;

  constructor(
    abilities: Abilities,
    resolved: Iterable<Query>,
    cite: (reference: LineReference, role: Role) => Outcome,
  ) {
    const seen = new Set<string>();
    let added = 0;
    const adapterFor = (role: Role): Adapter => ({
      abilities,
      role,
      spend(clauses) {
        added += clauses;
        if (added <= MAX_ADDED_CLAUSES) return;
        const message = say`Written for ${abilities.name}, this grows by over ${formatCount(MAX_ADDED_CLAUSES)} clauses.`;
        throw new LumenError("too-large", "strategy-too-large", message);
      },
      report: ({ span }, loss) => {
        this.lossCount++;
        const key = `${span?.from} ${span?.to} ${role} ${loss.effect} ${english(loss.message)}`;
        if (!seen.has(key)) this.diagnostics.push(lossDiagnostic(loss, role, span));
        seen.add(key);
      },
    });
    this.#adapters = { include: adapterFor("include"), exclude: adapterFor("exclude") };
    this.#alternatives = alternativesIn(resolved);
    this.#cite = cite;
  }

  adapt(query: Query, role: Role): Outcome {
    const adapter = this.#adapters[role];
    switch (query.kind) {
      case "term":
      case "near":
        return adaptText(query, adapter);
      case "heading":
        return adaptHeading(query, this.#alternatives.has(query), adapter);
      case "limit":
        return adaptLimit(query, this.#alternatives.has(query), adapter);
      case "date":
        return adaptDate(query, adapter);
      case "line":
        return this.#cite(query, role);
      case "not":
        return this.#adaptNot(query, adapter);
      default: {
        if (hasPositions(query)) return adaptText(query, adapter);
        const outcomes = query.operands.map((operand) => this.adapt(operand, role));
        return this.#reportSwallowed(combine(query.kind, outcomes, query), query, outcomes, adapter);
      }
    }
  }

  #adaptNot(query: Not, adapter: Adapter): Outcome {
    const { abilities, role } = adapter;
    if (!abilities.not) {
      const left = drop(
        role === "include" ? query.exclude : query,
        "not-dropped",
        say`${abilities.name} has no NOT`,
        adapter,
      );
      return role === "include" ? this.adapt(query.include, role) : left;
    }
    const [include, exclude] = [this.adapt(query.include, role), this.adapt(query.exclude, opposite(role))];
    if (exclude === "nothing") return include;
    if (isQuery(include) && isQuery(exclude)) return { ...query, include, exclude };
    const result = include === "everything" && exclude !== "everything" ? include : "nothing";
    return this.#reportSwallowed(result, query, [include, exclude], adapter);
  }

  /** A clause that was left out can take with it others that could have been written. */
  #reportSwallowed(result: Outcome, query: Query, outcomes: readonly Outcome[], adapter: Adapter): Outcome {
    if (isQuery(result)) return result;
    for (const [index, child] of childrenOf(query).entries()) {
      if (!isQuery(outcomes[index] ?? "nothing")) continue;
      drop(child, "clause-dropped", say`It is joined to a clause that cannot be searched`, adapter);
    }
    return result;
  }
}

/** The error that a limit throws, as a diagnostic. Anything else is thrown on. */
export function refusal(error: unknown): Diagnostic {
  if (error instanceof LumenError) return { code: error.code, severity: "error", message: error.prose.message };
  throw error;
}

export const nothingLeft = ({ name }: Abilities, { span }: Query): Diagnostic => ({
  code: "nothing-searchable",
  severity: "error",
  message: say`Nothing is left that ${name} can search.`,
  ...(span && { span }),
});
