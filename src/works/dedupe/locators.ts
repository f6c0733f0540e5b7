import type { SourceRecord } from "../record.ts";

/** Where in a venue a publication stands. */
export interface Locator {
  volume: number | undefined;
  issue: number | undefined;
  firstPage: number | undefined;
  lastPage: number | undefined;
  /** The letter of pages such as S12, A186 or e44, which have a numbering of their own. */
  series: string;
  /** True when `firstPage` numbers an online article, such as e1004 or c1804, which may have pages in print too. */
  isArticleNumber: boolean;
  supplement: number | undefined;
  inSupplement: boolean;
}

function numberIn(text: string | undefined): number | undefined {
  const digits = text?.match(/\d+/)?.[0];
  return (digits && Number(digits)) || undefined;
}

/** Ranges that a spreadsheet turned into dates, counts of pages, and ranges whose start was overwritten. */
const NOT_PAGES = /jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^\D*-|^\d+ ?(?:pp?|pages)\.?$|\//i;
const PAGES = /([a-z]*)(\d+)([a-z]?)(?:\s*[-‐-―−]+\s*([a-z]*)(\d+))?/i;

function readPages(text = ""): Pick<Locator, "firstPage" | "lastPage" | "series" | "isArticleNumber"> {
  const [, before = "", first, after = "", lastSeries, last] = (!NOT_PAGES.test(text) && text.match(PAGES)) || [];
  const series = (before.replace(/^pp?$/i, "") || after).toLowerCase();
  // MEDLINE shortens 221-228 to 221-8, and Web of Science ends 1022-1031 as 1022-U45.
  const whole =
    first && last && lastSeries !== "U" ? first.slice(0, Math.max(0, first.length - last.length)) + last : undefined;
  const [firstPage, lastPage] = [numberIn(first), numberIn(whole)];
  if (firstPage && lastPage && lastPage > firstPage) return { firstPage, lastPage, series, isArticleNumber: false };
  const isArticleNumber = /^e\d|^[a-r]\d{4}/.test(text) || (firstPage ?? 0) > 19_999;
  return { firstPage, lastPage: lastPage === firstPage ? lastPage : undefined, series, isArticleNumber };
}

export function readLocator({ volume = "", issue = "", pages, year }: SourceRecord): Locator {
  const number = numberIn(volume.replace(/\(.*|^[^(]*\)|(?:part|pt)\.? \d+/i, ""));
  const numbered = (text: string | undefined) => numberIn(text?.replace(/(?:sup|spec|sp\.|part|pt|s\d).*/i, ""));
  const inSupplement = /sup|abstract|\bs\d|\ds\b/i.test(`${volume} ${issue}`);
  const range = readPages(pages);
  const isWholeSupplement = inSupplement && (pageCount(range) ?? 0) > 100;
  return {
    // Some databases put the year where a volume is missing.
    volume: number && Math.abs(number - (year ?? 2000)) > (year ? 1 : 40) ? number : undefined,
    issue: numbered(volume.match(/\((.*?)\)/)?.[1] ?? issue),
    ...(isWholeSupplement ? readPages() : range),
    inSupplement,
    supplement: inSupplement ? numberIn(`${volume} ${issue}`.match(/(?:sup[a-z.]* ?|\bs)\d+/i)?.[0]) : undefined,
  };
}

export const pageCount = ({ firstPage, lastPage }: Pick<Locator, "firstPage" | "lastPage">): number | undefined =>
  firstPage && lastPage && lastPage - firstPage + 1;

export type Agreement = "same" | "different" | "unknown";

export function agreement<Value>(a: Value | undefined, b: Value | undefined): Agreement {
  if (a === undefined || b === undefined) return "unknown";
  return a === b ? "same" : "different";
}

export function comparePages(a: Locator, b: Locator): Agreement | "overlapping" {
  if (!a.firstPage || !b.firstPage) return "unknown";
  if (a.series && b.series && a.series !== b.series) return a.firstPage === b.firstPage ? "unknown" : "different";
  // Online articles are all paged from 1, whatever number or pages they get in the issue.
  if (a.firstPage === 1 || b.firstPage === 1) {
    return a.firstPage === b.firstPage && a.lastPage === b.lastPage ? "same" : "unknown";
  }
  if (a.firstPage === b.firstPage) return "same";
  const shared = Math.min(a.lastPage ?? a.firstPage, b.lastPage ?? b.firstPage) - Math.max(a.firstPage, b.firstPage);
  // One shared page is where a letter ends and the next begins.
  if (shared > 0 || (shared === 0 && (!a.lastPage || !b.lastPage))) return "overlapping";
  return a.isArticleNumber === b.isArticleNumber ? "different" : "unknown";
}
