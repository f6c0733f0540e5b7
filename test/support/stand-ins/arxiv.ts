import { dateOf, numbered, rewriting, searcher } from "./holdings.ts";
import { element } from "./xml.ts";

const read = rewriting(
  [/submittedDate:\[(....)(..)(..)\d+ TO (....)(..)(..)\d+\]/g, "date:$1-$2-$3..$4-$5-$6"],
  ["ti:", "title:"],
  ["abs:", "abstract:"],
  ["ANDNOT", "NOT"],
);

const idOf = ({ arxivId, pmid }) => arxivId ?? pmid.padStart(9, "0").replace(/\d{5}$/, ".$&");

const entryXml = (record) =>
  `<entry><id>http://arxiv.org/abs/${idOf(record)}v1</id>${element("title", record.title)}${element("summary", record.abstract)}
<published>${dateOf(record)}T12:00:00Z</published>${element("arxiv:doi", record.doi)}
${(record.authors ?? []).map((name) => `<author>${element("name", name)}</author>`).join("")}</entry>`;

const feed = (total, entries, query = "") =>
  `<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom">${element("title", `arXiv Query: search_query=${query}&id_list=`)}
<opensearch:totalResults>${total}</opensearch:totalResults>${entries}</feed>`;

const errorFeed = (reason) =>
  feed(1, `<entry><id>https://arxiv.org/api/errors#x</id><title>Error</title><summary>${reason}</summary></entry>`);

export function arxiv({ records: given }) {
  const records = numbered(given).sort((a, b) => dateOf(a).localeCompare(dateOf(b)));
  const find = searcher(records, read);
  return {
    id: "arxiv",
    errorWith200: errorFeed("The query could not be read."),
    answer({ params: { search_query, id_list, start = 0, max_results = 10 } }, quirk) {
      const size = Number(max_results);
      if (size < 1 || size > 2000 || Number(start) + size > 10_000)
        return { status: 400, body: errorFeed("Out of range.") };
      if (quirk === "empty-page") return { body: feed(0, "") };
      const found = search_query ? find(search_query) : records;
      const hits = id_list ? found.filter((record) => id_list.split(",").includes(idOf(record))) : found;
      const from = quirk === "repeated-cursor" ? 0 : Number(start);
      const page = hits.slice(from, from + size).slice(0, quirk === "short-page" ? -1 : undefined);
      return { body: feed(hits.length, page.map(entryXml).join("\n"), search_query) };
    },
  };
}
