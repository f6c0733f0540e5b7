import type { Diagnostic } from "../base/diagnostic.ts";
import { finalQuery, type Strategy } from "./strategy.ts";
import { SYNTAXES, type SyntaxId } from "./syntaxes/registry.ts";
import type { Query } from "./tree.ts";
import { print } from "./writing/printer.ts";

export interface Writing {
  /** Null when nothing that the platform can search is left; `diagnostics` then holds an error. */
  text: string | null;
  diagnostics: Diagnostic[];
}

/** One line of Lumen's syntax. */
export const printQuery = (query: Query): string => print(query, SYNTAXES.lumen.style);

export function writeStrategy(strategy: Strategy, _syntax: SyntaxId, options: { flatten?: boolean } = {}): Writing {
  if (options.flatten) return { text: printQuery(finalQuery(strategy)), diagnostics: [] };
  const isBare = strategy.lines.length === 1 && strategy.lines[0]?.number === 1;
  const lines = strategy.lines.map(
    ({ number, query, label }) =>
      `${isBare ? "" : `${number}. `}${printQuery(query)}${label ? `  // ${label.replace(/\s+/g, " ")}` : ""}`,
  );
  return { text: lines.join("\n"), diagnostics: [] };
}
