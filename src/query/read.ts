import { locatedMessage } from "../base/describe-diagnostic.ts";
import type { Diagnostic } from "../base/diagnostic.ts";
import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import { formatCount } from "../base/wording.ts";
import { detectSyntax } from "./detect.ts";
import { MAX_ERRORS, MAX_STRATEGY_CHARACTERS, MAX_STRATEGY_LINES } from "./limits.ts";
import { plainCharacters } from "./reading/characters.ts";
import { Findings, locate } from "./reading/findings.ts";
import { splitLines } from "./reading/lines.ts";
import { readLine } from "./reading/read-line.ts";

import { checkReferences, unusedLines } from "./reading/references.ts";
import { citedLines } from "./shape.ts";
import { finalQuery, type Strategy, type StrategyLine } from "./strategy.ts";
import { SYNTAXES, type SyntaxId, syntaxNamed } from "./syntaxes/registry.ts";
import type { Grammar } from "./syntaxes/syntax.ts";
import type { Query } from "./tree.ts";

export interface Reading {
  /** Null when `diagnostics` holds an error. */
  strategy: Strategy | null;
  syntax: SyntaxId;
  diagnostics: Diagnostic[];
}

/** Reads a strategy as it was typed or pasted. Whatever is wrong with the text comes back as diagnostics. */
export function readStrategy(given: string, options: { syntax?: SyntaxId | undefined } = {}): Reading {
  const isTooLong = given.length > MAX_STRATEGY_CHARACTERS;
  const syntax = options.syntax ? syntaxNamed(options.syntax) : isTooLong ? "lumen" : detectSyntax(given);
  const { name, grammar } = SYNTAXES[syntax];
  const findings = new Findings(name);
  let strategy: Strategy | null = null;
  if (isTooLong) {
    const message = say`A strategy may have at most ${formatCount(MAX_STRATEGY_CHARACTERS)} characters.`;
    findings.error("strategy-too-large", message, { from: MAX_STRATEGY_CHARACTERS, to: given.length });
  } else strategy = readLines(given, grammar, findings);

  const diagnostics = locate([...findings.diagnostics, ...(strategy ? findings.lossesIn(strategy) : [])], given);
  if (!options.syntax && syntax !== "lumen") {
    diagnostics.unshift({ code: "syntax-detected", severity: "note", message: say`Read as ${name} syntax.` });
  }
  return { strategy, syntax, diagnostics };
}

function readLines(given: string, grammar: Grammar, findings: Findings): Strategy | null {
  const plain = plainCharacters(given, findings);
  const { text, lines: written } = splitLines(plain, given, grammar, findings);
  const surplus = written[MAX_STRATEGY_LINES];
  if (surplus) {
    findings.error(
      "strategy-too-large",
      say`A strategy may have at most ${formatCount(MAX_STRATEGY_LINES)} lines.`,
      surplus,
    );
    return null;
  }
  if (written.length === 0)
    findings.error("empty-strategy", say`There is nothing to search for.`, { from: 0, to: given.length });
  const read = written.map((line, index) => ({
    line,
    query:
      findings.errorCount < MAX_ERRORS ? readLine(line, index === 0, { plain, text, grammar, findings }) : undefined,
  }));
  checkReferences(read, findings);
  if (findings.errorCount > 0) return null;

  const lines: StrategyLine[] = [];
  for (const {
    line: { number, label, from, to },
    query,
  } of read) {
    const span = { from, to };
    if (query) lines.push(label ? { number, query, label, span } : { number, query, span });
  }
  for (const { number, span } of unusedLines({ lines })) {
    if (span)
      findings.warn("unused-line", say`Line ${number} is not used by the last line, which is the search.`, span);
  }
  const last = lines.at(-1);
  if (last?.span && lines.length > 1 && lines.every(({ query }) => citedLines(query).length === 0)) {
    findings.warn("no-final-line", say`No line combines the others, so only this last one is the search.`, last.span);
  }
  if (grammar.remark?.when.test(text))
    findings.diagnostics.push({ code: "platform-remark", severity: "note", message: grammar.remark.message });
  return { lines };
}

/** As `readStrategy`, for callers that cannot go on without one: the whole search, or an error that lists the faults. */
export function parseQuery(text: string, syntax: SyntaxId | "detect" = "lumen"): Query {
  const { strategy, diagnostics } = readStrategy(text, syntax === "detect" ? {} : { syntax });
  if (strategy) return finalQuery(strategy);
  const [first = ""] = diagnostics.filter(({ severity }) => severity === "error").map(locatedMessage);
  throw new LumenError("invalid", "invalid-query", say`The query cannot be read. ${first}`, {
    diagnostics,
    next: byDoor({
      terminal: "Correct the query. `lumen lint` lists every fault in it.",
      screen: say`Correct the query.`,
    }),
  });
}
