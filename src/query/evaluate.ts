import { tokenize, tokenizePattern } from "../text/tokenize.ts";
import { parseHeading } from "../works/headings.ts";
import { normalizeDoi } from "../works/identifiers.ts";
import type { SourceRecord } from "../works/record.ts";
import type { DateRange, Field, Heading, Limit, Near, Query, Term } from "./tree.ts";
import { hasWildcard, tokenMatcher } from "./wildcards.ts";

export type TextField = Exclude<Field, "all">;
export const TEXT_FIELDS = ["title", "abstract", "keywords", "headings", "author", "venue", "affiliation"] as const;

export const textFieldsOf = (fields: readonly Field[]): readonly TextField[] =>
  fields.includes("all") ? TEXT_FIELDS : (fields as readonly TextField[]);

/** The texts of one field. Each keyword, heading or author is its own text: no phrase or proximity spans two. */
export function textsOf(record: SourceRecord, field: TextField): readonly string[] {
  switch (field) {
    case "keywords":
      return record.keywords ?? [];
    case "headings":
      return record.mesh ?? [];
    case "author":
      return record.authors ?? [];
    case "affiliation":
      return record.affiliations ?? [];
    default: {
      const text = record[field];
      return text ? [text] : [];
    }
  }
}

/** A record that tokenizes each field at most once, however many queries are put to it. */
export class Searchable {
  readonly record: SourceRecord;
  readonly #tokens: Partial<Record<TextField, string[][]>> = {};

  constructor(record: SourceRecord) {
    this.record = record;
  }

  tokens(field: TextField): readonly (readonly string[])[] {
    this.#tokens[field] ??= textsOf(this.record, field).map(tokenize);
    return this.#tokens[field];
  }
}

export type Matcher = (searchable: Searchable) => boolean;

/** The plain evaluator: it defines what a query means, and every index is tested against it. */
export function compileQuery(query: Query): Matcher {
  switch (query.kind) {
    case "term":
    case "near": {
      const find = compilePlaces(query);
      const fields = query.kind === "term" ? textFieldsOf(query.fields) : TEXT_FIELDS;
      return (each) => fields.some((field) => each.tokens(field).some((tokens) => find(field, tokens).length > 0));
    }
    case "and": {
      const operands = query.operands.map(compileQuery);
      return (each) => operands.every((matches) => matches(each));
    }
    case "or": {
      const operands = query.operands.map(compileQuery);
      return (each) => operands.some((matches) => matches(each));
    }
    case "not": {
      const [include, exclude] = [compileQuery(query.include), compileQuery(query.exclude)];
      return (each) => include(each) && !exclude(each);
    }
    case "heading":
      return ({ record }) => hasHeading(record, query);
    case "date":
      return ({ record }) => isInRange(record, query);
    case "limit":
      return ({ record }) => meetsLimit(record, query);
    case "line":
      throw new RangeError(`Resolve the reference to line ${query.number} before evaluating.`);
  }
}

export function matchingRecords<T extends SourceRecord>(query: Query, records: readonly T[]): T[] {
  const matches = compileQuery(query);
  return records.filter((record) => matches(new Searchable(record)));
}

/** Token positions, end exclusive. */
export interface Place {
  readonly from: number;
  readonly to: number;
}
export type PlaceFinder = (field: TextField, tokens: readonly string[]) => Place[];

/** Finds where a term, a proximity or an OR of those stands in one text. */
export function compilePlaces(query: Query): PlaceFinder {
  if (query.kind === "or") {
    const operands = query.operands.map(compilePlaces);
    return (field, tokens) => operands.flatMap((find) => find(field, tokens));
  }
  if (query.kind === "near") {
    const [findLeft, findRight] = [compilePlaces(query.left), compilePlaces(query.right)];
    return (field, tokens) => {
      const lefts = findLeft(field, tokens);
      return lefts.length > 0 ? placesNear(query, lefts, findRight(field, tokens), tokens.length) : [];
    };
  }
  if (query.kind !== "term") throw new RangeError(`A node of kind "${query.kind}" has no place in a text.`);
  return termFinders.getOrInsertComputed(query, () => compileTerm(query));
}

/** Where a proximity stands in a text of `length` tokens, given where its two sides do. */
export function placesNear(near: Near, lefts: readonly Place[], rights: readonly Place[], length: number): Place[] {
  const follows = (a: Place, b: Place) => b.from >= a.to && b.from - a.to <= near.distance;
  const places = new Map<number, Place>();
  for (const left of lefts) {
    for (const right of rights) {
      if (!follows(left, right) && (near.ordered || !follows(right, left))) continue;
      const place = { from: Math.min(left.from, right.from), to: Math.max(left.to, right.to) };
      places.set(place.from * (length + 1) + place.to, place);
    }
  }
  return [...places.values()];
}

/** Advice puts the same terms together in a different proximity for each record. */
const termFinders = new WeakMap<Term, PlaceFinder>();

function compileTerm(term: Term): PlaceFinder {
  const fields = textFieldsOf(term.fields);
  const patterns = tokenizePattern(term.text);
  const words = patterns.map(tokenMatcher);
  const [first = "*"] = patterns;
  const nextStart = hasWildcard(first)
    ? (tokens: readonly string[], from: number) => (from < tokens.length ? from : -1)
    : (tokens: readonly string[], from: number) => tokens.indexOf(first, from);
  return (field, tokens) => {
    const places: Place[] = [];
    if (words.length === 0 || !fields.includes(field)) return places;
    for (
      let from = nextStart(tokens, 0);
      from >= 0 && from + words.length <= tokens.length;
      from = nextStart(tokens, from + 1)
    ) {
      let length = 0;
      while (words[length]?.(tokens[from + length] ?? "")) length++;
      if (length === words.length) places.push({ from, to: from + length });
    }
    return places;
  };
}

const plain = (text: string): string => tokenize(text).join(" ");

/** Records carry no thesaurus, so an exploded heading matches only itself. */
function hasHeading(record: SourceRecord, heading: Heading): boolean {
  const name = plain(heading.name);
  const wanted = heading.subheadings.map(plain);
  return (record.mesh ?? [])
    .map(parseHeading)
    .some(
      (each) =>
        plain(each.name) === name &&
        (each.major || !heading.major) &&
        (wanted.length === 0 || each.subheadings.some((subheading) => wanted.includes(plain(subheading)))),
    );
}

/** A record dated only by year or month is in range if any day of it is. One with no date is not. */
function isInRange(record: SourceRecord, { from, to }: DateRange): boolean {
  const date = record.date ?? record.year?.toString().padStart(4, "0");
  if (!date) return false;
  return (!from || date >= from.slice(0, date.length)) && (!to || date.slice(0, to.length) <= to);
}

function meetsLimit(record: SourceRecord, { name, value }: Limit): boolean {
  const isValue = (text: string) => plain(text) === plain(value);
  switch (name) {
    case "language":
      return (record.language ?? "").split(";").some(isValue);
    case "type":
      return [record.type ?? "", ...(record.publicationTypes ?? [])].some(isValue);
    case "subheading":
      return (record.mesh ?? []).some((heading) => parseHeading(heading).subheadings.some(isValue));
    case "doi":
      return record.doi !== undefined && record.doi === normalizeDoi(value);
    case "pmid":
      return record.pmid === value;
    case "site": {
      const host = record.url && URL.canParse(record.url) ? new URL(record.url).hostname : "";
      return `.${host}`.endsWith(`.${value.toLowerCase()}`);
    }
    // A record says nothing of these. A source that evaluates records reports the limit as dropped.
    case "subset":
    case "platform":
      return true;
  }
}
