import { parseQuery } from "../../query/read.ts";
import type { Query } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import { type Plan, withLimits } from "./plan.ts";

const isFilter = (query: Query): boolean =>
  query.kind === "date" || query.kind === "limit" || (query.kind === "or" && query.operands.every(isFilter));

/** The dates, languages and other limits that every hit of the query must meet, in Lumen's syntax. */
export function filtersIn(query: Query): string[] {
  if (isFilter(query)) return [printQuery(query)];
  if (query.kind === "and") return [...new Set(query.operands.flatMap(filtersIn))];
  if (query.kind !== "not") return [];
  return [...filtersIn(query.include), ...(isFilter(query.exclude) ? [`NOT ${printQuery(query.exclude)}`] : [])];
}

export const filtersOf = (plan: Plan): string[] => filtersIn(withLimits(parseQuery(plan.strategy), plan.limits));
