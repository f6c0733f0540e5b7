import type { Diagnostic } from "../base/diagnostic.ts";
import { say } from "../base/phrase.ts";
import type { Abilities } from "./abilities.ts";
import { adapt } from "./adapt.ts";
import { refusal } from "./adapting/clauses.ts";
import { adaptLines } from "./adapting/lines.ts";
import { lossDiagnostic, rolesOf } from "./loss.ts";
import { unusedLines } from "./reading/references.ts";
import { finalQuery, type Strategy, type StrategyLine } from "./strategy.ts";
import { SYNTAXES, type SyntaxId } from "./syntaxes/registry.ts";
import type { Style } from "./syntaxes/syntax.ts";
import { nodesOf, type Query, type Term } from "./tree.ts";
import { caveatsOf, ceilingsPassed, isExpandable } from "./writing/caveats.ts";
import { print } from "./writing/printer.ts";

export interface Writing {
  /** Null when nothing that the platform can search is left; `diagnostics` then holds an error. */
  text: string | null;
  diagnostics: Diagnostic[];
}

export interface WriteOptions {
  /** One line, with the references replaced by what they stand for. */
  flatten?: boolean | undefined;
  /** Given when the strategy was read from this same syntax, whose own values and distances need no second guess. */
  native?: { wasBare(termStart: number | undefined): boolean } | undefined;
}

/** One line of Lumen's syntax. */
export const printQuery = (query: Query): string => print(query, SYNTAXES.lumen.style);

/** The strategy as a platform takes it, with a diagnostic for every clause that is not exact. */
export function writeStrategy(strategy: Strategy, id: SyntaxId, { flatten, native }: WriteOptions = {}): Writing {
  const syntax = SYNTAXES[id];
  const { style } = syntax;
  const isFlat = flatten === true || !style.reference;
  let { abilities } = syntax;
  if (abilities && native) abilities = trusting(abilities);
  if (abilities && hasStrandedLimit(strategy, style, isFlat)) abilities = { ...abilities, platform: undefined };
  const { lines, diagnostics } = isFlat ? flatLine(strategy, abilities) : keptLines(strategy, abilities, style);
  if (!lines) return { text: null, diagnostics };

  const roles = rolesOf({ lines: style.caveat || style.expandsBareWords ? lines : [] });
  // Other forms of an excluded word would take away records that nobody asked to lose.
  const mustQuote = (term: Term) =>
    isExpandable(term, syntax) &&
    (native ? !native.wasBare(term.span?.from) : roles.get(term)?.includes("exclude") === true);
  const isNumbered = lines.length > 1 || lines[0]?.number !== 1;
  const texts = lines.map(({ number, query, label }) => {
    const start = isNumbered ? (style.lineStart?.(number) ?? "") : "";
    const comment = label && syntax.grammar.comments ? `  // ${label.replace(/\s+/g, " ")}` : "";
    return (
      start + (style.command?.(query) ?? print(query, style, { mustQuote, gather: abilities !== undefined })) + comment
    );
  });
  const caveats = native ? [] : caveatsOf(roles, syntax);
  return { text: texts.join("\n"), diagnostics: [...diagnostics, ...caveats, ...ceilingsPassed(texts, syntax)] };
}

function trusting(abilities: Abilities): Abilities {
  const { limits = {}, proximity, headings } = abilities;
  return {
    ...abilities,
    limits: Object.fromEntries(Object.keys(limits).map((name) => [name, true])),
    ...(proximity && { proximity: { ...proximity, uncertain: false } }),
    ...(headings && { headings: { ...headings, anyVocabulary: true, subheadings: headings.subheadings !== false } }),
  };
}

/** Whether a limit that the platform takes only as a command stands where no command can be written. */
function hasStrandedLimit({ lines }: Strategy, { isCommandLimit }: Style, isFlat: boolean): boolean {
  if (!isCommandLimit) return false;
  const needsCommand = (node: Query) => node.kind === "limit" && node.name === "platform" && isCommandLimit(node);
  return lines.some(({ query }) => {
    const searches = query.kind === "and" && !isFlat ? query.operands.filter((each) => !isCommandLimit(each)) : [];
    return (searches.length > 0 ? searches : [query]).some((clause) => nodesOf(clause).some(needsCommand));
  });
}

interface Lines {
  lines: readonly StrategyLine[] | null;
  diagnostics: Diagnostic[];
}

function keptLines(strategy: Strategy, abilities: Abilities | undefined, style: Style): Lines {
  try {
    return abilities
      ? adaptLines(strategy, abilities, style.isCommandLimit)
      : { lines: strategy.lines, diagnostics: [] };
  } catch (error) {
    return { lines: null, diagnostics: [refusal(error)] };
  }
}

function flatLine(strategy: Strategy, abilities: Abilities | undefined): Lines {
  const whole = finalQuery(strategy);
  const { query, diagnostics } = abilities ? adapt(whole, abilities) : { query: whole, diagnostics: [] };
  const unused = unusedLines(strategy).map(({ number, span }) => {
    const message = say`Line ${number} is no part of the search, so a single line leaves it out.`;
    return lossDiagnostic({ code: "line-left-out", message, effect: "dropped", severity: "note" }, "include", span);
  });
  return { lines: query && [{ number: 1, query }], diagnostics: [...diagnostics, ...unused] };
}
