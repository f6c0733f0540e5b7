import { say } from "../../base/phrase.ts";
import type { Place } from "../syntaxes/syntax.ts";
import type { DateRange } from "../tree.ts";
import { excerpt } from "./findings.ts";

const DATE = /^(\d{4})(?:[-/.](\d{1,2})(?:[-/.](\d{1,2}))?|(\d{2})(\d{2})?)?$/;

/** Platforms have no open ranges, so people write a year beyond any record, and so does Lumen. */
export const FIRST_YEAR = "1000";
export const LAST_YEAR = "3000";

const daysIn = (year: number, month: number): number => new Date(Date.UTC(year, month, 0)).getUTCDate();

/** "2020/3/1" or "20200301" as "2020-03-01". */
function isoDate(text: string): string | undefined {
  const match = DATE.exec(text);
  if (!match) return undefined;
  const [year, month, day] = [match[1], match[2] ?? match[4], match[3] ?? match[5]];
  if (month && (Number(month) < 1 || Number(month) > 12)) return undefined;
  if (day && (Number(day) < 1 || Number(day) > daysIn(Number(year), Number(month)))) return undefined;
  return [year, month?.padStart(2, "0"), day?.padStart(2, "0")].filter(Boolean).join("-");
}

/** A range from bounds as they are written. An empty bound, or a word such as "current", is open. */
export function dateRange(
  basis: DateRange["basis"],
  first: string | undefined,
  last: string | undefined,
  { span, findings }: Place,
): DateRange | undefined {
  const bounds: (string | undefined)[] = [];
  for (const written of [first?.trim(), last?.trim()]) {
    const isOpen = !written || /^(?:current|present|now|\*)$/i.test(written);
    const date = isOpen ? undefined : isoDate(written);
    if (!isOpen && !date) {
      return findings.error(
        "bad-date",
        say`“${excerpt(written)}” is not a date. A year has four digits, and comes first.`,
        span,
      );
    }
    bounds.push(date);
  }
  const [from, to] = bounds;
  if (from && to && from.slice(0, to.length) > to) {
    return findings.error("bad-date", say`The range starts in ${from}, after it ends in ${to}.`, span);
  }
  const range: DateRange = {
    kind: "date",
    basis,
    ...(from && from.slice(0, 4) > FIRST_YEAR && { from }),
    ...(to && to < LAST_YEAR && { to }),
    span,
  };
  if (to || !last || !/[a-z]/i.test(last)) return range;
  const message = say`“${last.trim()}” is read as no end date. To repeat an earlier search, put in the date that it was run.`;
  return findings.approximate(range, { code: "date-open", message, effect: "broader", severity: "note" });
}

/** For platforms that want both ends of a range. */
const [EARLY_YEAR, LATE_YEAR] = ["1800", "2099"];

/** The first and last day, as "20200301". */
export function dayBounds({ from, to }: Pick<DateRange, "from" | "to">): [string, string] {
  const [firstYear = EARLY_YEAR, firstMonth = "01", firstDay = "01"] = (
    from ?? (to && to < EARLY_YEAR ? FIRST_YEAR : EARLY_YEAR)
  ).split("-");
  const [year = LATE_YEAR, month = "12", day = daysIn(Number(year), Number(month))] = (
    to ?? (from && from > LATE_YEAR ? LAST_YEAR : LATE_YEAR)
  ).split("-");
  return [firstYear + firstMonth + firstDay, `${year}${month}${day}`];
}

export const yearRange = (range: DateRange): string =>
  dayBounds(range)
    .map((day) => day.slice(0, 4))
    .join("-");
