import type { Diagnostic } from "../../base/diagnostic.ts";
import { english } from "../../base/phrase.ts";
import { readStrategy } from "../read.ts";
import { locate } from "../reading/findings.ts";
import type { Strategy } from "../strategy.ts";
import { SYNTAXES, type SyntaxId } from "../syntaxes/registry.ts";
import { keyOf } from "../tree.ts";
import { elementOf, type Finding } from "./checks.ts";
import { checkConcepts, checkHeadings } from "./concepts.ts";
import { checkLimits } from "./limits.ts";
import { checkOperators } from "./operators.ts";
import { Subject } from "./subject.ts";
import { checkTextWords } from "./text-words.ts";

export interface Lint {
  syntax: SyntaxId;
  /** Null while there are errors. The rules about meaning then wait. */
  strategy: Strategy | null;
  /** In the order of the text. */
  findings: Finding[];
}

/** Checks a strategy for the faults that its text reveals. */
export function lint(text: string, options: { syntax?: SyntaxId | undefined } = {}): Lint {
  const { strategy, syntax, diagnostics } = readStrategy(text, options);
  if (!strategy) return { syntax, strategy, findings: findingsOf(diagnostics, text) };
  const subject = new Subject(text, strategy, SYNTAXES[syntax]);
  for (const check of [checkConcepts, checkOperators, checkHeadings, checkTextWords, checkLimits]) check(subject);
  return { syntax, strategy, findings: findingsOf([...diagnostics, ...subject.diagnostics], text) };
}

export function findingsOf(diagnostics: readonly Diagnostic[], text: string): Finding[] {
  const seen = new Set<string>();
  return locate(diagnostics, text).flatMap(({ effect: _, ...diagnostic }) => {
    const element = elementOf(diagnostic);
    const key = `${diagnostic.span?.from} ${english(diagnostic.message)}`;
    if (!element || seen.has(key)) return [];
    seen.add(key);
    return [{ ...diagnostic, element }];
  });
}

/** Fixes can overlap, and one can uncover another, so they are made in a few rounds. */
const FIX_ROUNDS = 4;

/** The text with every certain fix made. If that would read as another search, no fix is made. */
export function applyFixes(given: string, syntax: SyntaxId): { text: string; count: number } {
  let text = given;
  let count = 0;
  for (let round = 0; round < FIX_ROUNDS; round++) {
    let fixed = "";
    let at = 0;
    const before = count;
    for (const { span, fix } of lint(text, { syntax }).findings) {
      if (!span || fix === undefined || span.from < at) continue;
      const kept = text.slice(at, span.from);
      const endsRow = fix === "" && /^(?:[\r\n]|$)/.test(text.slice(span.to, span.to + 1));
      fixed += (endsRow ? kept.replace(/(?<![ \t])[ \t]+$/, "") : kept) + fix;
      at = span.to;
      count++;
    }
    if (count === before) break;
    text = fixed + text.slice(at);
  }
  const [before, after] = [given, text].map((each) =>
    readStrategy(each, { syntax })
      .strategy?.lines.map(({ query }) => keyOf(query))
      .join(),
  );
  return before === undefined || before === after ? { text, count } : { text: given, count: 0 };
}
