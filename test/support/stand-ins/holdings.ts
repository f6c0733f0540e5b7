import { compileQuery, Searchable } from "../../../src/query/evaluate.ts";
import { parseQuery } from "../../../src/query/read.ts";

export const dateOf = (record) => `${record.date ?? record.year ?? 2000}-01-01`.slice(0, 10);

/** Each service derives its own id from `pmid`. A record with none is numbered from 1,000,001. */
export const numbered = (records) =>
  records.map((record, at) => ({ ...record, pmid: record.pmid ?? String(1_000_001 + at) }));

/** Really evaluates each query, once. `read` makes a tree of the service's own syntax. */
export function searcher(records, read) {
  const searchables = records.map((record) => new Searchable(record));
  const results = new Map();
  return (text) => {
    if (!results.has(text))
      results.set(
        text,
        searchables.filter(compileQuery(read(text))).map(({ record }) => record),
      );
    return results.get(text);
  };
}

/** Reads a service's syntax by rewriting it as Lumen's. */
export const rewriting =
  (...rules) =>
  (text) =>
    parseQuery(rules.reduce((result, [from, to]) => result.replaceAll(from, to), text));

/** One page at an opaque token. It acts out the quirks "repeated-cursor" and "short-page". */
export function pageAt(hits, token, size, quirk) {
  const from = token && token !== "*" ? Number(atob(token)) : 0;
  const records = hits.slice(quirk === "short-page" ? from + 1 : from, from + size);
  const next = from + size < hits.length ? btoa(String(from + size)) : undefined;
  return { records, next: quirk === "repeated-cursor" ? token : next };
}

/** A record's `references` are the PMIDs that it cites. */
export const linked = (records, pmids, direction) =>
  direction === "forward"
    ? records.filter(({ references = [] }) => references.some((pmid) => pmids.includes(pmid)))
    : records.filter(({ pmid }) =>
        records.some((seed) => pmids.includes(seed.pmid) && seed.references?.includes(pmid)),
      );
