import { readStrategy } from "../../../src/query/read.ts";
import { finalQuery } from "../../../src/query/strategy.ts";
import { parseHeading } from "../../../src/works/headings.ts";
import { dateOf, numbered, searcher } from "./holdings.ts";
import { element } from "./xml.ts";

function articleXml(record) {
  const [year, month, day] = (record.date ?? String(record.year ?? "")).split("-");
  const authors = (record.authors ?? []).map((name) => {
    const [family, given] = name.split(", ");
    return `<Author>${element("LastName", family)}${element("ForeName", given)}</Author>`;
  });
  const headings = (record.mesh ?? []).map(parseHeading).map(({ name, major, subheadings }) => {
    const qualifiers = subheadings.map((each) => element("QualifierName", each)).join("");
    return `<MeshHeading>${element("DescriptorName", name, `MajorTopicYN="${major ? "Y" : "N"}"`)}${qualifiers}</MeshHeading>`;
  });
  const types = [...(record.publicationTypes ?? []), ...(record.retracted ? ["Retracted Publication"] : [])];
  return `<PubmedArticle><MedlineCitation>${element("PMID", record.pmid)}<Article>
<Journal><JournalIssue>${element("Volume", record.volume)}${element("Issue", record.issue)}
<PubDate>${element("Year", year)}${element("Month", month)}${element("Day", day)}</PubDate></JournalIssue>
${element("Title", record.venue)}</Journal>${element("ArticleTitle", record.title)}
<Pagination>${element("MedlinePgn", record.pages)}</Pagination>
<Abstract>${element("AbstractText", record.abstract)}</Abstract><AuthorList>${authors.join("")}</AuthorList>
${element("Language", record.language)}
<PublicationTypeList>${types.map((type) => element("PublicationType", type)).join("")}</PublicationTypeList></Article>
<MeshHeadingList>${headings.join("")}</MeshHeadingList>
<KeywordList>${(record.keywords ?? []).map((word) => element("Keyword", word)).join("")}</KeywordList></MedlineCitation>
<PubmedData><ArticleIdList>${element("ArticleId", record.doi, 'IdType="doi"')}</ArticleIdList></PubmedData></PubmedArticle>`;
}

/** `thesaurus` lists each heading with its entry terms after it. */
export function pubmed({ records: given, thesaurus = [] }) {
  const records = numbered(given);
  const byPmid = new Map(records.map((record) => [record.pmid, record]));
  const find = searcher(records, (term) => finalQuery(readStrategy(term, { syntax: "pubmed" }).strategy));

  function search({ db, term, retmax = 20, retstart = 0, mindate, maxdate }) {
    if (!term) return { ERROR: "Empty term and query_key - nothing todo" };
    if (Number(retstart) > 9998) return { ERROR: "Search Backend failed: 'retstart' cannot be larger than 9998." };
    const [from, to] = [mindate ?? "0000", maxdate ?? "9999"].map((date) => date.replaceAll("/", "-"));
    const ids =
      db === "mesh"
        ? thesaurus.flatMap((terms, at) =>
            terms.join("|").toLowerCase().includes(term) ? String(68_000_001 + at) : [],
          )
        : find(term).flatMap((record) => (dateOf(record) >= from && dateOf(record) <= to ? record.pmid : []));
    const idlist = ids.slice(0, 9999).slice(Number(retstart), Number(retstart) + Number(retmax));
    return { count: String(ids.length), idlist, querytranslation: term };
  }

  return {
    id: "pubmed",
    errorWith200: '{"esearchresult":{"ERROR":"Search Backend failed:\nDatabase is not supported"}}',
    answer({ path, params }, quirk) {
      if (path.endsWith("esearch.fcgi")) return { body: { esearchresult: search(params) } };
      const ids = params.id.split(",");
      if (path.endsWith("esummary.fcgi")) {
        const summaries = ids.map((id) => [id, { ds_meshterms: thesaurus[id - 68_000_001] }]);
        return { body: { result: { uids: ids, ...Object.fromEntries(summaries) } } };
      }
      const asked =
        quirk === "repeated-cursor" ? records.slice(-ids.length) : ids.flatMap((id) => byPmid.get(id) ?? []);
      const sent = quirk === "short-page" ? asked.slice(1) : asked;
      return {
        body: `<?xml version="1.0" ?>\n<PubmedArticleSet>${sent.map(articleXml).join("\n")}</PubmedArticleSet>`,
      };
    },
  };
}
