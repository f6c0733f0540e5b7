import { type Prose, say } from "../../base/phrase.ts";
import { resolveLines, type Strategy } from "../../query/strategy.ts";
import { allOf, anyOf, childrenOf, mapChildren, type Query } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import { type Limits, limitClauses } from "../plan/plan.ts";

/** A clause that every hit must meet or, if it `excludes`, must not. A search is the sum of its requirements. */
export interface Requirement {
  /** The line that states it. Null for one of the plan's limits. */
  line: number | null;
  /** As the line has it, with its references. */
  written: Query;
  query: Query;
  isWholeLine: boolean;
  excludes: boolean;
  /** Dates, languages and the like, and no words. */
  isLimit: boolean;
}

const isLimit = (query: Query): boolean =>
  query.kind === "date" || query.kind === "limit" || (childrenOf(query).length > 0 && childrenOf(query).every(isLimit));

function resolver(strategy: Strategy): (query: Query) => Query {
  const lines = resolveLines(strategy);
  const resolve = (query: Query): Query =>
    query.kind === "line" ? (lines.get(query.number) ?? query) : mapChildren(query, resolve);
  return resolve;
}

/** Concept blocks first, then exclusions, then limits. */
export function requirementsOf(strategy: Strategy, limits: Limits): Requirement[] {
  const resolve = resolver(strategy);
  const written = new Map(strategy.lines.map(({ number, query }) => [number, query]));
  const found: Requirement[] = [];
  const visited = new Set<string>();
  const visit = (node: Query, line: number | null, excludes: boolean): void => {
    if (node.kind === "line") {
      const target = written.get(node.number);
      if (target && !visited.has(`${node.number} ${excludes}`)) visit(target, node.number, excludes);
      visited.add(`${node.number} ${excludes}`);
    } else if (node.kind === "and" && !excludes) {
      for (const operand of node.operands) visit(operand, line, false);
    } else if (node.kind === "not" && !excludes) {
      visit(node.include, line, false);
      visit(node.exclude, line, true);
    } else {
      const query = resolve(node);
      found.push({
        line,
        written: node,
        query,
        excludes,
        isLimit: isLimit(query),
        isWholeLine: node === written.get(line ?? 0),
      });
    }
  };
  visit({ kind: "line", number: strategy.lines.at(-1)?.number ?? 0 }, null, false);
  for (const clause of limitClauses(limits)) visit(clause, null, false);
  const rank = (each: Requirement) => Number(each.excludes) + 2 * Number(each.isLimit);
  return found.sort((a, b) => rank(a) - rank(b));
}

export const isBlock = (each: Requirement): each is Requirement & { line: number } =>
  each.line !== null && !each.excludes && !each.isLimit;

/** Undefined when they only exclude, which no source can search. */
export function meetingAll(requirements: readonly Requirement[]): Query | undefined {
  const [wanted = [], unwanted = []] = [false, true].map((excludes) =>
    requirements.filter((each) => each.excludes === excludes).map(({ query }) => query),
  );
  if (wanted.length === 0) return undefined;
  return unwanted.length > 0 ? { kind: "not", include: allOf(wanted), exclude: anyOf(unwanted) } : allOf(wanted);
}

export const clauseOf = ({ written, excludes }: Requirement): string =>
  excludes
    ? `NOT ${childrenOf(written).length > 0 ? `(${printQuery(written)})` : printQuery(written)}`
    : printQuery(written);

const LONGEST_QUOTED = 60;

export function shortened(clause: string): string {
  return clause.length <= LONGEST_QUOTED ? clause : `${clause.slice(0, LONGEST_QUOTED).replace(/\s+\S*$/, "")} …`;
}

/** For a sentence: "line 2 (diet OR food)", "gout in line 3" or "the limit year:2015..". */
export function nameOf(requirement: Requirement): Prose {
  const clause = shortened(clauseOf(requirement));
  if (requirement.line === null) return say`the limit ${clause}`;
  if (requirement.isWholeLine) return say`line ${requirement.line} (${clause})`;
  return say`${requirement.written.kind === "or" && !requirement.excludes ? `(${clause})` : clause} in line ${requirement.line}`;
}

/** One operand of an OR on the wanted side of a search: the search stands without it. */
export interface Alternative {
  /** The line of the OR, and the operand as that line has it. */
  line: number;
  written: Query;
  /** The line that holds the term itself, which is another when the operand is a reference. */
  termLine: number;
  term: Query;
}

export function alternativesIn(strategy: Strategy): Alternative[] {
  const written = new Map(strategy.lines.map(({ number, query }) => [number, query]));
  const wanted = new Set([strategy.lines.at(-1)?.number]);
  const found: Alternative[] = [];
  const visit = (node: Query, line: number): void => {
    if (node.kind === "line") wanted.add(node.number);
    for (const child of node.kind === "not" ? [node.include] : childrenOf(node)) {
      const [termLine, term] = child.kind === "line" ? [child.number, written.get(child.number)] : [line, child];
      if (node.kind === "or" && (term?.kind === "term" || term?.kind === "heading")) {
        found.push({ line, written: child, termLine, term });
      }
      visit(child, line);
    }
  };
  for (const { number, query } of strategy.lines.toReversed()) if (wanted.has(number)) visit(query, number);
  return found.sort((a, b) => a.termLine - b.termLine);
}
