import { type Prose, say } from "../base/phrase.ts";
import { capitalised, formatCount, listOf } from "../base/wording.ts";
import type { Actor } from "../journal/entry.ts";
import { parseQuery } from "../query/read.ts";
import type { Query } from "../query/tree.ts";
import { printQuery } from "../query/write.ts";

const MONTHS = "January February March April May June July August September October November December".split(" ");

/** "2026-03-31" as "31 March 2026", and likewise a month, a year or the day of a timestamp. */
export function longDate(date: string): string {
  const [year, month, day] = date.slice(0, 10).split("-");
  return [day && Number(day), month && MONTHS[Number(month) - 1], year].filter(Boolean).join(" ");
}

/** "on 31 March 2026", or "between" the first and the last. */
export function period(dates: readonly string[]): string {
  const days = [...new Set(dates.map((date) => date.slice(0, 10)))].sort().map(longDate);
  return days.length > 1 ? `between ${days[0]} and ${days.at(-1)}` : `on ${days[0]}`;
}

export const countOrUnknown = (count: number | null): Prose => (count === null ? say`unknown` : formatCount(count));

export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

export const distinct = <Value>(values: readonly Value[]): Value[] => [...new Set(values)];

export const were = (count: number): string => (count === 1 ? "was" : "were");

export const asSentence = (text: string): string => text.trim().replace(/[^.!?。！？]$/u, "$&.");

const NUMBERS = ["No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

/** `plural` for the start of a sentence, where journals want no numeral. */
export function opening(count: number, one: string, many = `${one}s`): string {
  return `${NUMBERS[count] ?? `A total of ${formatCount(count)}`} ${count === 1 ? one : many}`;
}

/** Joins those that apply. */
export const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" ");

export const nameOf = ({ name, role }: Actor): string =>
  role === "agent" ? `the agent ${name}` : name === "researcher" ? "the researcher" : name;

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

function inWords(limit: Query): string {
  if (limit.kind === "or") return listOf(limit.operands.map(inWords), "or");
  if (limit.kind === "date") {
    const bounds = sentences(limit.from && `from ${longDate(limit.from)}`, limit.to && `up to ${longDate(limit.to)}`);
    return `records ${limit.basis} ${bounds}`;
  }
  if (limit.kind !== "limit") return printQuery(limit);
  return limit.name === "language" ? `records in ${capitalised(limit.value)}` : `${limit.name} “${limit.value}”`;
}

/** One of the limits that `filtersOf` gives, for a reader who does not know Lumen's syntax. */
export const limitInWords = (limit: string): string =>
  limit.startsWith("NOT ") ? `all but ${inWords(parseQuery(limit.slice(4)))}` : inWords(parseQuery(limit));
