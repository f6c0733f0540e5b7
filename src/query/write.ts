import type { Diagnostic } from "../base/diagnostic.ts";
import { formatCount } from "../base/wording.ts";
import type { Abilities } from "./abilities.ts";
import { adapt } from "./adapt.ts";
import { adaptLines } from "./adapting/lines.ts";
import { lossDiagnostic, rolesOf } from "./loss.ts";
import { unusedLines } from "./reading/references.ts";
import { finalQuery, type Strategy, type StrategyLine } from "./strategy.ts";
import { SYNTAXES, type SyntaxId } from "./syntaxes/registry.ts";
import type { Style, Syntax } from "./syntaxes/syntax.ts";
import { childrenOf, type Query } from "./tree.ts";
import { print } from "./writing/printer.ts";

export interface Writing {
  /** Null when nothing that the platform can search is left; `diagnostics` then holds an error. */
  text: string | null;
  diagnostics: Diagnostic[];
}

export interface WriteOptions {
  /** One line, with the references replaced by what they stand for. */
  flatten?: boolean | undefined;
  /** The syntax that the strategy was read from. Its own values and distances need no second guess. */
  from?: SyntaxId;
}

/** One line of Lumen's syntax. */
export const printQuery = (query: Query): string => print(query, SYNTAXES.lumen.style);

/** The strategy as a platform takes it, with a diagnostic for every clause that is not exact. */
export function writeStrategy(strategy: Strategy, id: SyntaxId, options: WriteOptions = {}): Writing {
  const syntax = SYNTAXES[id];
  const { style } = syntax;
  const isNative = options.from === id;
  const abilities = isNative && syntax.abilities ? trusting(syntax.abilities) : syntax.abilities;
  const isFlat = options.flatten === true || !style.reference;
  const { lines, diagnostics } = isFlat ? flatLine(strategy, abilities) : keptLines(strategy, abilities, style);
  if (!lines) return { text: null, diagnostics };

  const isNumbered = lines.length > 1 || lines[0]?.number !== 1;
  const texts = lines.map(({ number, query, label }) => {
    const start = isNumbered ? (style.lineStart?.(number) ?? "") : "";
    const comment = label && syntax.grammar.comments ? `  // ${label.replace(/\s+/g, " ")}` : "";
    return start + (style.command?.(query) ?? print(query, style)) + comment;
  });
  const caveats = isNative ? [] : caveatsOf({ lines }, style);
  return { text: texts.join("\n"), diagnostics: [...diagnostics, ...caveats, ...ceilingsPassed(texts, syntax)] };
}

function trusting(abilities: Abilities): Abilities {
  const { limits = {}, proximity } = abilities;
  return {
    ...abilities,
    limits: Object.fromEntries(Object.keys(limits).map((name) => [name, true])),
    ...(proximity && { proximity: { ...proximity, uncertain: false } }),
  };
}

interface Lines {
  lines: readonly StrategyLine[] | null;
  diagnostics: Diagnostic[];
}

function keptLines(strategy: Strategy, abilities: Abilities | undefined, style: Style): Lines {
  return abilities ? adaptLines(strategy, abilities, style.isCommandLimit) : { lines: strategy.lines, diagnostics: [] };
}

function flatLine(strategy: Strategy, abilities: Abilities | undefined): Lines {
  const whole = finalQuery(strategy);
  const { query, diagnostics } = abilities ? adapt(whole, abilities) : { query: whole, diagnostics: [] };
  const unused = unusedLines(strategy).map(({ number, span }) => {
    const message = `Line ${number} is no part of the search, so a single line leaves it out.`;
    return lossDiagnostic({ code: "line-left-out", message, effect: "dropped", severity: "note" }, "include", span);
  });
  return { lines: query && [{ number: 1, query }], diagnostics: [...diagnostics, ...unused] };
}

/** Each caveat stands once, on the outermost clause that it is true of. */
function caveatsOf(strategy: Strategy, { caveat }: Style): Diagnostic[] {
  if (!caveat) return [];
  const roles = rolesOf(strategy);
  const found = new Map<string, Diagnostic>();
  const visit = (query: Query, outerCode?: string) => {
    const loss = caveat(query);
    for (const role of loss && loss.code !== outerCode ? (roles.get(query) ?? []) : []) {
      if (loss) found.set(`${query.span?.from} ${role} ${loss.message}`, lossDiagnostic(loss, role, query.span));
    }
    for (const child of childrenOf(query)) visit(child, loss?.code ?? outerCode);
  };
  for (const { query } of strategy.lines) visit(query);
  return [...found.values()];
}

function ceilingsPassed(lines: readonly string[], { name, style }: Syntax): Diagnostic[] {
  return (style.ceilings ?? []).flatMap(({ count, most, what }): Diagnostic[] => {
    const found = Math.max(...lines.map((line) => line.match(count)?.length ?? 0));
    if (found <= most) return [];
    const message = `${name} may refuse a search of more than ${most} ${what}, and this has ${formatCount(found)}.`;
    return [{ code: "platform-ceiling", severity: "warning", message }];
  });
}
