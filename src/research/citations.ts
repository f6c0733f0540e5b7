import { tokenize } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import type { Citation, Claim, Withheld } from "./brief.ts";
import { CHINESE_NUMERAL, ENGLISH_NUMERAL, numeralValue } from "./numerals.ts";

/** Fewer words than this are in any text, and so support nothing. */
const SHORTEST_QUOTE = 3;

const LOOKALIKES = [`'‘’`, `"“”`, "-‐‑–—−", ",，", ":：", ";；", "(（", ")）"];
const WORD_CHARACTER = "[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\d]";
const IS_WORD_CHARACTER = new RegExp(WORD_CHARACTER, "u");
// A quotation may not begin or end inside a word or a number: "5 mg" is not in "2.5 mg", nor "safe" in "unsafe".
const SPLITS_A_WORD = new RegExp(
  `(?<=${WORD_CHARACTER})(?=${WORD_CHARACTER})|(?<=\\d[.,·])(?=\\d)|(?<=\\d)(?=[.,·]\\d)`,
  "uy",
);

/** The text without spaces, capitals or variants of punctuation, and where each character of that came from. */
function flatten(text: string): { flat: string; origins: number[] } {
  let flat = "";
  const origins: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (/\s/.test(character)) continue;
    const lookalike = IS_WORD_CHARACTER.test(character) ? undefined : LOOKALIKES.find((set) => set.includes(character));
    flat += (lookalike ?? character.toLowerCase()).charAt(0);
    origins.push(at);
  }
  return { flat, origins };
}

function isWholeWords(text: string, from: number, to: number): boolean {
  return [from, to].every((at) => {
    SPLITS_A_WORD.lastIndex = at;
    return !SPLITS_A_WORD.test(text);
  });
}

/** The source's own characters for a quotation, which may differ from it in spacing, case and the shape of marks. */
function findQuote(quote: string, text: string): string | undefined {
  const exactly = text.indexOf(quote);
  if (exactly >= 0 && isWholeWords(text, exactly, exactly + quote.length)) return quote;
  const wanted = flatten(quote).flat;
  const { flat, origins } = flatten(text);
  for (let at = flat.indexOf(wanted); at >= 0; at = flat.indexOf(wanted, at + 1)) {
    const [from = 0, last = 0] = [origins[at], origins[at + wanted.length - 1]];
    if (isWholeWords(text, from, last + 1)) return text.slice(from, last + 1);
  }
  return undefined;
}

const SCALES: Record<string, number> = {
  hundred: 100,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  萬: 1e4,
  万: 1e4,
  億: 1e8,
  亿: 1e8,
};
const SCALE = `(?: ?(${Object.keys(SCALES).join("|")}))?`;
const DIGITS = "\\d{1,3}(?:,\\d{3})+(?!\\d)(?:\\.\\d+)?|\\d+(?:\\.\\d+)?|(?<![\\p{L}\\d)])\\.\\d+";
// In a claim, "one" and 一 are mostly articles, and a Chinese numeral counts only before a unit.
const STATED = `${DIGITS}|\\b(?!one\\b(?! (?:hundred|thousand|million|billion|in|per ?cent)))${ENGLISH_NUMERAL}|(?<=百分之)${CHINESE_NUMERAL}|(?!一[^十百千萬万成倍]|百分)${CHINESE_NUMERAL}(?=[萬万億亿成倍人名位例年月天週周歲岁次項项篇])`;
const QUOTED = `${DIGITS}|\\b${ENGLISH_NUMERAL}|${CHINESE_NUMERAL}`;
const STATED_NUMBERS = new RegExp(`(${STATED})${SCALE}`, "giu");
const QUOTED_NUMBERS = new RegExp(`(${QUOTED})${SCALE}`, "giu");

function numbersIn(text: string, pattern: RegExp): { text: string; value: number }[] {
  const plain = text
    .normalize("NFKC")
    .replace(/(?<=\d)·(?=\d)/g, ".")
    .replace(/(?<=\b\d{1,3}) (?=\d{3}\b)/g, ",");
  return Array.from(plain.matchAll(pattern), ([whole, numeral = "", scale = ""]) => {
    const value = numeralValue(numeral.replaceAll(",", "").replace(/^\./, "0."));
    return { text: whole, value: Number((value * (SCALES[scale.toLowerCase()] ?? 1)).toPrecision(12)) };
  });
}

/** The first number in the text that none of the quotations holds. */
export function unquotedNumber(text: string, citations: readonly Citation[]): string | undefined {
  if (citations.some(({ quote }) => quote === text)) return undefined;
  const quoted = new Set(citations.flatMap(({ quote }) => numbersIn(quote, QUOTED_NUMBERS).map(({ value }) => value)));
  return numbersIn(text, STATED_NUMBERS).find(({ value }) => !quoted.has(value))?.text;
}

type RecordOf = (id: string) => SourceRecord | undefined;

function checkClaim(claim: Claim, recordOf: RecordOf): Claim | Withheld {
  const withhold = (reason: Withheld["reason"], detail = ""): Withheld => ({
    text: claim.text,
    kind: claim.kind,
    reason,
    detail,
  });
  if (claim.citations.length === 0) return withhold("no-citation");
  const citations: Citation[] = [];
  for (const { id, quote: given } of claim.citations) {
    const record = recordOf(id);
    if (!record) return withhold("not-retrieved", id);
    if (tokenize(given).length < SHORTEST_QUOTE) return withhold("quote-too-short", id);
    const quote = findQuote(given.trim(), record.abstract ?? "") ?? findQuote(given.trim(), record.title ?? "");
    if (quote === undefined) return withhold("quote-not-found", id);
    citations.push({ id, quote });
  }
  const number = unquotedNumber(claim.text, citations);
  return number === undefined ? { ...claim, citations } : withhold("number-not-quoted", number);
}

/** Parts claims into those that every one of their citations bears out, now quoting verbatim, and the rest. */
export function checkClaims(claims: readonly Claim[], recordOf: RecordOf): { claims: Claim[]; withheld: Withheld[] } {
  const checked = claims.map((claim) => checkClaim(claim, recordOf));
  return {
    claims: checked.filter((each) => "citations" in each),
    withheld: checked.filter((each) => "reason" in each),
  };
}
