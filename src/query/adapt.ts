import type { Diagnostic } from "../base/diagnostic.ts";
import type { Abilities } from "./abilities.ts";
import { ClauseAdapter, nothingLeft, refusal } from "./adapting/clauses.ts";
import { isQuery } from "./adapting/outcome.ts";
import type { Query } from "./tree.ts";

export interface Adapted {
  /** Null when nothing searchable is left; `diagnostics` then holds an error. */
  query: Query | null;
  diagnostics: Diagnostic[];
}

/**
 * Rewrites a query into what a platform can express, with a diagnostic for each change. Clauses are widened, and
 * under NOT narrowed, so that the search only grows. Where nothing wider can be written (a stem too short to truncate,
 * a heading where there are none) the nearest thing stands in, and its diagnostic says so.
 */
export function adapt(query: Query, abilities: Abilities): Adapted {
  const adapter = new ClauseAdapter(abilities, [query], (reference) => reference);
  try {
    const outcome = adapter.adapt(query, "include");
    if (isQuery(outcome)) return { query: outcome, diagnostics: adapter.diagnostics };
  } catch (error) {
    return { query: null, diagnostics: [refusal(error)] };
  }
  return { query: null, diagnostics: [...adapter.diagnostics, nothingLeft(abilities, query)] };
}
