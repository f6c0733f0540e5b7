import { z } from "zod";
import { dateSchema } from "../../review/plan/plan.ts";
import { CHINESE_NUMERAL, ENGLISH_NUMERAL, numeralValue } from "../numerals.ts";

/** Dates of publication, inclusive. With neither bound there is no limit. */
export const timeRangeSchema = z
  .strictObject({ from: dateSchema.optional(), to: dateSchema.optional() })
  .refine(({ from, to }) => !from || !to || from.slice(0, to.length) <= to, "The range ends before it starts.");
export type TimeRange = z.infer<typeof timeRangeSchema>;

export interface TimeExpression {
  /** The words as the question has them. */
  text: string;
  range: TimeRange;
  confidence: number;
  /** The question without those words. */
  rest: string;
}

export const dateToday = (): string => new Date().toISOString().slice(0, 10);

/** Above this an expression is applied without asking. */
export const CONFIDENT = 0.7;
/** A closed period that ended longer ago than this is more often a subject than a time of publication. */
const HISTORY_YEARS = 35;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const UNIT =
  "(?:m?[glm]|[kµμ]g|mcg|iu|k?cal|k?hz|[nc]m|ms|ppm|rpm|units|steps|cycles|patients|participants|cases|hours)";
const YEAR = `(?<![\\da-z.$]|\\d,)(?:19|20)\\d\\d(?![\\da-z%]|[.,]\\d|\\s?${UNIT}\\b|[元人名例個个])`;
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
const POINT = `(?:(?:\\b${DAY} )?\\b${MONTH}\\.? (?:${DAY},? )?${YEAR}|${YEAR}(?:[-/](?:0[1-9]|1[0-2])(?:[-/][0-3]\\d)?(?!\\d)| ?年(?: ?\\d\\d? ?月(?: ?\\d\\d? ?[日號号])?)?)?)`;
const COUNT = `(\\d{1,3}|${ENGLISH_NUMERAL}|${CHINESE_NUMERAL})`;
const PUBLICATIONS =
  "(?:research|stud(?:y|ies)|papers?|articles?|publications?|literature|evidence|trials?|news|reports?|coverage)";
const ABOUT_PUBLICATIONS = new RegExp(
  `\\b(?:published|${PUBLICATIONS})\\b|新[聞闻]|[報报][導导道]|[發发]表|[論论]文|文[獻献]|研究`,
  "i",
);

const pad = (number: number | string) => String(number).padStart(2, "0");

/** "2024-11" for "November 2024", "2024/11" or "2024年11月". */
function dateOf(point: string): string {
  const year = point.match(/\d{4}/)?.[0] ?? "";
  const numbers = point.replace(year, "").match(/\d+/g) ?? [];
  const named = MONTHS.findIndex((month) => point.toLowerCase().includes(month));
  return [year, ...(named < 0 ? numbers : [named + 1, ...numbers]).map(pad)].join("-");
}

/** The year, month or day next to this one. */
function step(from: string, by: number): string {
  const [year = 0, month, day] = from.split("-").map(Number);
  if (month === undefined) return String(year + by);
  const moved = day === undefined ? Date.UTC(year, month - 1 + by) : Date.UTC(year, month - 1, day + by);
  return new Date(moved).toISOString().slice(0, from.length);
}

function lastPeriod(count: number, unit: string, today: string): TimeRange {
  if (/decade/i.test(unit)) return { from: step(today.slice(0, 4), -10 * count) };
  // Whole years and months, because many records carry no finer date: the range errs on the wide side.
  if (/year|年/i.test(unit)) return { from: step(today.slice(0, 4), -count) };
  if (/month|月/i.test(unit)) return { from: step(today.slice(0, 7), -count) };
  return { from: step(today, /day|天|日/i.test(unit) ? -count : -7 * count) };
}

interface Rule {
  pattern: string;
  confidence: number;
  /** Whether the words may as well date an event, as in "mortality in 2020", whose studies come out later. */
  needsPublicationCue?: boolean;
  range(groups: string[], today: string): TimeRange;
}

const only = (point: string): TimeRange => ({ from: point, to: point });
const NOT_OF = "(?! (?:of|before|after)\\b)";

// The first rule that matches decides.
const RULES: Rule[] = [
  {
    pattern: `(?:\\b(?:between|from|in|during) |[從从自在])?(${POINT}) ?(?:[-–—~至到]|to|through|until|(?<=between .{4,20})and) ?(${POINT})(?:之?[間间]|期[間间])?`,
    confidence: 0.95,
    range: ([from = "", to = ""]) => ({ from: dateOf(from), to: dateOf(to) }),
  },
  {
    pattern: `(${YEAR})[-–](1[3-9]|[2-9]\\d)(?![\\d-])`,
    confidence: 0.85,
    range: ([from = "", to = ""]) => ({ from, to: from.slice(0, 2) + to }),
  },
  {
    pattern: `(?:\\bfrom |[從从自])?(${POINT}) ?(?:onwards?|(?:and|or) later|(?:[-–]|to) ?(?:the )?(?:present|now|date)\\b|以[來来後后]|之[後后]|[至迄]今|起)|(?:\\bsince |自[從从]?)(${POINT})`,
    confidence: 0.95,
    range: ([from = ""]) => ({ from: dateOf(from) }),
  },
  {
    pattern: `\\b(?:after |post-)(${POINT})`,
    confidence: 0.9,
    range: ([from = ""]) => ({ from: step(dateOf(from), 1) }),
  },
  {
    pattern: `\\b(?:before |prior to |pre-)(${POINT})|(${POINT}) ?[以之]前`,
    confidence: 0.9,
    range: ([to = ""]) => ({ to: step(dateOf(to), -1) }),
  },
  {
    pattern: `(?:\\b(?:until|up to|through) |截至)(${POINT})`,
    confidence: 0.9,
    range: ([to = ""]) => ({ to: dateOf(to) }),
  },
  {
    pattern: `\\b(?:(?:in|over|during|from|within) )?(?:the )?(?:last|past) (?:${COUNT} )?(year|decade)s?\\b${NOT_OF}|(?:最?近|[過过]去) ?${COUNT} ?(年)[來来內内間间]?`,
    confidence: 0.9,
    range: (groups, today) => lastPeriod(numeralValue(groups.at(-2) ?? "1"), groups.at(-1) ?? "", today),
  },
  {
    // "Falls in the past six months" is what a study asked its patients.
    pattern: `\\b(?:(?:in|over|during|from|within) )?(?:the )?(?:last|past) (?:${COUNT} )?(month|week|day)s?\\b${NOT_OF}|(?:最?近|[過过]去) ?${COUNT} ?[個个]?(月|週|周|星期|天|日)[來来內内]?`,
    confidence: 0.9,
    needsPublicationCue: true,
    range: (groups, today) => lastPeriod(numeralValue(groups.at(-2) ?? "1"), groups.at(-1) ?? "", today),
  },
  { pattern: "\\bthis year\\b|今年", confidence: 0.9, range: (_, today) => only(today.slice(0, 4)) },
  { pattern: "(?<![過过失])去年", confidence: 0.9, range: (_, today) => only(step(today.slice(0, 4), -1)) },
  {
    pattern: `(?:\\b(?:in|during|from) |在)?(?=\\S*(?: \\S+)? ?${MONTH}|${MONTH}|\\d{4}(?:[-/]\\d| ?年 ?\\d))(${POINT})`,
    confidence: 0.85,
    range: ([point = ""]) => only(dateOf(point)),
  },
  {
    pattern: `\\b(?:in|during|from) the ((?:19|20)\\d)0s\\b|((?:19|20)\\d)0 ?年代`,
    confidence: 0.85,
    needsPublicationCue: true,
    range: ([decade]) => ({ from: `${decade}0`, to: `${decade}9` }),
  },
  {
    pattern: `\\b(?:published (?:in )?|(?<=${PUBLICATIONS} )(?:in|from) |in (?=\\d{4}\\W*$))(${YEAR})|(${YEAR}) ?(?:年(?!代)|(?=${PUBLICATIONS}))`,
    confidence: 0.8,
    needsPublicationCue: true,
    range: ([year = ""]) => only(year),
  },
  {
    // "Recent" alone is no cue: a recent stroke or recent immigrants are subjects.
    pattern: `\\b(?:(?:most )?recent|current)(?= (?:${PUBLICATIONS}|advances|developments|progress|trends|work|findings)\\b)|\\b(?:in )?(?:recent|(?:the )?(?:last|past) (?:few|several)) (?:years|months)\\b|\\b(?:latest|newest|lately|nowadays)\\b|\\brecently\\W*$|(?:最?近|[過过]去)[幾几數数]年[來来]?|近年[來来]?|最近|近期|最新|近[來来]`,
    confidence: 0.5,
    range: (_, today) => lastPeriod(5, "year", today),
  },
];

let patterns: RegExp[] | undefined;

/** The period that a question limits itself to. `today` is "2027-01-02". A year that dates the subject is none. */
export function parseTimeExpression(question: string, today = dateToday()): TimeExpression | undefined {
  const text = question
    .normalize("NFKC")
    .replace(/[零〇一二三四五六七八九]{4}(?=年)|(?<=年)[一二三四五六七八九十]{1,2}(?=月)/g, (numeral) =>
      String(numeralValue(numeral)),
    )
    .replace(/民[國国] ?(\d{2,3}) ?(?=年)/g, (_, year) => String(1911 + Number(year)));
  patterns ??= RULES.map(({ pattern }) => new RegExp(pattern, "i"));
  const thisYear = Number(today.slice(0, 4));
  for (const [index, rule] of RULES.entries()) {
    const match = patterns[index]?.exec(text);
    if (!match) continue;
    const rest = `${text.slice(0, match.index)} ${text.slice(match.index + match[0].length)}`.trim();
    if (rule.needsPublicationCue && /[\p{L}\d]/u.test(rest) && !ABOUT_PUBLICATIONS.test(text)) continue;
    const range = rule.range(match.slice(1).filter(Boolean), today);
    const [from, to] = [range.from, range.to].map((bound) => Number(bound?.slice(0, 4)));
    const isSubject =
      Number(from) > thisYear || (Number(to) < thisYear - HISTORY_YEARS && !ABOUT_PUBLICATIONS.test(text));
    if (isSubject || !timeRangeSchema.safeParse(range).success) return undefined;
    return { text: match[0].trim(), range, confidence: rule.confidence, rest: rest.replace(/\s+/g, " ") };
  }
  return undefined;
}
