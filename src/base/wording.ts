import { english, type Phrase, type Prose, say } from "./phrase.ts";

/** 36935 as "36,935". Not `toLocaleString`, which costs a command 20 ms to load. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

const nounFor = (count: number, one: string, many = `${one}s`): string => (count === 1 ? one : many);

/** "1 paper", "2 papers". */
export const counted = (count: number, one: string, many?: string): Phrase => ({
  say: ["", formatCount(count), ` ${nounFor(count, one, many)}`],
});

export const joined = (items: readonly Prose[], separator: Prose = say`, `): Phrase => ({
  say: ["", ...items.flatMap((item, index) => (index === 0 ? [item, ""] : [separator, "", item, ""]))],
});

/** One after another, leaving out those that are not there. */
export const sentences = (...items: (Prose | false | null | undefined)[]): Phrase =>
  joined(
    items.flatMap((item) => item || []),
    say` `,
  );

export const distinct = (items: readonly Prose[]): Prose[] => [
  ...new Map(items.map((item) => [english(item), item])).values(),
];

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly Prose[], conjunction: "and" | "or" = "and"): Prose {
  const last = items.at(-1) ?? "";
  if (items.length < 2) return last;
  const others = joined(items.slice(0, -1));
  return conjunction === "and" ? say`${others} and ${last}` : say`${others} or ${last}`;
}

// For text that is only ever English: the terminal's and the report's.
export const plural = (count: number, one: string, many?: string): string =>
  `${formatCount(count)} ${nounFor(count, one, many)}`;
export const listOf = (items: readonly Prose[], conjunction?: "and" | "or"): string =>
  english(listed(items, conjunction));
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
