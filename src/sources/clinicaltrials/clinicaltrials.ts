import { say } from "../../base/phrase.ts";
import type { Query } from "../../query/tree.ts";
import type { PaperId } from "../../works/identifiers.ts";
import { type Connection, costOf, lookUpInBatches, matchInBatches, pagesFor, textToSend } from "../connector.ts";
import type { Call } from "../http/client.ts";
import { paginate } from "../paging.ts";
import { rankByWords } from "../plain-words.ts";
import type { Source, SourceInfo } from "../source.ts";
import { renderClinicalTrials } from "./render.ts";
import { FIELDS, readStudies } from "./replies.ts";

const info: SourceInfo = {
  id: "clinicaltrials",
  name: "ClinicalTrials.gov",
  platform: "ClinicalTrials.gov API v2",
  kind: "register",
  coverage: say`About 600,000 study registrations, written by their sponsors. A record's date is the day it was first posted.`,
  biases: [say`Other trial registers are not included.`, say`It adds synonyms to every term by itself.`],
  boolean: true,
  stems: true,
  cap: null,
  local: false,
};

const PAGE_SIZE = 1000;
/** No limit is published; this pace is reported to be safe. */
const INTERVAL_MS = 1000;

export function openClinicalTrials({ connect }: Connection): Source {
  const client = connect({
    ...info,
    url: "https://clinicaltrials.gov/api/v2",
    intervalMs: INTERVAL_MS,
    concurrency: 1,
    explain: ({ status, body }) => (status === 400 ? body : undefined),
  });
  const termOf = (query: Query) => ({ "query.term": textToSend(info.name, renderClinicalTrials(query)) });

  function studies(call: Call, size: number, more: Record<string, string | undefined>) {
    // A page size of 0 means the default.
    const query = { countTotal: "true", pageSize: Math.min(Math.max(size, 1), PAGE_SIZE), fields: FIELDS, ...more };
    return call.send({ path: "studies", query, read: (body) => readStudies(body, !more.pageToken) });
  }

  const sample: Source["sample"] = async (query, options) => {
    const call = client.begin(options);
    const { total, records } = await studies(call, options.size, { ...termOf(query), sort: "@relevance" });
    const sort = say`ClinicalTrials.gov's relevance`;
    return { total, records: records.slice(0, options.size), warnings: [], sort, ...call.account() };
  };

  return {
    info,
    render: renderClinicalTrials,
    sample,
    cost: (records) => costOf(pagesFor(records, PAGE_SIZE), INTERVAL_MS),
    rank: (text, options) => rankByWords(text, options, (query) => sample(query, options)),

    async count(query, options) {
      const call = client.begin(options);
      const { total } = await studies(call, 1, { ...termOf(query), fields: "NCTId" });
      return { total, warnings: [], ...call.account() };
    },

    retrieve(query, options) {
      const fetch = async (token: string, call: Call) =>
        studies(call, PAGE_SIZE, { ...termOf(query), pageToken: token || undefined });
      return paginate({ name: info.name, client, sort: "unsorted", start: "", fetch }, options);
    },

    lookUp(ids, options) {
      const call = client.begin(options);
      const asked = ids.map(({ scheme, value }) => ({ scheme, value: value.toUpperCase() }));
      const canFind = ({ value }: PaperId) => /^NCT\d{8}$/.test(value);
      const find = async (_: string, values: string[]) =>
        (await studies(call, PAGE_SIZE, { "filter.ids": values.join(",") })).records;
      return lookUpInBatches(asked, 100, canFind, find);
    },

    matching(query, records, options) {
      const call = client.begin(options);
      return matchInBatches(records, 100, async (ids) => {
        const found = await studies(call, PAGE_SIZE, {
          ...termOf(query),
          "filter.ids": ids.join(","),
          fields: "NCTId",
        });
        return found.records.map(({ id }) => id);
      });
    },
  };
}
