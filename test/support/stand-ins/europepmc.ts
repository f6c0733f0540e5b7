import { dateOf, linked, numbered, pageAt, rewriting, searcher } from "./holdings.ts";

const read = rewriting(
  [/SRC:MED AND EXT_ID:\(([^)]*)\)/g, (_, ids) => ids.replace(/\d+/g, "pmid:$&")],
  [/FIRST_[PI]DATE:\[(\S+) TO (\S+)\]/g, "date:$1..$2"],
  ["TITLE_ABS:", "title,abstract:"],
  ["KW:", "keywords:"],
  [/\b(TITLE|ABSTRACT|DOI|MESH):/g, (tag) => tag.toLowerCase()],
);

const brief = ({ pmid, title }) => ({ id: pmid, source: "MED", title });
const core = (record) => ({
  ...brief(record),
  pmid: record.pmid,
  doi: record.doi,
  abstractText: record.abstract,
  authorString: record.authors?.map((name) => name.replace(",", "")).join(", "),
  pubYear: dateOf(record).slice(0, 4),
  firstPublicationDate: dateOf(record),
  journalInfo: { journal: { title: record.venue } },
  pubTypeList: { pubType: record.retracted ? ["Retracted Publication"] : [] },
});

export function europepmc({ records: given }) {
  const records = numbered(given);
  const find = searcher(records, read);
  return {
    id: "europepmc",
    errorWith200: { errCode: 404, errMsg: "No search criteria provided." },
    answer({ path, params }, quirk) {
      const size = Number(params.pageSize ?? 25);
      if (size < 1 || size > 1000) return { body: { errCode: 404, errMsg: "Invalid page size provided." } };
      const [, seed, route] = path.match(/MED\/(\d+)\/(citations|references)$/) ?? [];
      if (seed) {
        const hits = linked(records, [seed], route === "citations" ? "forward" : "backward");
        const page = hits.slice((params.page - 1) * size, params.page * size).map(brief);
        const kind = route.slice(0, -1);
        return { body: { hitCount: hits.length, [`${kind}List`]: { [kind]: page } } };
      }
      const hits = find(params.query);
      const page = pageAt(hits, params.cursorMark, size, quirk);
      const result = page.records.map(params.resultType === "core" ? core : brief);
      return { body: { hitCount: hits.length, nextCursorMark: page.next, resultList: { result } } };
    },
  };
}
