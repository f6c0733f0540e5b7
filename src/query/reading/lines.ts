import type { Span } from "../../base/diagnostic.ts";
import type { Grammar } from "../syntaxes/syntax.ts";
import type { Findings } from "./findings.ts";

/** One line of a strategy, which may run over several lines of text. Its span leaves out its number. */
export interface WrittenLine {
  number: number;
  from: number;
  to: number;
  numberSpan?: Span;
  label?: string;
}

const NUMBER = /^(?:#(\d{1,6})[.:)]?|(\d{1,6})[.:)])\s+(?!(?:AND|OR|NOT)\b)(?=\S)/;
const COMMENT = /"(?:[^"\\\n]|\\.)*"|(?<!\S)\/\/.*/g;

/** Finds the lines of a strategy. The text comes back with all that is not query blanked out. */
export function splitLines(
  plain: string,
  given: string,
  _grammar: Grammar,
  _findings: Findings,
): { text: string; lines: WrittenLine[] } {
  const comments: Span[] = [];
  const text = plain.replace(COMMENT, (found, from: number) => {
    if (found.startsWith('"')) return found;
    comments.push({ from, to: from + found.length });
    return " ".repeat(found.length);
  });
  const lines: WrittenLine[] = [];
  let depth = 0;
  for (const { 0: row, index } of text.matchAll(/\S.*/g)) {
    const last = lines.at(-1);
    const to = index + row.length;
    const number = NUMBER.exec(row);
    if (
      last &&
      !number &&
      (depth > 0 ||
        last.numberSpan ||
        /^(?:AND|OR|NOT)\b/.test(row) ||
        /\b(?:AND|OR|NOT)$/.test(text.slice(last.from, last.to).trimEnd()))
    )
      last.to = to;
    else {
      depth = 0;
      const from = index + (number?.[0].length ?? 0);
      lines.push(
        number
          ? { number: Number(number[1] ?? number[2]), from, to, numberSpan: { from: index, to: from } }
          : { number: lines.length + 1, from, to },
      );
    }
    for (const [mark] of row.slice(number?.[0].length).matchAll(/"(?:[^"\\]|\\.)*"|[()]/g))
      depth += mark === "(" ? 1 : mark === ")" ? -1 : 0;
    const comment = comments.find((each) => each.to === to);
    const line = lines.at(-1);
    if (comment && line) line.label = given.slice(comment.from + 2, comment.to).trim();
  }
  return { text, lines };
}
