import { canonicalJson } from "../../base/hash.ts";
import type { SourceRecord } from "../record.ts";

/** Fields that describe where it was published come from one record, so an e-pub year never meets a print volume. */
function completeness(record: SourceRecord): number {
  const located = [record.volume, record.pages, record.year].filter(Boolean).length;
  return located * 100 + (record.pmid ? 50 : 0) + Object.keys(record).length;
}

function fullestFirst(a: SourceRecord, b: SourceRecord): number {
  return completeness(b) - completeness(a) || (canonicalJson(a) < canonicalJson(b) ? -1 : 1);
}

/** The value that scores highest; the earliest on a tie. */
function best<Value>(values: (Value | undefined)[], score: (value: Value) => number): Value | undefined {
  return values.filter((value) => value !== undefined).sort((a, b) => score(b) - score(a))[0];
}

function union(lists: (string[] | undefined)[]): string[] | undefined {
  const items = new Map<string, string>();
  for (const item of lists.flatMap((list) => list ?? [])) {
    if (!items.has(item.toLowerCase())) items.set(item.toLowerCase(), item);
  }
  return items.size > 0 ? [...items.values()] : undefined;
}

const isShouted = (text: string): boolean => !/\p{Ll}/u.test(text) && /\p{Lu}/u.test(text);
const isGarbled = (text: string): boolean => /\ufffd|Ã[\u0080-\u00bf]|â€|<\/?[a-z]+>|&#?\w+;/.test(text);
const cleanliness = (text: string): number => -Number(isShouted(text)) - Number(isGarbled(text));

/** A longer title wins only by real words, such as a subtitle: not by a full stop or a database's bracketed note. */
const titleScore = (title: string): number =>
  cleanliness(title) * 1000 + Math.floor(title.replace(/(?<=.)\[[^\]]*\]|[^\p{L}\p{N}]/gu, "").length / 8);

const authorsScore = (authors: string[]): number =>
  authors.filter((name) => !/^et al\.?$|^others$/i.test(name)).length * 1000 +
  cleanliness(authors.join("")) * 400 +
  Math.min(199, authors[0]?.match(/\p{L}/gu)?.length ?? 0);

/** One record with the best of each field. It has the id of the fullest, and does not depend on their order. */
export function mergeRecords(records: readonly SourceRecord[]): SourceRecord {
  const ranked = records.toSorted(fullestFirst);
  const [fullest] = ranked;
  if (!fullest) throw new RangeError("There are no records to merge.");
  if (ranked.length === 1) return fullest;

  const merged = { ...fullest };
  const all = <Name extends keyof SourceRecord>(name: Name) => ranked.map((record) => record[name]);
  const set = <Name extends keyof SourceRecord>(name: Name, value: SourceRecord[Name] | undefined) => {
    if (value !== undefined) merged[name] = value;
  };
  for (const { date: _date, ...record } of ranked.toReversed()) Object.assign(merged, record);

  set("title", best(all("title"), titleScore));
  set(
    "abstract",
    best(all("abstract"), (text) => text.length),
  );
  set("authors", best(all("authors"), authorsScore));
  set(
    "affiliations",
    best(all("affiliations"), (list) => list.length),
  );
  set(
    "venue",
    best(all("venue"), (venue) => cleanliness(venue) * 1000 + venue.replace(/[:=(].*/, "").trim().length),
  );
  set(
    "pages",
    best(all("pages"), (pages) => Number(/\d\s*[-–]+\s*\w/.test(pages))),
  );
  set(
    "date",
    best(
      all("date").filter((date) => date?.startsWith(String(merged.year))),
      (date) => date.length,
    ),
  );
  // Many sources call everything an article, so any other type says more.
  set(
    "type",
    best(all("type"), (type) => (type === "preprint" ? -1 : Number(type.startsWith("conference-")))),
  );
  set("citedByCount", best(all("citedByCount"), Number));
  set("retracted", best(all("retracted"), Number));
  set(
    "access",
    best(all("access"), (access) => Number(access === "open")),
  );
  for (const name of ["publicationTypes", "keywords", "mesh", "notes"] as const) set(name, union(all(name)));
  return merged;
}
