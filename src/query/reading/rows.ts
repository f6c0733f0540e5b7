import type { Span } from "../../base/diagnostic.ts";
import type { Grammar } from "../syntaxes/syntax.ts";

/** One line of the text that is not blank, without the space around it. */
export interface Row extends Span {
  readonly text: string;
  /** What may be a line's number at its start. A `bare` one has no "#" or full stop to prove it. */
  readonly label?: { readonly number: number; readonly length: number; readonly bare: boolean };
}

const OPERATOR = String.raw`(?:and|or|not|adj\d*|(?:near|next|onear|pre|w)/\d+)`;
/** Ovid's "or/1-5" starts a line, and does not go on from the one before. */
const STARTS_WITH_OPERATOR = new RegExp(String.raw`^(?:${OPERATOR}(?![^\s("'#])(?!\s?/)|\))`, "i");
const ENDS_OPEN = new RegExp(String.raw`(?:(?<![^\s)\]"])${OPERATOR}|\w\s?=|[,(])$`, "i");
const STARTS_WITH_TAG = /^(?:\.[a-z]{2}[.,]|:[a-z]{2}\b|\[(?!mh |s\d)[a-z][a-z/: ]*\](?!\/))/i;
const LONE_OPERATOR = /^(?:and|or|not|and not)$/i;
const COMBINATION = /^(?:[\s()\d#]|\bs(?=\d)|\b(?:and|or|not)\b)+$/i;
const QUERY_MARK =
  /["*$[\]=]|\b(?:AND|OR|NOT)\b|\badj\d*\b|\.[a-z]{2}[.,]|\/(?:exp|de|[a-z]{2})?(?:\s|$)|\w:[^\s\d]|[A-Z]\(|#\d/;
const PLATFORM =
  "ovid|medline|pubmed|embase|cochrane|central|cinahl|psycinfo|scopus|web of science|ebsco(?:host)?|proquest";
const HEADING = new RegExp(
  String.raw`^(?:#+ ?[a-z]|(?:block|concept|set|appendix|table|facet) ?[a-z]?\d*(?:[:.]|$)|(?:database|platform|date (?:run|searched)|search (?:name|date)|comments?)s?(?:\(s\))?:|(?:full |final )?search (?:strateg|string|combination|histor|terms)|(?:id|no\.?|set|search)\s+(?:search|query|results)\b|(?:${PLATFORM})(?:$|\s*[(<:]| (?:${PLATFORM}|library|search|via)))`,
  "i",
);

export const continuesLine = ({ text }: Row): boolean => STARTS_WITH_OPERATOR.test(text) || STARTS_WITH_TAG.test(text);
export const endsOpen = (text: string): boolean => ENDS_OPEN.test(text.slice(-12));
export const isLoneOperator = ({ text }: Row): boolean => LONE_OPERATOR.test(text);
/** Only line numbers, brackets and operators. */
export const isCombination = (text: string): boolean => text.length < 20_000 && COMBINATION.test(text);
export const isProse = (text: string): boolean => text.length < 300 && !QUERY_MARK.test(text) && !isCombination(text);
/** Words that head a strategy or a block of it, whatever stands around them. */
export const isHeading = ({ text }: Row): boolean =>
  /^#+ [a-z]|^database(?:s|\(s\))?: |^not (?:used|applicable)$/i.test(text) ||
  ((HEADING.test(text) || text.endsWith(":")) && isProse(text));

export function rowsOf(shape: string, { linePrefix }: Grammar): Row[] {
  const mark = linePrefix ? `#? ?${linePrefix}|# ?` : "# ?";
  // An export may number a line twice, as in "1. S1:".
  const again = linePrefix ? String.raw`(?:${linePrefix}\2:\s*)?` : "";
  const pattern = new RegExp(
    String.raw`^(${mark})?(\d{1,6})(\.(?![a-z]{2}[.,])\s*|:(?!\S)\s*|\)\s*|\s+|$|(?=[(#"]))${again}`,
    "i",
  );
  return Array.from(shape.matchAll(/\S.*/g), ({ 0: line, index: from }) => {
    const text = line.trimEnd();
    const row = { from, to: from + text.length, text };
    const [start, sign, number, end = ""] = pattern.exec(text) ?? [];
    if (!start || (!end.trim() && STARTS_WITH_OPERATOR.test(text.slice(start.length)))) return row;
    const isDecimal = end === "." && /\d/.test(text.charAt(start.length));
    return {
      ...row,
      label: { number: Number(number), length: start.length, bare: !sign && (!end.trim() || isDecimal) },
    };
  });
}

/** Whether the text numbers its lines. "5 fluorouracil" alone does not, nor two such among many. */
export function isNumbered(rows: readonly Row[]): boolean {
  const labels = rows.flatMap(({ label }) => label ?? []);
  const first = rows.find((row) => row.label || !(isHeading(row) || isProse(row.text)));
  if (first?.label && !first.label.bare && (rows.length > 1 || first.label.length < first.text.length)) {
    return first === rows.find((row) => !isHeading(row)) || labels.length > 1;
  }
  const numbers = new Set(labels.map(({ number }) => number));
  const inSequence = labels.filter(({ number }) => numbers.has(number + 1) || numbers.has(number - 1)).length;
  return inSequence > 1 && (inSequence * 2 > rows.length || (first?.label !== undefined && numbers.has(1)));
}
