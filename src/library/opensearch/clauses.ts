import type { Types } from "@opensearch-project/opensearch";
import { TEXT_FIELDS, textFieldsOf } from "../../query/evaluate.ts";
import { childrenOf, DEFAULT_FIELDS, type Near, type Query, type Term } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";
import { contentTerms } from "../../relevance/terms.ts";
import { BREAK, tokenizePattern } from "../../text/tokenize.ts";
import { daysFor, tagsFor } from "../tags.ts";
import { soughtTerms } from "../words.ts";
import { ITEM_GAP, UNTAGGED } from "./documents.ts";

export type Clause = Types.Common_QueryDsl.QueryContainer;
type Interval = Record<string, unknown>;

/** By default a server takes 1,024 clauses in a query, and as many words for a wildcard within a phrase. */
const MOST_EXPANSIONS = 1024;
const MOST_SCORED_WORDS = 100;
const ANY_CHARACTER = `[^${BREAK}]`;

const all = (filter: Clause[]): Clause => ({ bool: { filter } });
const any = (should: Clause[]): Clause =>
  should.length > 0 ? { bool: { should, minimum_should_match: 1 } } : { match_none: {} };

export interface Translation {
  /** False once a wildcard within a phrase or proximity has stood for more words than the server takes. */
  expandsWildcards: boolean;
  /** A clause for exactly those `candidates` that match `query`, where the server alone cannot tell. */
  confirm(query: Term | Near, candidates: Clause): Promise<Clause>;
}

/** A clause that finds exactly what the plain evaluator finds. */
export async function clauseFor(query: Query, translation: Translation): Promise<Clause> {
  const translate = (child: Query) => clauseFor(child, translation);
  switch (query.kind) {
    case "term":
    case "near":
      return exactClause(query, translation) ?? translation.confirm(query, candidatesFor(query, translation));
    case "and":
      return all(await Promise.all(query.operands.map(translate)));
    case "or": {
      const words = query.operands.filter(isPlainWord);
      const others = query.operands.filter((operand) => !isPlainWord(operand));
      return any([...anyWordOf(words), ...(await Promise.all(others.map(translate)))]);
    }
    case "not":
      return { bool: { filter: await translate(query.include), must_not: await translate(query.exclude) } };
    case "heading":
    case "limit": {
      const tags = tagsFor(query);
      return tags ? { terms: { tags } } : { match_all: {} };
    }
    case "date": {
      const { first, last } = daysFor(query);
      return all([{ range: { lastDay: { gte: first } } }, { range: { firstDay: { lte: last } } }]);
    }
    case "line":
      throw new RangeError(`Resolve the reference to line ${query.number} before searching.`);
  }
}

/** Scores by BM25, and a repeated word weighs more. */
export function anyStemOf(words: string[]): Clause {
  const weights = new Map<string, number>();
  for (const word of words) weights.set(word, (weights.get(word) ?? 0) + 1);
  return any([...weights].map(([value, boost]) => ({ term: { stems: { value, boost } } })));
}

/** What puts the hits of a query in order. A truncated word counts as the stem that it starts with. */
export const scoringFor = (query: Query): Clause =>
  anyStemOf([...new Set(soughtTerms(query).flatMap(({ text }) => contentTerms(text)))].slice(0, MOST_SCORED_WORDS));

const isPlainWord = (query: Query): boolean =>
  query.kind === "term" && tokenizePattern(query.text).length === 1 && !hasWildcard(query.text);

/** One clause for each field, however many words there are. */
function anyWordOf(words: Query[]): Clause[] {
  const terms = words.filter((word) => word.kind === "term");
  return [...new Set(terms.flatMap((term) => fieldsOf([term])))].map((field) => ({
    terms: { [field]: terms.flatMap((term) => (fieldsOf([term]).includes(field) ? tokenizePattern(term.text) : [])) },
  }));
}

const searches = (term: Term, field: string): boolean =>
  textFieldsOf(term.fields).some((own) => own === (field === UNTAGGED ? "title" : field));

/** The fields of the index in which these terms are to be sought. */
function fieldsOf(terms: Term[]): string[] {
  const fields = TEXT_FIELDS.filter((field) => terms.some((term) => searches(term, field)));
  const areUntagged = terms.every((term) => DEFAULT_FIELDS.every((field) => searches(term, field)));
  return areUntagged ? [UNTAGGED, ...fields.filter((field) => !DEFAULT_FIELDS.includes(field))] : fields;
}

const regexpOf = (pattern: string): string =>
  pattern.replace(/[*?$]/g, (wildcard) => ANY_CHARACTER + { "*": "*", "?": "", $: "?" }[wildcard]);

function wordClause(pattern: string, field: string): Clause {
  if (!hasWildcard(pattern)) return { term: { [field]: pattern } };
  if (/^[^*?$]+\*$/.test(pattern)) return { prefix: { [field]: pattern.slice(0, -1) } };
  return { regexp: { [field]: regexpOf(pattern) } };
}

function exactClause(query: Term | Near, { expandsWildcards }: Translation): Clause | undefined {
  if (query.kind === "near") return exactNear(query, expandsWildcards);
  const patterns = tokenizePattern(query.text);
  const [first] = patterns;
  if (first === undefined) return any([]);
  const inEachField = (clauseIn: (field: string) => Clause) => any(fieldsOf([query]).map(clauseIn));
  if (patterns.length === 1) return inEachField((field) => wordClause(first, field));
  if (!patterns.some(hasWildcard)) return inEachField((field) => ({ match_phrase: { [field]: patterns.join(" ") } }));
  return expandsWildcards ? inEachField((field) => ({ intervals: { [field]: phraseInterval(query) } })) : undefined;
}

const termsIn = (query: Query): (Term | Near)[] =>
  query.kind === "term" || query.kind === "near" ? [query] : childrenOf(query).flatMap(termsIn);

/** Lucene keeps only the shortest spans, which is enough for one proximity but loses matches when they are nested. */
function exactNear(query: Near, expandsWildcards: boolean): Clause | undefined {
  const terms = childrenOf(query).flatMap(termsIn);
  if (!terms.every((each) => each.kind === "term") || query.distance >= ITEM_GAP) return undefined;
  if (repeatsPhrase(query)) return undefined;
  if (!expandsWildcards && terms.some(({ text }) => hasWildcard(text))) return undefined;
  return any(
    fieldsOf(terms).flatMap((field) => {
      const [lefts = [], rights = []] = childrenOf(query).map((operand) => intervalsOf(operand, field));
      const pairs = lefts.flatMap((left) => rights.map((right) => [left, right]));
      const orders = query.ordered ? pairs : [...pairs, ...pairs.map((pair) => pair.toReversed())];
      return orders.map((pair) => ({ intervals: { [field]: inSequence(pair, query.distance) } }));
    }),
  );
}

/** Lucene takes one phrase on both sides for a repeated word, and then miscounts the gap between them. */
function repeatsPhrase(query: Near): boolean {
  const [lefts = [], rights = []] = childrenOf(query).map((operand) =>
    termsIn(operand).map((each) =>
      each.kind === "term" ? tokenizePattern(each.text).join(" ").replace(/[*?$]/g, "") : "",
    ),
  );
  return lefts.some((words) => words.includes(" ") && rights.includes(words));
}

/** Single words can share an interval. A phrase needs its own, or a word within it would hide it. */
function intervalsOf(operand: Query, field: string): Interval[] {
  const terms = termsIn(operand).flatMap((each) => (each.kind === "term" && searches(each, field) ? each : []));
  const words = terms.filter(({ text }) => tokenizePattern(text).length === 1).map(phraseInterval);
  const phrases = terms.filter(({ text }) => tokenizePattern(text).length > 1).map(phraseInterval);
  return words.length > 0 ? [{ any_of: { intervals: words } }, ...phrases] : phrases;
}

const inSequence = (intervals: Interval[], gaps: number): Interval => ({
  all_of: { intervals, ordered: true, max_gaps: gaps },
});

function phraseInterval({ text }: Term): Interval {
  const words = tokenizePattern(text).map((pattern) =>
    hasWildcard(pattern)
      ? { regexp: { pattern: regexpOf(pattern), max_expansions: MOST_EXPANSIONS } }
      : { match: { query: pattern } },
  );
  return inSequence(words, 0);
}

/** A clause that finds at least what the query does. */
function candidatesFor(query: Query, translation: Translation): Clause {
  const exact = query.kind === "term" || query.kind === "near" ? exactClause(query, translation) : undefined;
  if (exact) return exact;
  if (query.kind === "term") {
    const patterns = tokenizePattern(query.text);
    return any(fieldsOf([query]).map((field) => all(patterns.map((pattern) => wordClause(pattern, field)))));
  }
  const operands = childrenOf(query).map((child) => candidatesFor(child, translation));
  return query.kind === "or" ? any(operands) : all(operands);
}
