import { dateOf, numbered, pageAt, rewriting, searcher } from "./holdings.ts";

const read = rewriting(
  [/AREA\[StudyFirstPostDate\]RANGE\[(?:MIN|(\S+)), (?:MAX|(\S+))\]/g, "date:$1..$2"],
  [/AREA\[\w+Title\]/g, "title:"],
  ["AND NOT", "NOT"],
);

const idOf = ({ pmid }) => `NCT${pmid.padStart(8, "0")}`;
const studyOf = (record) => ({
  protocolSection: {
    identificationModule: { nctId: idOf(record), briefTitle: record.title },
    statusModule: { studyFirstPostDateStruct: { date: dateOf(record) } },
    descriptionModule: { briefSummary: record.abstract },
  },
});

export function clinicaltrials({ records: given }) {
  const records = numbered(given);
  const find = searcher(records, read);
  return {
    id: "clinicaltrials",
    errorWith200: "Error parsing query in Other terms",
    answer({ params }, quirk) {
      const ids = params["filter.ids"]?.split(",");
      const found = params["query.term"] ? find(params["query.term"]) : records;
      const hits = ids ? found.filter((record) => ids.includes(idOf(record))) : found;
      const size = quirk === "empty-page" ? 0 : Math.min(Number(params.pageSize) || 10, 1000);
      const page = pageAt(hits, params.pageToken, size, quirk);
      const totalCount = params.countTotal && !params.pageToken ? hits.length : undefined;
      // Spaces make it a new token for the same place.
      const nextPageToken = quirk === "empty-page" ? `${params.pageToken} ` : page.next;
      return { body: { totalCount, studies: page.records.map(studyOf), nextPageToken } };
    },
  };
}
