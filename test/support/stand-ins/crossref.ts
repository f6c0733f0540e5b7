import { tokenize } from "../../../src/text/tokenize.ts";
import { dateOf, numbered } from "./holdings.ts";

const doiOf = ({ doi, pmid }) => doi ?? `10.5555/${pmid}`;
const workOf = (record) => ({
  DOI: doiOf(record).toUpperCase(),
  title: record.title ? [record.title] : [],
  abstract: record.abstract && `<jats:p>${record.abstract}</jats:p>`,
  issued: { "date-parts": [dateOf(record).split("-").map(Number)] },
  "container-title": record.venue ? [record.venue] : [],
  "updated-by": record.retracted ? [{ DOI: "10.5555/notice", type: "retraction", label: "Retraction" }] : undefined,
});

const FILTERS = {
  doi: (record, value) => doiOf(record) === value,
  member: (record, value) => value === "320" && doiOf(record).startsWith("10.1145/"),
  "from-pub-date": (record, value) => dateOf(record) >= value,
  "until-pub-date": (record, value) => dateOf(record) <= value,
};

export function crossref({ records: given }) {
  const records = numbered(given);
  return {
    id: "crossref",
    errorWith200: { status: "failed", "message-type": "exception", message: { name: "Timeout" } },
    answer({ params: { query, filter, rows = 20 } }) {
      if (rows > 1000) throw new Error("rows must be 1000 or less");
      const filters = filter?.split(",").map((each) => each.split(/:(.*)/)) ?? [];
      // Different filters are all required, and any one value of a repeated one is enough.
      const passes = (record) =>
        filters.every(([name]) => filters.some(([other, value]) => other === name && FILTERS[name](record, value)));
      const words = tokenize(query ?? "");
      const scoreOf = ({ title = "", abstract = "" }) =>
        new Set(tokenize(`${title} ${abstract}`).filter((word) => words.includes(word))).size;
      const hits = records
        .filter(passes)
        .map((record) => ({ record, score: query ? scoreOf(record) : 1 }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score);
      const items = hits.slice(0, Number(rows)).map(({ record }) => workOf(record));
      return { body: { status: "ok", message: { "total-results": hits.length, items } } };
    },
  };
}
