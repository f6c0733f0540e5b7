import { dateOf, linked, numbered, pageAt, rewriting, searcher } from "./holdings.ts";

const read = rewriting(
  [/"(\S+) (\S+)"~(\d+)/g, "($1 NEAR/$3 $2)"],
  [" + -", " NOT "],
  [" + ", " AND "],
  [" | ", " OR "],
);

const paperOf = (record) => ({
  paperId: record.pmid.padStart(40, "a"),
  externalIds: { PubMed: record.pmid, DOI: record.doi },
  title: record.title,
  abstract: record.abstract ?? null,
  authors: record.authors?.map((name) => ({ name })),
  publicationDate: dateOf(record),
  venue: record.venue ?? "",
});

export function semanticscholar({ records: given }) {
  const records = numbered(given);
  const find = searcher(records, read);
  return {
    id: "semanticscholar",
    errorWith200: { message: "Internal Server Error" },
    answer({ path, params, body }, quirk) {
      if (path.endsWith("/batch")) {
        const { ids } = JSON.parse(body);
        if (ids.length > 500) throw new Error("Too many ids.");
        const named = (id) => records.find(({ doi, pmid }) => [`DOI:${doi}`, `PMID:${pmid}`].includes(id));
        return { body: ids.map(named).map((record) => (record ? paperOf(record) : null)) };
      }
      const [, seed, route] = path.match(/paper\/a*(\d+)\/(citations|references)$/) ?? [];
      if (seed) {
        const hits = linked(records, [seed], route === "citations" ? "forward" : "backward");
        const [from, to] = [Number(params.offset), Number(params.offset) + Number(params.limit)];
        const side = route === "citations" ? "citingPaper" : "citedPaper";
        const data = hits.slice(from, to).map((record) => ({ [side]: paperOf(record) }));
        return { body: { offset: from, next: to < hits.length ? to : undefined, data } };
      }
      const isBulk = path.endsWith("/bulk");
      const [from, to] = (params.publicationDateOrYear ?? ":").split(":");
      const hits = find(isBulk ? params.query : params.query.replaceAll(" ", " | ")).filter(
        (record) => dateOf(record) >= from && (!to || dateOf(record) <= to),
      );
      const page = pageAt(hits, params.token, isBulk ? 1000 : Number(params.limit), quirk);
      const data = hits.length > 0 ? page.records.map(paperOf) : undefined;
      return { body: { total: hits.length, token: page.next ?? null, data } };
    },
  };
}
