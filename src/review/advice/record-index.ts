import { compileQuery, Searchable, type TextField, textFieldsOf, textsOf } from "../../query/evaluate.ts";
import { type Heading, keyOf, type Near, type Query, type Term } from "../../query/tree.ts";
import { Corpus } from "../../relevance/corpus.ts";
import { type FieldCorpus, isInDoubt, rowsWithNear, rowsWithTerms } from "../../relevance/corpus-search.ts";
import { IN } from "../../relevance/phrases.ts";
import { tokenize } from "../../text/tokenize.ts";
import { parseHeading } from "../../works/headings.ts";
import type { SourceRecord } from "../../works/record.ts";
import { termsIn } from "../diagnosis/own-words.ts";

const MOST_REMEMBERED = 1000;

/** One byte for each record: 1 where it matches. */
export type Mask = Uint8Array;

export function sizeOf(mask: Mask): number {
  let size = 0;
  for (let row = 0; row < mask.length; row++) size += mask[row] ?? 0;
  return size;
}

function unite(into: Mask, other: Mask): void {
  for (let row = 0; row < into.length; row++) into[row] = (into[row] ?? 0) | (other[row] ?? 0);
}

function intersect(into: Mask, other: Mask): void {
  for (let row = 0; row < into.length; row++) into[row] = (into[row] ?? 0) & (other[row] ?? 0);
}

const plainName = (name: string): string => tokenize(name).join(" ");

/** Puts many queries to the records of a pool. It finds what the plain evaluator finds, and asks it when in doubt. */
export class RecordIndex {
  readonly #records: readonly SourceRecord[];
  readonly #corpus: Corpus;
  readonly #rows: Int32Array;
  readonly #leaves = new Map<string, Mask>();
  readonly #wholes: Searchable[] = [];
  /** The fields beyond title, abstract and keywords, each read when it is first searched. */
  readonly #others = new Map<TextField, FieldCorpus>();
  #headingsByName: Map<string, number[]> | undefined;

  /** The corpus's first rows are those records. */
  constructor(records: readonly SourceRecord[], corpus: Corpus) {
    this.#records = records;
    this.#corpus = corpus;
    this.#rows = Int32Array.from(records.keys());
  }

  /** Finds the terms of several queries at once, which takes no longer than those of one. */
  prepare(queries: readonly Query[]): void {
    if (this.#leaves.size > MOST_REMEMBERED) this.#leaves.clear();
    const all = queries.flatMap(termsIn);
    const terms = [...new Map(all.map((each) => [keyOf(each), each]))].filter(([key]) => !this.#leaves.has(key));
    if (terms.length === 0) return;
    const sought = terms.map(([, each]) => each);
    const found = this.#corporaFor(sought).map((held) => rowsWithTerms(held, sought, this.#rows));
    for (const [at, [key, each]] of terms.entries()) {
      this.#leaves.set(
        key,
        this.#maskOf(
          each,
          found.map((rows) => rows[at] ?? []),
        ),
      );
    }
  }

  /** The mask may be shared, so it must not be changed. */
  matching(query: Query): Mask {
    this.prepare([query]);
    return this.#evaluate(query);
  }

  #evaluate(query: Query): Mask {
    if (query.kind === "not") {
      const excluded = this.#evaluate(query.exclude);
      return this.#evaluate(query.include).map((bit, row) => (excluded[row] ? 0 : bit));
    }
    if (query.kind === "and" || query.kind === "or") {
      const isOr = query.kind === "or";
      const found = new Uint8Array(this.#rows.length).fill(isOr ? 0 : 1);
      for (const operand of query.operands) (isOr ? unite : intersect)(found, this.#evaluate(operand));
      return found;
    }
    const key = keyOf(query);
    return this.#leaves.getOrInsertComputed(key, () => this.#leaf(query));
  }

  #leaf(query: Query): Mask {
    if (query.kind === "heading") return this.#headed(query);
    if (query.kind === "near") {
      const both = this.#evaluate({ kind: "and", operands: [query.left, query.right] });
      const rows = this.#rows.filter((row) => both[row]);
      return this.#maskOf(
        query,
        this.#corporaFor(termsIn(query)).map((held) => rowsWithNear(held, query, rows)),
      );
    }
    const matches = compileQuery(query);
    return new Uint8Array(this.#rows.length).map((_, row) => Number(matches(this.#whole(row))));
  }

  #corporaFor(terms: readonly Term[]): FieldCorpus[] {
    const fields = new Set(terms.flatMap(({ fields }) => textFieldsOf(fields)));
    const others = [...fields]
      .filter((field) => !(field in IN))
      .map((field) => this.#others.getOrInsertComputed(field, () => this.#readField(field)));
    return [{ corpus: this.#corpus, texts: IN }, ...others];
  }

  /** As keywords, because no phrase spans two of those either. */
  #readField(field: TextField): FieldCorpus {
    const records = this.#records.map((record) => ({ id: "", keywords: [...textsOf(record, field)] }));
    return { corpus: new Corpus(records, 0), texts: { [field]: IN.keywords } };
  }

  /** The rows found in any corpus, but for those of which only the record can tell. */
  #maskOf(query: Term | Near, found: readonly (readonly number[])[]): Mask {
    const mask = new Uint8Array(this.#rows.length);
    for (const rows of found) for (const row of rows) mask[row] = 1;
    const terms = termsIn(query);
    if (!terms.some(isInDoubt)) return mask;
    const matches = compileQuery(query);
    const doubted = new Set(this.#corporaFor(terms).flatMap(({ corpus }) => [...corpus.unspacedRows]));
    for (const row of doubted) if (row < mask.length) mask[row] = Number(matches(this.#whole(row)));
    return mask;
  }

  #headed(query: Heading): Mask {
    const { headings, headingRows } = this.#corpus;
    if (!this.#headingsByName) {
      this.#headingsByName = new Map();
      for (const [id, text] of headings.entries()) {
        const name = plainName(parseHeading(text).name);
        this.#headingsByName.getOrInsert(name, []).push(id);
      }
    }
    const matches = compileQuery(query);
    const wanted = new Uint8Array(headings.length);
    for (const id of this.#headingsByName.get(plainName(query.name)) ?? []) {
      wanted[id] = Number(matches(new Searchable({ id: "", mesh: headings.slice(id, id + 1) })));
    }
    return new Uint8Array(this.#rows.length).map((_, row) => Number(headingRows[row]?.some((id) => wanted[id])));
  }

  #whole(row: number): Searchable {
    const whole = this.#wholes[row] ?? new Searchable(this.#records[row] ?? { id: "" });
    this.#wholes[row] = whole;
    return whole;
  }
}
