import { diagnosticInEnglish } from "../base/describe-diagnostic.ts";
import type { Diagnostic } from "../base/diagnostic.ts";
import { say, type Worded } from "../base/phrase.ts";
import { readStrategy } from "./read.ts";
import { locate } from "./reading/findings.ts";
import { SYNTAXES, type SyntaxId, syntaxNamed } from "./syntaxes/registry.ts";
import { nodesOf } from "./tree.ts";
import { writeStrategy } from "./write.ts";

export interface TranslateOptions {
  /** Detected when left out. */
  from?: SyntaxId | undefined;
  to: SyntaxId;
  /** One line, with the references replaced by what they stand for. */
  flatten?: boolean | undefined;
}

interface PhrasedTranslation {
  /** Null when the strategy cannot be read, or holds nothing that the target can search. */
  text: string | null;
  from: SyntaxId;
  to: SyntaxId;
  diagnostics: Diagnostic[];
}

export type Translation = Worded<PhrasedTranslation>;

/** What a platform adds of its own accord. It is no loss when the strategy goes back to the same platform. */
const PLATFORM_HABITS = new Set([
  "word-forms",
  "term-mapping",
  "stop-words",
  "extra-fields",
  "distance-uncertain",
  "platform-remark",
]);
const EXPANDED = new Set(["word-forms", "term-mapping"]);

/** A strategy in another syntax, with a diagnostic for every clause whose meaning changes. */
export function translate(given: string, options: TranslateOptions): Translation {
  const translation = translateStrategy(given, options);
  return { ...translation, diagnostics: translation.diagnostics.map(diagnosticInEnglish) };
}

/** As `translate`, with messages that can still be put into another language. */
export function translateStrategy(given: string, options: TranslateOptions): PhrasedTranslation {
  const to = syntaxNamed(options.to);
  const { strategy, syntax: from, diagnostics: read } = readStrategy(given, { syntax: options.from });
  if (!strategy) return { text: null, from, to, diagnostics: read };

  const isNative = from === to;
  const expanded = new Set(isNative ? read.filter(({ code }) => EXPANDED.has(code)).map(({ span }) => span?.from) : []);
  const native = isNative ? { wasBare: (start: number | undefined) => expanded.has(start) } : undefined;
  const { text, diagnostics: written } = writeStrategy(strategy, to, { flatten: options.flatten, native });
  const diagnostics = [...(isNative ? read.filter(({ code }) => !PLATFORM_HABITS.has(code)) : read), ...written];
  const hasHeadings = strategy.lines.some(({ query }) => nodesOf(query).some(({ kind }) => kind === "heading"));
  if (hasHeadings && SYNTAXES[to].abilities?.headings) {
    diagnostics.push({
      code: "headings-unchecked",
      severity: "note",
      message: say`Subject headings were not checked against a thesaurus.`,
    });
  }
  return { text, from, to, diagnostics: locate(diagnostics, given) };
}
