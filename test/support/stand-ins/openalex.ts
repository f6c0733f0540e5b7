import { hashOf } from "../../../src/base/hash.ts";
import { dateOf, linked, numbered, pageAt, rewriting, searcher } from "./holdings.ts";

const read = rewriting(
  [/^works where |stemmed /g, ""],
  [/openalex id is \(([^)]*)\)/g, (_, ids) => `(${ids.replaceAll("W", "pmid:")})`],
  [/within (\d+) \(("[^"]*"), ("[^"]*")\)/g, "($2 NEAR/$1 $3)"],
  [/(title\/abstract|title|abstract) has /g, (_, field) => `${field.replace("/", ",")}:`],
  ["full text has ", "all:"],
  [/date >= \((\S+?)\)/g, "date:$1.."],
  [/date <= \((\S+?)\)/g, "date:..$1"],
  [/"[^"]*"|\b(and not|and|or)\b/g, (all, operator) => operator?.replace("and not", "not").toUpperCase() ?? all],
);

function workOf(record) {
  const index = Object.create(null);
  for (const [place, word] of (record.abstract?.split(" ") ?? []).entries())
    index[word] = [...(index[word] ?? []), place];
  return {
    id: `https://openalex.org/W${record.pmid}`,
    ...(record.access && { open_access: { is_oa: record.access === "open", oa_url: record.fullTextUrl ?? null } }),
    doi: record.doi ? `https://doi.org/${record.doi}` : null,
    ids: { pmid: `https://pubmed.ncbi.nlm.nih.gov/${record.pmid}` },
    title: record.title ?? null,
    abstract_inverted_index: record.abstract ? index : null,
    authorships: record.authors?.map((name) => ({ author: { display_name: name } })),
    publication_date: dateOf(record),
    primary_location: { source: record.venue ? { display_name: record.venue } : null },
    is_retracted: record.retracted ?? false,
  };
}

function groupsOf(hits, dimension) {
  const counts = new Map();
  for (const record of hits) {
    const key = dimension === "year" ? dateOf(record).slice(0, 4) : record.venue;
    if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts].map(([key, count]) => ({ key, key_display_name: key, count }));
}

export function openalex({ records: given }) {
  const records = numbered(given);
  const find = searcher(records, read);

  function filtered(filter) {
    const [, name, list] = filter.match(/^([\w.]+):(.*)$/);
    const values = list.split("|").map((value) => value.replace(/^W/, ""));
    if (values.length > 100) throw new Error("Maximum number of values exceeded.");
    if (name.startsWith("cite")) return linked(records, values, name === "cites" ? "forward" : "backward");
    return records.filter((record) => values.includes(name === "doi" ? record.doi : record.pmid));
  }

  return {
    id: "openalex",
    errorWith200: { error: "Internal error", message: "The search cluster did not answer." },
    answer({ params, body }, quirk) {
      const { oql, filter, per_page = 25, page = 1, cursor } = body ? JSON.parse(body) : params;
      const size = Number(per_page);
      if (size > 100 || page * size > 10_000) throw new Error("Pagination error.");
      const [, text, dimension, sample, seed] =
        oql?.match(/^(.*?)(?: group by (\w+)| sample (\d+) seed (\d+))?$/) ?? [];
      let hits = oql ? find(text) : filtered(filter);
      if (sample) {
        const drawn = hits.map((record) => [hashOf([seed, record.pmid]), record]).sort(([a], [b]) => (a < b ? -1 : 1));
        hits = drawn.slice(0, Number(sample)).map(([, record]) => record);
      }
      const meta = { count: hits.length, timed_out: quirk === "timed-out", x_query: { oql } };
      if (dimension) return { body: { meta, group_by: groupsOf(hits, dimension) } };
      const { records: results, next } = pageAt(hits, cursor ?? btoa(String((page - 1) * size)), size, quirk);
      // The last page with results still carries a cursor.
      const next_cursor = cursor && results.length > 0 ? (next ?? btoa(String(hits.length))) : null;
      return { body: { meta: { ...meta, next_cursor }, results: results.map(workOf) } };
    },
  };
}
