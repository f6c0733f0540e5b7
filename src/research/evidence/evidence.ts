import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { findDuplicates } from "../../works/dedupe/find-duplicates.ts";
import { type SourceRecord, splitRecordKey } from "../../works/record.ts";
import type { Reference } from "../brief.ts";
import type { TimeRange } from "../clarify/time-expression.ts";
import type { Policy } from "../request.ts";
import type { Found } from "../searcher.ts";
import { compilePolicy, kindOf } from "./policy.ts";
import { type Reading, readRecord } from "./reading.ts";

/** A retrieved work. */
export interface Item {
  /** What claims cite, and it never changes: the record's own id, or its key where another work has that id. */
  readonly id: string;
  record: SourceRecord;
  reading: Reading;
  readonly kind: string;
  /** The keys of its records. */
  readonly keys: string[];
  readonly receipts: Set<string>;
  /** Its best place, from 0, in a first search. */
  place: number | undefined;
}

interface Arrival {
  key: string;
  record: SourceRecord;
  kind: string;
}

export const isUndated = ({ year, date }: SourceRecord): boolean => year === undefined && date === undefined;

/** The works that one question's searches have found, within its dates and policy, each once. */
export class Evidence {
  readonly items: Item[] = [];
  readonly counts = { retrieved: 0, duplicates: 0, outsideDates: 0, removedByPolicy: 0 };
  readonly #byId = new Map<string, Item>();
  /** Every key seen. Undefined for a record that was turned away. */
  readonly #byKey = new Map<string, Item | undefined>();
  readonly #isInRange: (record: SourceRecord) => boolean;
  readonly #isAllowed: (record: SourceRecord, kind: string) => boolean;

  constructor(range: TimeRange, policy: Policy) {
    const matches = compileQuery({ kind: "date", basis: "published", ...range });
    this.#isInRange = (record) => isUndated(record) || matches(new Searchable(record));
    this.#isAllowed = compilePolicy(policy);
  }

  get(id: string): Item | undefined {
    return this.#byId.get(id);
  }

  withKey(key: string): Item | undefined {
    return this.#byKey.get(key);
  }

  /** Returns the works that are new, the top hits of each search first. */
  add(searches: readonly Found[]): Item[] {
    const before = this.items.length;
    const hits = searches
      .flatMap(({ receipt, records }) => records.map((hit, place) => ({ ...hit, receipt, place })))
      .sort((a, b) => a.place - b.place);
    const arrivals = hits
      .map(({ key, record, receipt }) => ({ key, record, kind: kindOf(record, receipt.sourceKind) }))
      .filter((arrival) => this.#admit(arrival));
    if (arrivals.length > 0) this.#group(arrivals);
    for (const { key, receipt, place } of hits) {
      const item = this.#byKey.get(key);
      item?.receipts.add(receipt.id);
      if (item && receipt.purpose === "ask") item.place ??= place;
    }
    return this.items.slice(before);
  }

  // A source may ignore a limit that it cannot express, so the dates are checked here as well.
  #admit({ key, record, kind }: Arrival): boolean {
    if (this.#byKey.has(key)) return false;
    this.#byKey.set(key, undefined);
    this.counts.retrieved++;
    if (!this.#isInRange(record)) this.counts.outsideDates++;
    else if (!this.#isAllowed(record, kind)) this.counts.removedByPolicy++;
    else return true;
    return false;
  }

  #group(arrivals: readonly Arrival[]): void {
    const { groups } = findDuplicates([
      ...this.items.map(({ keys, record }) => ({ ...record, id: keys[0] ?? "" })),
      ...arrivals.map(({ key, record }) => ({ ...record, id: key })),
    ]);
    const twins = new Map(groups.flatMap(({ ids }) => ids.map((id) => [id, ids])));
    for (const arrival of arrivals) {
      const known = twins
        .get(arrival.key)
        ?.map((key) => this.#byKey.get(key))
        .find(Boolean);
      this.#byKey.set(arrival.key, known ? this.#join(known, arrival) : this.#create(arrival));
    }
  }

  #create({ key, record, kind }: Arrival): Item {
    const own = splitRecordKey(key).id;
    const id = this.#byId.has(own) ? key : own;
    const item: Item = {
      id,
      record,
      kind,
      reading: readRecord(record),
      keys: [key],
      receipts: new Set(),
      place: undefined,
    };
    this.items.push(item);
    this.#byId.set(id, item);
    return item;
  }

  /** The first record keeps its text, which may already be quoted. The twin fills in what it lacks. */
  #join(item: Item, { key, record: twin }: Arrival): Item {
    const first = item.record;
    item.record = {
      ...twin,
      ...first,
      references: first.references,
      retracted: first.retracted || twin.retracted,
      access: twin.access === "open" ? twin.access : (first.access ?? twin.access),
    };
    if (!first.abstract) item.reading = readRecord(item.record);
    item.keys.push(key);
    this.counts.duplicates++;
    return item;
  }
}

function linkTo({ doi, pmid, url }: SourceRecord): string | null {
  if (doi) return `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`;
  if (url && /^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).href;
  return pmid ? `https://pubmed.ncbi.nlm.nih.gov/${encodeURIComponent(pmid)}/` : null;
}

export function referenceTo({ id, keys, receipts, kind, record }: Item): Reference {
  const { title, abstract, authors, year, date, venue, doi, pmid, access = "unknown", retracted = false } = record;
  const described = { title, abstract, authors, year, date, venue, doi, pmid };
  return { id, records: keys, receipts: [...receipts], kind, access, retracted, link: linkTo(record), ...described };
}
