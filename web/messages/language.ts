import { readStored, store } from "../api/stored.ts";

export const LANGUAGES = { en: "English", "zh-Hant": "繁體中文" };

const chosen = readStored<string>("language") ?? navigator.language;
export const language: keyof typeof LANGUAGES = chosen.startsWith("zh") ? "zh-Hant" : "en";

export function switchLanguage(next: string): void {
  store("language", next);
  location.reload();
}

type Phrase = (...values: never[]) => string;
type Pair = readonly [english: string, chinese: string] | readonly [english: Phrase, chinese: Phrase];

/** One area of the catalogue. Each message is a pair, so one with no translation does not compile. */
export function messages<Pairs extends Record<string, Pair>>(pairs: Pairs) {
  const chosen = Object.entries(pairs).map(([key, pair]) => [key, pair[language === "en" ? 0 : 1]]);
  // `fromEntries` forgets the keys.
  return Object.fromEntries(chosen) as { [Key in keyof Pairs]: Pairs[Key][number] };
}

const locale = language === "en" ? "en-GB" : "zh-TW";
const numbers = new Intl.NumberFormat(locale);
const shortNumbers = new Intl.NumberFormat(locale, { notation: "compact" });
const percents = new Intl.NumberFormat(locale, { style: "percent" });
const times = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const lists = new Intl.ListFormat(locale);

/** An unknown count is "?", never 0. */
export const count = (value: number | null | undefined): string => (value == null ? "?" : numbers.format(value));
export const shortCount = (value: number): string => (value < 10_000 ? count(value) : shortNumbers.format(value));
export const percent = (share: number): string => percents.format(share);
export const dateTime = (iso: string): string => times.format(new Date(iso));
export const listOf = (items: readonly string[]): string => lists.format(items);
export const range = (
  { low, high }: { low: number; high: number },
  format: (value: number) => string = count,
): string => (low === high ? format(low) : `${format(low)}–${format(high)}`);
/** For English: "1 hit", "2 hits". */
export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;
export const outOf = (done: number, total: number | null | undefined): string =>
  total == null ? count(done) : `${count(done)} / ${count(total)}`;
export const labelled = (label: string, value: string): string =>
  language === "en" ? `${label}: ${value}` : `${label}：${value}`;
