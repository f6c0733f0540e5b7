import { dateRange, dayBounds } from "../../reading/dates.ts";
import type { DateRange } from "../../tree.ts";
import type { Scope } from "../syntax.ts";

/** Outside a limit command, Ovid searches dates as words: "201*.yr." is a decade, and "2020031*.ed." ten days. */
export const datesByPrefix = (basis: DateRange["basis"]): Scope => ({
  values: [
    (text, place) => {
      const digits = /^(\d{1,8})[*$]$/.exec(text)?.[1];
      if (!digits) return dateRange(basis, text, text, place);
      if (digits.length <= 4) return dateRange(basis, digits.padEnd(4, "0"), digits.padEnd(4, "9"), place);
      if (digits.length % 2 === 0) return dateRange(basis, digits, digits, place);
      const [stem, tens] = [digits.slice(0, -1), Number(digits.slice(-1)) * 10];
      const most =
        digits.length === 5 ? 12 : Number(dayBounds({ to: `${stem.slice(0, 4)}-${stem.slice(4)}` })[1].slice(-2));
      const bound = (number: number) => stem + String(number).padStart(2, "0");
      return dateRange(basis, bound(Math.max(1, tens)), bound(Math.min(most, tens + 9)), place);
    },
  ],
});

/** The fewest prefixes that cover the numbers from `first` to `last`, which are of one length. */
function prefixes(first: string, last: string, prefix = ""): string[] {
  const [low, high] = [prefix.padEnd(first.length, "0"), prefix.padEnd(first.length, "9")];
  if (high < first || low > last || !isDatePrefix(prefix)) return [];
  if (low >= first && high <= last) return [prefix.length === first.length ? `"${prefix}"` : `${prefix}*`];
  return [..."0123456789"].flatMap((digit) => prefixes(first, last, prefix + digit));
}

function isDatePrefix(prefix: string): boolean {
  if (prefix.length <= 4) return true;
  const month = prefix.slice(4, 6);
  if (month.length === 1) return month < "2";
  if (month === "00" || month > "12") return false;
  const lastDay = dayBounds({ to: `${prefix.slice(0, 4)}-${month}` })[1].slice(-2);
  return prefix.slice(6) !== "00" && prefix.slice(6) <= lastDay;
}

export function inlineDate(range: DateRange): string {
  const [first, last] = dayBounds(range);
  // Bounds are padded past the calendar, so that a whole month or year is one prefix.
  const padded = (range.to ?? "2099").replaceAll("-", "").padEnd(8, "9");
  const start = first.replace(/0101$/, "0000").replace(/01$/, "00");
  const words = range.basis === "published" ? prefixes(first.slice(0, 4), last.slice(0, 4)) : prefixes(start, padded);
  return `${words.length > 1 ? `(${words.join(" or ")})` : words[0]}.${range.basis === "published" ? "yr" : "ed"}.`;
}
