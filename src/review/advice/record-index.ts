import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { flatOperands } from "../../query/shape.ts";
import { anyOf, keyOf, type Near, type Query, type Term } from "../../query/tree.ts";
import { hasWildcard, tokenMatcher } from "../../query/wildcards.ts";
import { tokenizePattern } from "../../text/tokenize.ts";
import type { SourceRecord } from "../../works/record.ts";

const INDEXED = ["title", "abstract", "keywords"] as const;
type IndexedField = (typeof INDEXED)[number];
const MOST_REMEMBERED = 2000;

/** One byte for each record: 1 where it matches. */
export type Mask = Uint8Array;

export const sizeOf = (mask: Mask): number => mask.reduce((sum, bit) => sum + bit, 0);

/** Puts many queries to the same few thousand records. It finds what the plain evaluator finds, and asks it when in doubt. */
export class RecordIndex {
  readonly #records: readonly Searchable[];
  readonly #postings: Partial<Record<IndexedField, Map<string, number[]>>> = {};
  readonly #leaves = new Map<string, Mask>();

  constructor(records: readonly SourceRecord[]) {
    this.#records = records.map((record) => new Searchable(record));
  }

  /** The mask may be shared, so it must not be changed. */
  matching(query: Query): Mask {
    switch (query.kind) {
      case "and":
        return this.#all(query.operands.map((operand) => this.matching(operand)));
      case "or": {
        const found = new Uint8Array(this.#records.length);
        for (const operand of query.operands) {
          const mask = this.matching(operand);
          for (let row = 0; row < found.length; row++) if (mask[row]) found[row] = 1;
        }
        return found;
      }
      case "not": {
        const excluded = this.matching(query.exclude);
        return this.matching(query.include).map((bit, row) => (excluded[row] ? 0 : bit));
      }
      default: {
        const key = keyOf(query);
        if (this.#leaves.size > MOST_REMEMBERED) this.#leaves.clear();
        const mask = this.#leaves.get(key) ?? this.#leaf(query);
        this.#leaves.set(key, mask);
        return mask;
      }
    }
  }

  /** The rows that hold each word of a field. */
  postings(field: IndexedField): ReadonlyMap<string, readonly number[]> {
    const known = this.#postings[field];
    if (known) return known;
    const postings = new Map<string, number[]>();
    this.#records.forEach((record, row) => {
      for (const tokens of record.tokens(field)) {
        for (const token of tokens) {
          const rows = postings.get(token);
          if (!rows) postings.set(token, [row]);
          else if (rows[rows.length - 1] !== row) rows.push(row);
        }
      }
    });
    this.#postings[field] = postings;
    return postings;
  }

  #leaf(query: Query): Mask {
    if (query.kind === "near") return this.#near(query);
    if (query.kind !== "term" || !query.fields.every((field) => INDEXED.some((each) => each === field))) {
      return this.#confirm(query, []);
    }
    const words = tokenizePattern(query.text).map((word) => this.#holding(word, query));
    return words[0] && words.length === 1 ? words[0] : this.#confirm(query, words);
  }

  /** A record is searched only for those alternatives of each side that it holds, which are few. */
  #near(query: Near): Mask {
    const [lefts = [], rights = []] = [query.left, query.right].map((side) =>
      flatOperands("or", [side]).map((operand) => ({ operand, mask: this.matching(operand) })),
    );
    return Uint8Array.from(this.#records, (record, row) => {
      const [left = [], right = []] = [lefts, rights].map((side) =>
        side.filter(({ mask }) => mask[row]).map(({ operand }) => operand),
      );
      if (left.length === 0 || right.length === 0) return 0;
      return Number(compileQuery({ ...query, left: anyOf(left), right: anyOf(right) })(record));
    });
  }

  #holding(word: string, { fields }: Term): Mask {
    const mask = new Uint8Array(this.#records.length);
    const matches = tokenMatcher(word);
    for (const field of INDEXED.filter((each) => fields.includes(each))) {
      const postings = this.postings(field);
      for (const token of hasWildcard(word) ? postings.keys() : [word]) {
        if (matches(token)) for (const row of postings.get(token) ?? []) mask[row] = 1;
      }
    }
    return mask;
  }

  #all(masks: readonly Mask[]): Mask {
    const found = new Uint8Array(this.#records.length).fill(1);
    for (const mask of masks) for (let row = 0; row < found.length; row++) if (!mask[row]) found[row] = 0;
    return found;
  }

  #confirm(query: Query, needed: readonly Mask[]): Mask {
    const matches = compileQuery(query);
    const found = this.#all(needed);
    this.#records.forEach((record, row) => {
      if (found[row] && !matches(record)) found[row] = 0;
    });
    return found;
  }
}
