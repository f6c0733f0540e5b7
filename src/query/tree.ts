import type { Span } from "../base/diagnostic.ts";

/** `headings` is the words of a record's subject headings; `all` is every field that the source can search. */
export const FIELDS = ["title", "abstract", "keywords", "headings", "author", "venue", "affiliation", "all"] as const;
export type Field = (typeof FIELDS)[number];

/** What an untagged term searches in Lumen's syntax. */
export const DEFAULT_FIELDS: readonly Field[] = ["title", "abstract", "keywords"];

interface Located {
  /** Where the node stands in the text that it was read from. Never part of its meaning. */
  readonly span?: Span;
}

/**
 * A word or phrase in any of `fields`. In `text`, `*` stands for any number of characters, `?` for exactly one
 * and `$` for none or one, whatever syntax it was read from.
 */
export interface Term extends Located {
  readonly kind: "term";
  readonly text: string;
  readonly fields: readonly Field[];
}

/**
 * Both operands in one field, not overlapping, with at most `distance` words between.
 * An operand is a term, another proximity, or an OR of those (see `hasPositions`).
 */
export interface Near extends Located {
  readonly kind: "near";
  readonly left: Query;
  readonly right: Query;
  readonly distance: number;
  readonly ordered: boolean;
}

export interface And extends Located {
  readonly kind: "and";
  readonly operands: readonly Query[];
}

export interface Or extends Located {
  readonly kind: "or";
  readonly operands: readonly Query[];
}

/** NOT is binary, as it is in the databases. */
export interface Not extends Located {
  readonly kind: "not";
  readonly include: Query;
  readonly exclude: Query;
}

export const VOCABULARIES = ["mesh", "emtree", "cinahl", "apa", "subject"] as const;
/** `subject` is a platform's own index terms, or a vocabulary that the text does not reveal. */
export type Vocabulary = (typeof VOCABULARIES)[number];

export interface Heading extends Located {
  readonly kind: "heading";
  readonly vocabulary: Vocabulary;
  readonly name: string;
  readonly explode: boolean;
  readonly major: boolean;
  /** Any one of these must qualify the heading. Full lower-case names, such as "drug therapy". */
  readonly subheadings: readonly string[];
}

/** Inclusive bounds, each "2020", "2020-03" or "2020-03-31". `entered` is the day the database added the record. */
export interface DateRange extends Located {
  readonly kind: "date";
  readonly basis: "published" | "entered";
  readonly from?: string;
  readonly to?: string;
}

export const LIMITS = ["language", "type", "subheading", "doi", "pmid", "site", "subset", "platform"] as const;
/** `subheading` floats on any heading; `platform` holds, as written, a limit that only one platform understands. */
export type LimitName = (typeof LIMITS)[number];

/** A whole value that a record must have. Languages are English names in lower case. */
export interface Limit extends Located {
  readonly kind: "limit";
  readonly name: LimitName;
  readonly value: string;
}

/** Stands for an earlier line of a strategy. Sources and the evaluator get queries with these resolved. */
export interface LineReference extends Located {
  readonly kind: "line";
  readonly number: number;
}

export type Query = Term | Near | And | Or | Not | Heading | DateRange | Limit | LineReference;

export const term = (text: string, fields: readonly Field[] = DEFAULT_FIELDS): Term => ({ kind: "term", text, fields });

const group =
  (kind: "and" | "or") =>
  (operands: readonly Query[]): Query => {
    const [first] = operands;
    if (!first) throw new RangeError(`${kind.toUpperCase()} needs at least one operand.`);
    return operands.length === 1 ? first : { kind, operands };
  };
export const allOf = group("and");
export const anyOf = group("or");

export function childrenOf(query: Query): readonly Query[] {
  switch (query.kind) {
    case "and":
    case "or":
      return query.operands;
    case "not":
      return [query.include, query.exclude];
    case "near":
      return [query.left, query.right];
    default:
      return [];
  }
}

/** The same node over new children. */
export function mapChildren(query: Query, change: (child: Query) => Query): Query {
  switch (query.kind) {
    case "and":
    case "or":
      return { ...query, operands: query.operands.map((operand) => change(operand)) };
    case "not":
      return { ...query, include: change(query.include), exclude: change(query.exclude) };
    case "near":
      return { ...query, left: change(query.left), right: change(query.right) };
    default:
      return query;
  }
}

/** The node and all beneath it, parents first. */
export function nodesOf(query: Query, found: Query[] = []): Query[] {
  found.push(query);
  for (const child of childrenOf(query)) nodesOf(child, found);
  return found;
}

/** Whether the query matches at places in a text, as an operand of proximity must. */
export function hasPositions(query: Query): boolean {
  if (query.kind === "term") return true;
  return (query.kind === "or" || query.kind === "near") && childrenOf(query).every(hasPositions);
}

const keys = new WeakMap<Query, string>();

/** Equal for queries that differ only in where they were written. Kept, since a test asks for many close variants. */
export function keyOf(query: Query): string {
  const key =
    keys.get(query) ??
    (query.kind === "and" || query.kind === "or"
      ? `{"kind":"${query.kind}","operands":[${query.operands.map(keyOf).join()}]}`
      : JSON.stringify(query, (name, value: unknown) => (name === "span" ? undefined : value)));
  keys.set(query, key);
  return key;
}
