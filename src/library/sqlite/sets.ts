import { sha256 } from "../../base/hash.ts";
import { compileQuery, Searchable, TEXT_FIELDS, type TextField, textFieldsOf } from "../../query/evaluate.ts";
import {
  type And,
  childrenOf,
  DEFAULT_FIELDS,
  keyOf,
  type Near,
  type Not,
  nodesOf,
  type Or,
  type Query,
  type Term,
  term,
} from "../../query/tree.ts";
import { isUnspaced, tokenizePattern } from "../../text/tokenize.ts";
import { RecentValues } from "../recent-values.ts";
import { daysFor, tagsFor } from "../tags.ts";
import type { ResultCache } from "./cache.ts";
import { shortNumbersIn } from "./database.ts";
import { gather, holding, type Postings, within } from "./postings.ts";
import { placesOf } from "./proximity.ts";
import {
  addRow,
  emptySet,
  hasRow,
  intersection,
  type RowSet,
  rowsIn,
  SET_OPERATIONS,
  setIn,
  sizeOf,
} from "./row-set.ts";
import type { Rows } from "./rows.ts";
import { FIELD_SLOTS, TEXT_LENGTH, TextIndex, usesOf } from "./text-index.ts";

/** Reading and tokenizing one record takes as long as reading this many positions from the index. */
const USES_PER_RECORD = 250;
const MOST_USES_IN_MEMORY = 20_000_000;
const SINGLE_TEXTS: readonly (TextField | undefined)[] = ["title", "abstract", "venue"];

export const isBoolean = (query: Query): query is And | Or | Not =>
  query.kind === "and" || query.kind === "or" || query.kind === "not";

const keys = new WeakMap<Query, string>();

/** Equal for equal queries. Built from the children's keys, since the lines of a strategy share their subtrees. */
export function cacheKey(query: Query): string {
  let key = keys.get(query);
  if (key === undefined) {
    key = sha256(isBoolean(query) ? query.kind + childrenOf(query).map(cacheKey).join() : keyOf(query));
    keys.set(query, key);
  }
  return key;
}

export function combined(query: And | Or | Not, setOf: (operand: Query) => RowSet): RowSet {
  const [first = emptySet(0), ...others] = childrenOf(query).map(setOf);
  return others.reduce(SET_OPERATIONS[query.kind], first.slice());
}

/** Evaluates queries to sets of rows, and keeps the set of every subtree. Callers must not change a set. */
export class Sets {
  readonly #rows: Rows;
  readonly #index: TextIndex;
  readonly #cache: ResultCache;
  readonly #replaced: RowSet | undefined;
  readonly #recent = new RecentValues<RowSet>((set) => set.byteLength);
  readonly #postings = new RecentValues<Postings>((postings) => postings.buffer.byteLength);

  constructor(rows: Rows, cache: ResultCache) {
    this.#rows = rows;
    this.#index = new TextIndex(rows);
    this.#cache = cache;
    if (rows.replaced.length === 0) return;
    this.#replaced = rows.none();
    for (const row of rows.replaced) addRow(this.#replaced, row);
  }

  matching(query: Query): RowSet {
    return this.#recent.get(cacheKey(query), () => this.#evaluate(query));
  }

  postingsOf(query: Term): Postings {
    const key = cacheKey(query);
    return this.#postings.get(key, () => {
      const [word, ...more] = tokenizePattern(query.text);
      const isOneRead = word && more.length === 0 && this.#index.lists.hasOneFor(query.fields);
      const list = isOneRead ? this.#index.lists.of(word, query.fields)?.[0] : undefined;
      return list ?? shortNumbersIn(this.#cache.get(key, () => this.#findTerm(query)));
    });
  }

  /** For one of `contentTerms`. */
  postingsOfWord(word: string): Postings {
    if (isUnspaced(word)) return this.postingsOf(term(word));
    const key = `forms of ${word}`;
    const find = () => this.#index.postings(this.#index.formsOf(word), textFieldsOf(DEFAULT_FIELDS));
    return this.#postings.get(key, () => shortNumbersIn(this.#cache.get(key, find)));
  }

  recordsWithWord(word: string): number {
    return isUnspaced(word) ? sizeOf(this.matching(term(word))) : this.#index.recordsWith(word);
  }

  /** The rows in any of the postings, which may still hold replaced ones. */
  holding(all: readonly Postings[]): RowSet {
    const set = all.reduce((rows, postings) => holding(postings, rows), this.#rows.none());
    return this.#replaced ? SET_OPERATIONS.not(set, this.#replaced) : set;
  }

  replacedIn(postings: Postings): number {
    const sizes = { found: 0, all: 0 };
    if (this.#replaced) gather(postings, this.#replaced, new Int32Array(this.#rows.replaced.length), sizes);
    return sizes.found;
  }

  #evaluate(query: Query): RowSet {
    const stored = (compute: () => RowSet) => setIn(this.#cache.get(cacheKey(query), compute));
    switch (query.kind) {
      case "term":
        return this.holding([this.postingsOf(query)]);
      case "near":
        return stored(() => this.#confirm(query, this.#candidatesFor(query)));
      case "or":
        return stored(() => combined(query, (child) => this.matching(child)));
      case "and":
      case "not":
        return combined(query, (child) => this.matching(child));
      case "heading":
      case "limit": {
        const tags = tagsFor(query);
        return stored(() => (tags ? this.#rows.tagged(tags) : this.#rows.all()));
      }
      case "date":
        return stored(() => this.#rows.dated(daysFor(query)));
      case "line":
        throw new RangeError(`Resolve the reference to line ${query.number} before searching.`);
    }
  }

  /** A phrase is counted as often as its rarest word, since FTS5 does not say how often it matched. */
  #findTerm(query: Term): Postings {
    const fields = textFieldsOf(query.fields);
    const patterns = tokenizePattern(query.text);
    const [rarest] = patterns.map((pattern) => this.#index.wordsLike(pattern)).sort((a, b) => usesOf(a) - usesOf(b));
    if (!rarest) return new Uint16Array();
    const postings = this.#index.postings(rarest, fields);
    if (patterns.length === 1 || postings.length === 0) return postings;
    let found = this.#rows.none();
    if (patterns.every((pattern) => /^[^*?$]+\*?$/.test(pattern))) {
      this.#index.eachRowWithPhrase(patterns, fields, (row) => addRow(found, row));
    } else {
      found = this.#confirm(query, this.holding([postings]));
    }
    return within(postings, found);
  }

  #candidatesFor(query: Near): RowSet {
    return intersection(this.matching(query.left), this.matching(query.right));
  }

  /** The candidates in which the words stand as the query asks, by whichever is cheaper: positions, or the records. */
  #confirm(query: Term | Near, candidates: RowSet): RowSet {
    const uses = nodesOf(query)
      .flatMap((node) => (node.kind === "term" ? tokenizePattern(node.text) : []))
      .reduce((sum, pattern) => sum + usesOf(this.#index.wordsLike(pattern)), 0);
    const found = this.#rows.none();
    let unsure = candidates;
    if (uses < Math.min(MOST_USES_IN_MEMORY, sizeOf(candidates) * USES_PER_RECORD)) {
      unsure = this.#rows.none();
      for (const { from } of placesOf(query, this.#index, (row) => hasRow(candidates, row))) {
        const text = Math.floor(from / TEXT_LENGTH);
        // In a list, the words may belong to neighbouring items.
        const isSure = query.kind === "term" || SINGLE_TEXTS.includes(TEXT_FIELDS[text % FIELD_SLOTS]);
        addRow(isSure ? found : unsure, Math.floor(text / FIELD_SLOTS));
      }
    }
    const matches = compileQuery(query);
    for (const row of rowsIn(unsure)) {
      if (!hasRow(found, row) && this.#rows.records([row]).some((record) => matches(new Searchable(record))))
        addRow(found, row);
    }
    return found;
  }
}
