const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const YEAR = /(?<!\d)(?:1[5-9]|20)\d\d(?!\d)/;
const MONTH_NAME = new RegExp(`(?<![a-z])(?:${MONTHS.join("|")})`, "i");

type Parts = [month?: number, day?: number];

function monthAndDay(text: string): Parts {
  const yearFirst = text.match(/^\d{4}[-/. ](\d\d?)(?:[-/. ](\d\d?))?(?!\d)(?! ?[a-z]{3})/i);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[2])];
  const name = text.match(MONTH_NAME)?.[0].toLowerCase();
  if (name) return [MONTHS.indexOf(name) + 1, Number(text.match(/(?<![\d:])\d\d?(?![\d:])/)?.[0])];
  const [, first, second] = (text.match(/^(\d\d?)(?:[-/.](\d\d?))?(?:[-/.]\d{4}|$)/) ?? []).map(Number);
  if (!first || !second) return [first];
  // "4/3/2024" is April in one country and March in another, so it gives only its year.
  return first > 12 || second > 12 || first === second ? [Math.min(first, second), Math.max(first, second)] : [];
}

/** A spreadsheet's count of days, as a date. Some count from 1904, so it is trusted only if it falls in the given year. */
function fromDayNumber(text: string | undefined, year: string | undefined): string | undefined {
  if (!text || !/^\d{5}$/.test(text)) return undefined;
  const date = new Date(Date.UTC(1899, 11, 30 + Number(text))).toISOString().slice(0, 10);
  return date.slice(0, 4) === year ? date : undefined;
}

/**
 * The year and ISO date in what a format gives as its year and its date. Either may be whole ("2024/04/03/",
 * "1 Dec 2024") and the date may lack the year ("SEP 22"). A year that cannot be read is given back as written.
 */
export function readDate(yearText?: string, dateText?: string): { year?: string; date?: string } {
  if (dateText === undefined && yearText?.length === 4 && YEAR.test(yearText)) return { year: yearText };
  const text = (fromDayNumber(dateText, yearText) ?? dateText ?? yearText ?? "").replace(
    /^(\d{4})(\d\d)(\d\d)$/,
    "$1-$2-$3",
  );
  const year = yearText?.match(YEAR)?.[0] ?? text.match(YEAR)?.[0];
  if (!year) return { year: /\d/.test(text) ? text : undefined };
  const [month = 0, day = 0] = monthAndDay(text);
  if (!(month >= 1 && month <= 12)) return { year };
  const parts = day >= 1 && day <= 31 ? [month, day] : [month];
  return {
    year,
    date: [text.match(YEAR)?.[0] ?? year, ...parts.map((part) => String(part).padStart(2, "0"))].join("-"),
  };
}
