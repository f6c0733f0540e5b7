import type { Span } from "../../base/diagnostic.ts";
import type { Grammar } from "../syntaxes/syntax.ts";
import type { Findings } from "./findings.ts";
import { PastedText } from "./pasted.ts";
import {
  continuesLine,
  endsOpen,
  isCombination,
  isHeading,
  isLoneOperator,
  isNumbered,
  isProse,
  type Row,
  rowsOf,
} from "./rows.ts";

/** One line of a strategy, which may run over several rows of text. Its span leaves out its number. */
export interface WrittenLine {
  number: number;
  from: number;
  to: number;
  numberSpan?: Span;
  label?: string;
  /** Operators that stand on a row of their own, between blocks. */
  joints: Span[];
  /** Notes such as "Filters: English", on limits that were set outside the query. */
  filters: Span[];
}

const FILTER_NOTE =
  /(?<!\S)(?:(?:Filters?(?: applied)?|Limit(?:s|ers)?|Refined by|Timespan)(?::| -)|Limit(?:ed)? to |\(\+ ?filter)|^(?:Years?|Publication [Dd]ates?|Date range): |^range \d/;
const COUNT = /\s(\(\d[\d,]{0,11}\)|\d[\d,]{0,11})$/;
const TAKES_NUMBER =
  /(?:[=<>:,-]|\b(?:(?:and|or) ?\/|and|or|not|adj\d*|to|from|keep|aft|bef|is|py|yr|pm)|\b(?:near|next|pre|w)\/\d+)$/i;
const CLOSED = /(?:[\])/]|\.[a-z]{2}\.|,[a-z]{2}\.?)$/i;

const isFinished = (text: string) => CLOSED.test(text.slice(-8)) || isCombination(text);

/** Finds the lines of a strategy. The text comes back with all that is not query blanked out. */
export function splitLines(
  plain: string,
  given: string,
  grammar: Grammar,
  findings: Findings,
): { text: string; lines: WrittenLine[] } {
  const pasted = new PastedText(plain, grammar, findings);
  const lines = gatherLines(pasted, given, grammar);
  removeHitCounts(lines, pasted, grammar);
  let next = 0;
  for (const comment of pasted.comments) {
    while ((lines[next + 1]?.from ?? Number.POSITIVE_INFINITY) < comment.from) next++;
    const isTrailing = !/\n/.test(plain.slice(Math.min(lines[next]?.to ?? 0, comment.from), comment.from));
    const line = lines[(lines[next]?.from ?? 0) > comment.from || isTrailing ? next : next + 1];
    if (line)
      line.label = given
        .slice(comment.from + 2, comment.to)
        .replace(/\s+/g, " ")
        .trim();
  }
  // Search histories list the newest line first.
  const isNewestFirst = lines.every((line, index) => line.number > (lines[index + 1]?.number ?? -1));
  return { text: pasted.toString(), lines: isNewestFirst ? lines.reverse() : lines };
}

function gatherLines(pasted: PastedText, given: string, grammar: Grammar): WrittenLine[] {
  const rows = rowsOf(pasted.shape, grammar);
  const numbered = isNumbered(rows);
  // The number of the next numbered row. Where it leaves a gap, the rows between may have lost theirs.
  const following: (number | undefined)[] = [];
  for (let index = rows.length - 1; index > 0; index--) following.push(rows[index]?.label?.number ?? following.at(-1));
  following.reverse();
  const lines: WrittenLine[] = [];
  let depth = 0;
  let quotes = 0;
  let lastText = "";
  let heading: string | undefined;

  const takeHeading = (span: Span) => {
    pasted.leaveOut(span, "heading");
    if (/^(?:database|platform|date|search|full|final)\b/i.test(given.slice(span.from, span.to))) return;
    heading = given
      .slice(span.from, span.to)
      .replace(/^#+|:$/g, "")
      .replace(/\s+/g, " ")
      .trim();
  };
  const start = (number: number, from: number, numberSpan?: Span): WrittenLine => {
    const line = { number, from, to: from, joints: [], filters: [], ...(numberSpan && { numberSpan }) };
    lines.push(line);
    [depth, quotes, lastText] = [0, 0, ""];
    return line;
  };
  const extend = (line: WrittenLine, from: number, to: number) => {
    const text = pasted.shape.slice(from, to);
    const note = text.search(FILTER_NOTE);
    const ownNote = grammar.filterNote ? text.search(grammar.filterNote) : -1;
    const end = Math.min(...[note, ownNote, text.length].filter((at) => at >= 0));
    if (end < text.length) line.filters.push(pasted.blank({ from: from + end, to }));
    const query = text.slice(0, end).trimEnd();
    if (!query) return;
    if (!lastText) line.from = from;
    if (!lastText && heading) line.label = heading;
    [line.to, lastText, heading] = [from + query.length, query, undefined];
    for (const mark of query.match(/[()"]/g) ?? []) {
      if (mark === '"') quotes++;
      else depth += mark === "(" ? 1 : -1;
    }
  };

  for (const [index, row] of rows.entries()) {
    const line = lines.at(-1);
    const next = rows[index + 1];
    const isOpen = line !== undefined && (!lastText || depth > 0 || quotes % 2 === 1 || endsOpen(lastText));
    const { label } = row;
    if (numbered && label && startsLine(row, line, isOpen, endsOpen(lastText) || !lastText)) {
      const from = row.from + label.length;
      const started = start(label.number, from, { from: row.from, to: from });
      if (headsNextRow(row.text.slice(label.length), next)) takeHeading({ from, to: row.to });
      else extend(started, from, row.to);
    } else if (line && numbered && !isOpen && /^\(?[\d,]+\)?$/.test(row.text)) pasted.leaveOut(row, "hit count");
    else if (line && row.text.search(FILTER_NOTE) === 0 && !row.text.endsWith(":")) extend(line, row.from, row.to);
    else if (rows.length > 1 && depth <= 0 && isHeading(row) && (next || line)) takeHeading(row);
    else if (line && (isOpen || continuesLine(row) || (!numbered && isPrefixOf(lastText, row)))) {
      if (depth === 0 && isLoneOperator(row)) line.joints.push(row);
      extend(line, row.from, row.to);
    } else if (numbered && isProse(row.text) && (!line || (isFinished(lastText) && (!next || next.label))))
      takeHeading(row);
    else if (
      line &&
      numbered &&
      !isCombination(row.text) &&
      (following[index] === line.number + 1 || !isFinished(lastText))
    )
      extend(line, row.from, row.to);
    else extend(start((line?.number ?? 0) + 1, row.from), row.from, row.to);
  }
  return lines;
}

/** A row of a wrapped line can start with a number too, so a doubtful one must be the number that comes next. */
function startsLine(
  { label, text }: Row,
  line: WrittenLine | undefined,
  isOpen: boolean,
  wantsOperand: boolean,
): boolean {
  if (!line || !label) return true;
  const isNext = Math.abs(label.number - line.number) === 1;
  const isAlone = label.length === text.length;
  if (isAlone && (wantsOperand || label.bare)) return isNext && !wantsOperand;
  if (isOpen && (label.bare || /^\S*\)/.test(text.slice(0, label.length))))
    return isNext && (!wantsOperand || label.number > line.number);
  return !label.bare || Math.abs(label.number - line.number) < 10;
}

/** "1. Population: adults", with the query on the row below. */
const headsNextRow = (text: string, next: Row | undefined): boolean =>
  next !== undefined &&
  !next.label &&
  /^[A-Z]/.test(text) &&
  isProse(text) &&
  !endsOpen(text) &&
  !continuesLine(next) &&
  !isProse(next.text) &&
  (text.includes(": ") || /^["'(]|^[A-Z-]{2,13} ?["(=]/.test(next.text));

/** Scopus's "TITLE-ABS-KEY", with its bracket on the row below. */
const isPrefixOf = (lastText: string, row: Row) =>
  row.text.startsWith("(") && /(?:^|[\s(])(?:TITLE|ABS|KEY)[A-Z-]*$/.test(lastText.slice(-20));

/** A number at the end of a line is a count if it cannot be part of the query, or if nearly every line has one. */
function removeHitCounts(lines: readonly WrittenLine[], pasted: PastedText, grammar: Grammar): void {
  const found = lines.map((line) => {
    const count = COUNT.exec(pasted.shape.slice(Math.max(line.from, line.to - 20), line.to))?.[1];
    if (!count) return undefined;
    const from = line.to - count.length;
    const query = pasted.shape.slice(line.from, from).trimEnd();
    const before = query.slice(-20);
    if (TAKES_NUMBER.test(before)) return undefined;
    const isClosed = CLOSED.test(before) || /\d$/.test(before);
    // Where words side by side mean AND, a bare number after a bracket may be a search word.
    const isMarked = count.endsWith(")") || (grammar.adjacent === "phrase" && !/\d$/.test(before));
    const isSure = (isClosed && isMarked) || pasted.shape.slice(line.from + query.length, from).includes("\t");
    return { line, isSure, isClosed, from, end: line.from + query.length };
  });
  const counts = found.filter((count) => count !== undefined);
  const isColumn = lines.length > 1 && counts.length >= lines.length * 0.7 && counts.some(({ isClosed }) => isClosed);
  for (const { line, isSure, from, end } of counts) {
    if (!isSure && !isColumn) continue;
    pasted.leaveOut({ from, to: line.to }, "hit count");
    line.to = end;
  }
}
