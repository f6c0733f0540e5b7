import type { Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import { sentences } from "../../base/wording.ts";
import { PUBLICATION_TYPES } from "../syntaxes/medline.ts";
import type { Query } from "../tree.ts";
import { dateRange } from "./dates.ts";
import { excerpt, type Findings } from "./findings.ts";
import { joined } from "./meaning.ts";

const DATE = String.raw`\d{4}(?:/\d{1,2}){0,2}`;
const RANGE = new RegExp(
  `^(?:(?:with )?(?:publication )?(?:date|year)s?:? ?)?(?:from )?(${DATE}) ?(?:-|to|:) ?(${DATE})$`,
);
const LEAD = /^(?:filters?(?: applied)?|limit(?:s|ers)?|refined by|timespan)(?::| -)|^limit(?:ed)? to /;

/**
 * The limits in a note such as "Filters: Review, English, from 2017 - 2023". As on the platforms, types are alternatives.
 * A list with an item that is not understood may hold more types, so then only its dates are kept.
 */
export function readFilterNote(written: string, span: Span, findings: Findings): Query[] {
  const items = written
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(LEAD, "")
    .split(/[,;]/)
    .map((item) => item.trim())
    .filter(Boolean);
  const dates: Query[] = [];
  const types: Query[] = [];
  const others: Query[] = [];
  let isUnderstood = true;
  for (const item of items) {
    const [, from, to] = RANGE.exec(item) ?? [];
    const range = from && dateRange("published", from, to, { span, findings });
    if (range) dates.push(range);
    else if (PUBLICATION_TYPES.includes(item)) types.push({ kind: "limit", name: "type", value: item, span });
    else if (item === "english") others.push({ kind: "limit", name: "language", value: item, span });
    else if (item === "humans")
      others.push({
        kind: "heading",
        vocabulary: "mesh",
        name: "Humans",
        explode: true,
        major: false,
        subheadings: [],
        span,
      });
    else isUnderstood = false;
  }
  const anyType = joined("or", types, span);
  const note = say`“${excerpt(written)}” was set outside the query.`;
  const rest =
    dates.length > 0 ? say`Only its dates are kept: set the rest by hand.` : say`It is left out: set it by hand.`;
  findings.diagnostics.push(
    isUnderstood
      ? { code: "filter-note", severity: "note", message: sentences(note, say`It is made part of the line.`), span }
      : { code: "limit-dropped", severity: "warning", message: sentences(note, rest), span, effect: "dropped" },
  );
  return isUnderstood ? [...(anyType ? [anyType] : []), ...others, ...dates] : dates;
}
