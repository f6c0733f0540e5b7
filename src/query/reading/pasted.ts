import type { Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import type { Grammar } from "../syntaxes/syntax.ts";
import { excerpt, type Findings } from "./findings.ts";

const KINDS = { note: say`a note`, "hit count": say`a hit count`, heading: say`a heading` };

const QUOTED = /"(?:[^"\\\n]|\\.){0,2000}"/g;
const QUOTED_OR_COMMENT = /"(?:[^"\\\n]|\\.){0,2000}"|(?<!\S)\/\/.*/g;
const COMMON_CLUTTER = [
  /\b(?:Total|Results|Hits|Items found)[a-z ]{0,30}[=:] [\d,]{1,12}[ \t]*$/gm,
  // A spreadsheet puts an apostrophe before a cell that starts with a bracket.
  /(?<=^[ \t]{0,8})'(?=\()/gm,
  /^[ \t]*[-=_*]{4,}[ \t]*$/gm,
  /\bSort by: ?[A-Z][A-Za-z ]{0,30}/g,
];

/** A pasted text from which all that is not query is blanked out, a piece at a time. Offsets never move. */
export class PastedText {
  /** With the insides of quotes hidden and the clutter gone, for patterns to look at. */
  readonly shape: string;
  readonly comments: Span[] = [];
  readonly #plain: string;
  readonly #findings: Findings;
  readonly #blanks: Span[] = [];

  constructor(plain: string, grammar: Grammar, findings: Findings) {
    this.#plain = plain;
    this.#findings = findings;
    let shape = plain.replace(grammar.comments ? QUOTED_OR_COMMENT : QUOTED, (found, from: number) => {
      if (found.startsWith('"')) return `"${"x".repeat(found.length - 2)}"`;
      this.comments.push(this.blank({ from, to: from + found.length }));
      return " ".repeat(found.length);
    });
    for (const pattern of [...COMMON_CLUTTER, ...(grammar.clutter ?? [])]) {
      shape = shape.replace(pattern, (found, from: number) => {
        this.leaveOut({ from, to: from + found.length }, "note");
        return " ".repeat(found.length);
      });
    }
    this.shape = grammar.annotation
      ? shape.replace(grammar.annotation, (found, from: number) => {
          this.blank({ from, to: from + found.length });
          return " ".repeat(found.length);
        })
      : shape;
  }

  blank(span: Span): Span {
    this.#blanks.push(span);
    return span;
  }

  /** Blanks a piece, and says so. Only a heading might have been meant as a query, so only it has no fix. */
  leaveOut(span: Span, what: keyof typeof KINDS): void {
    const written = excerpt(this.#plain.slice(span.from, span.to), 40);
    const message = say`“${written}” is read as ${KINDS[what]}, and is not searched.`;
    const fix = what === "heading" ? {} : { fix: "" };
    const effect = !/\p{L}/u.test(written) ? {} : { effect: "dropped" as const };
    this.#findings.diagnostics.push({
      code: "pasted-text",
      severity: "note",
      message,
      span: this.blank(span),
      ...effect,
      ...fix,
    });
  }

  /** What is left to parse. */
  toString(): string {
    let text = "";
    for (const { from, to } of this.#blanks.toSorted((a, b) => a.from - b.from)) {
      if (to > text.length) text += this.#plain.slice(text.length, from) + " ".repeat(to - Math.max(from, text.length));
    }
    return text + this.#plain.slice(text.length);
  }
}
