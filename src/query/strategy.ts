import type { Span } from "../base/diagnostic.ts";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { formatCount } from "../base/wording.ts";
import { childrenOf, mapChildren, type Query } from "./tree.ts";

export interface StrategyLine {
  readonly number: number;
  readonly query: Query;
  /** The researcher's name for the line, such as its concept. */
  readonly label?: string;
  readonly span?: Span;
}

/** Numbered lines, at least one, each referring only to lines before it. The last line is the search. */
export interface Strategy {
  readonly lines: readonly StrategyLine[];
}

/** Lines that cite each other twice double in size each time, so expansion has a limit. */
export const MAX_EXPANDED_NODES = 200_000;

/** Each line's query with its references replaced, by line number. Lines share nodes, so this is linear. */
export function resolveLines(strategy: Strategy): Map<number, Query> {
  const resolved = new Map<number, Query>();
  const sizes = new Map<Query, number>();
  const resolve = (query: Query): Query => {
    if (query.kind === "line") {
      const target = resolved.get(query.number);
      if (target) return target;
      throw new LumenError("invalid", "missing-line", say`Line ${query.number} is used before it is defined.`);
    }
    const node = mapChildren(query, resolve);
    const size = childrenOf(node).reduce((sum, child) => sum + (sizes.get(child) ?? 1), 1);
    if (size > MAX_EXPANDED_NODES) {
      const limit = formatCount(MAX_EXPANDED_NODES);
      throw new LumenError(
        "too-large",
        "strategy-too-large",
        say`The line references expand to over ${limit} clauses.`,
      );
    }
    sizes.set(node, size);
    return node;
  };
  for (const { number, query } of strategy.lines) resolved.set(number, resolve(query));
  return resolved;
}

/** The whole search as one tree. */
export function finalQuery(strategy: Strategy): Query {
  const query = resolveLines(strategy).get(strategy.lines.at(-1)?.number ?? Number.NaN);
  if (!query) throw new LumenError("invalid", "empty-strategy", say`The strategy has no lines.`);
  return query;
}
