import type { Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import { MAX_DISTANCE, MAX_ERRORS } from "../limits.ts";
import type { Grammar, Lexeme, Place } from "../syntaxes/syntax.ts";
import type { Findings } from "./findings.ts";

export interface Token extends Span {
  readonly lexeme: Lexeme;
}

const SPACE = /\s*/y;
const BOOLEAN = /(and\s+not|and|or|not)(?=[\s()"'[{#]|$)/iy;
const PHRASE = /"([^"]*)"/y;
const WORD = /[^\s()"[\]]+/y;
const OPEN: Lexeme = { type: "open" };
const CLOSE: Lexeme = { type: "close" };
const FAILED: Lexeme = { type: "clause", query: undefined };

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The tokens of one line, which starts at `offset` in the whole text. */
export function tokensOf(line: string, offset: number, grammar: Grammar, findings: Findings): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const placeOf = (length: number): Place => ({ span: { from: offset + at, to: offset + at + length }, findings });
  const take = (lexeme: Lexeme, length: number): true => {
    if (lexeme.type !== "skip") tokens.push({ lexeme, from: offset + at, to: offset + at + length });
    at += length;
    return true;
  };

  const takeOwn = (): boolean => {
    for (const [pattern, read] of grammar.rules) {
      const match = matchAt(pattern, line, at);
      if (!match) continue;
      const place = placeOf(match[0].length);
      const lexeme = read(match, place);
      if (lexeme?.type === "near" && lexeme.distance > MAX_DISTANCE) {
        findings.error("bad-proximity", say`A proximity allows at most ${MAX_DISTANCE} words between.`, place.span);
      }
      if (lexeme) return take(lexeme, match[0].length);
    }
    return false;
  };

  const takeOperator = (): boolean => {
    const written = matchAt(BOOLEAN, line, at)?.[0];
    if (!written) return false;
    const capitals = written.toUpperCase();
    if (written !== capitals && grammar.lowerCaseOperators !== "accepted") {
      const message = say`${findings.platform} needs operators in capitals, and may search “${written}” as a word. It is read here as ${capitals}.`;
      findings.warn("lower-case-operator", message, placeOf(written.length).span, capitals);
    }
    const operator = capitals === "AND" ? "and" : capitals === "OR" ? "or" : "not";
    return take({ type: "operator", operator }, written.length);
  };

  const takeText = (): boolean => {
    const phrase = matchAt(grammar.phrase ?? PHRASE, line, at);
    if (phrase) return take({ type: "phrase", text: phrase[1] ?? phrase[2] ?? phrase[3] ?? "" }, phrase[0].length);
    const word = matchAt(grammar.word ?? WORD, line, at)?.[0];
    return word ? take({ type: "word", text: word }, word.length) : false;
  };

  while (findings.errorCount < MAX_ERRORS) {
    SPACE.lastIndex = at;
    SPACE.test(line);
    at = SPACE.lastIndex;
    const character = line[at];
    if (character === undefined) break;
    if (character === ")") take(CLOSE, 1);
    else if (takeOwn()) continue;
    else if (character === "(") take(OPEN, 1);
    else if (takeOperator() || takeText()) continue;
    else {
      const { span } = placeOf(1);
      if (`"'`.includes(character)) findings.error("unbalanced-quote", say`This quote has no partner.`, span);
      else
        findings.error("unexpected-character", say`“${character}” has no meaning here in ${findings.platform}.`, span);
      take(FAILED, 1);
    }
  }
  return tokens;
}
