import type { Diagnostic } from "../../base/diagnostic.ts";
import type { Prose } from "../../base/phrase.ts";
import { resolveLines, type Strategy } from "../strategy.ts";
import type { Syntax } from "../syntaxes/syntax.ts";
import { childrenOf, nodesOf, type Query } from "../tree.ts";

/** A strategy as the rules see it. */
export class Subject {
  readonly diagnostics: Diagnostic[] = [];
  /** As it was given. */
  readonly text: string;
  readonly syntax: Syntax;
  /** Every clause as it is written, once. */
  readonly nodes: readonly Query[];
  /** The whole search, with its references resolved. */
  readonly search: Query;
  readonly #lines: Map<number, Query>;
  readonly #leaves = new Map<Query, readonly Query[]>();

  constructor(text: string, strategy: Strategy, syntax: Syntax) {
    this.text = text;
    this.syntax = syntax;
    this.nodes = strategy.lines.flatMap(({ query }) => nodesOf(query));
    this.#lines = resolveLines(strategy);
    this.search = [...this.#lines.values()].at(-1) ?? { kind: "or", operands: [] };
  }

  all<Kind extends Query["kind"]>(kind: Kind): Extract<Query, { kind: Kind }>[] {
    return this.nodes.filter((node): node is Extract<Query, { kind: Kind }> => node.kind === kind);
  }

  /** What a reference stands for, or any other clause itself. */
  resolved(query: Query): Query {
    return query.kind === "line" ? (this.#lines.get(query.number) ?? query) : query;
  }

  /** The terms, headings and limits beneath a clause, through its references. */
  leaves(clause: Query): readonly Query[] {
    const query = this.resolved(clause);
    const children = childrenOf(query);
    if (children.length === 0) return [query];
    // Lines share their clauses, so each is visited once however often it is cited.
    return this.#leaves.getOrInsertComputed(query, () => [...new Set(children.flatMap((child) => this.leaves(child)))]);
  }

  /** The clauses that the whole search requires together. */
  concepts(query = this.search): Query[] {
    if (query.kind === "not") return this.concepts(query.include);
    return query.kind === "and" ? [...new Set(query.operands.flatMap((each) => this.concepts(each)))] : [query];
  }

  written({ span }: Query): string {
    return span ? this.text.slice(span.from, span.to) : "";
  }

  report(severity: "warning" | "note", code: string, { span }: Query, message: Prose, fix?: string): void {
    this.diagnostics.push({ code, severity, message, ...(span && { span }), ...(fix !== undefined && { fix }) });
  }
}
