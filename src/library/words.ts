import { childrenOf, type Query, type Term } from "../query/tree.ts";

/** The terms that speak for a hit, which those under NOT do not. */
export function soughtTerms(query: Query): Term[] {
  const nodes = new Set([query]);
  for (const node of nodes) {
    for (const child of node.kind === "not" ? [node.include] : childrenOf(node)) nodes.add(child);
  }
  return [...nodes].filter((node) => node.kind === "term");
}
