import { say } from "../../base/phrase.ts";
import { type Query, term } from "../../query/tree.ts";
import { stem } from "../../relevance/terms.ts";
import type { SourceRecord } from "../../works/record.ts";
import { type Connection, costOf, lookUpInBatches, matchInBatches, pagesFor, textToSend } from "../connector.ts";
import type { Call } from "../http/client.ts";
import { paginate, paginateEach } from "../paging.ts";
import { rankByWords } from "../plain-words.ts";
import { quoted } from "../rendering.ts";
import type { Source, SourceInfo } from "../source.ts";
import { renderEuropePmc } from "./render.ts";
import { readLinks, readSearch } from "./replies.ts";

const info: SourceInfo = {
  id: "europepmc",
  name: "Europe PMC",
  platform: "Europe PMC REST API",
  kind: "database",
  coverage: say`About 49 million life-science records: all of PubMed, and preprints, patents, theses and Agricola.`,
  biases: [
    say`It overlaps PubMed heavily, and includes preprints, which are not peer reviewed.`,
    say`A search of all fields also searches full text, which favours open articles.`,
  ],
  boolean: true,
  stems: false,
  cap: null,
  local: false,
};

const PAGE_SIZE = 1000;
/** No limit is published beyond one request at a time. */
const INTERVAL_MS = 200;
/** Keeps a list of ids within the 1,500 characters that the service may allow a query. */
const IDS_PER_QUERY = 100;
const SORT = say`Europe PMC's relevance`;

/** Finds the records with these ids of ours, such as "MED:123". */
function amongIds(ids: readonly string[]): string {
  const pairs = ids.map((id) => id.split(":"));
  const sources = [...new Set(pairs.map(([source]) => source))];
  const within = (source: string | undefined) => pairs.flatMap(([each, id]) => (each === source ? id : []));
  return sources.map((source) => `(SRC:${source} AND EXT_ID:(${within(source).join(" OR ")}))`).join(" OR ");
}

/** Europe PMC does not stem, so a question's word is cut back to what it shares with its stem. */
function truncated(word: string): Query {
  const root = stem(word);
  const shared = word.startsWith(root) ? root : root.slice(0, -1);
  return term(shared.length >= 4 && word.startsWith(shared) && /^[a-z]+$/.test(word) ? `${shared}*` : word);
}

export function openEuropePmc({ connect }: Connection): Source {
  const url = "https://www.ebi.ac.uk/europepmc/webservices/rest";
  const client = connect({ ...info, url, intervalMs: INTERVAL_MS, concurrency: 1 });
  const textOf = (query: Query) => textToSend(info.name, renderEuropePmc(query));

  function search(call: Call, query: string, size: number, resultType: "core" | "idlist", cursorMark = "*") {
    const pageSize = Math.min(Math.max(size, 1), PAGE_SIZE);
    const form = { query, format: "json", synonym: "false", resultType, pageSize, cursorMark };
    return call.send({ path: "searchPOST", form, read: readSearch });
  }

  const sample: Source["sample"] = async (query, options) => {
    const call = client.begin(options);
    const { total, records, reading } = await search(call, textOf(query), options.size, "core");
    return { total, records: records.slice(0, options.size), reading, warnings: [], sort: SORT, ...call.account() };
  };

  async function withAbstracts(call: Call, records: SourceRecord[]): Promise<SourceRecord[]> {
    // A reference that Europe PMC could not match has no link, and nothing more to fetch.
    const ids = records.filter((record) => record.url).map(({ id }) => id);
    const full = ids.length > 0 ? (await search(call, amongIds(ids), ids.length, "core")).records : [];
    return records.map((record) => full.find(({ id }) => id === record.id) ?? record);
  }

  return {
    info,
    render: renderEuropePmc,
    sample,
    cost: (records) => costOf(pagesFor(records, PAGE_SIZE), INTERVAL_MS),
    rank: (text, options) => rankByWords(text, options, (query) => sample(query, options), truncated),

    async count(query, options) {
      const call = client.begin(options);
      const { total, reading } = await search(call, textOf(query), 1, "idlist");
      return { total, reading, warnings: [], ...call.account() };
    },

    retrieve(query, options) {
      const fetch = async (mark: string, call: Call) => {
        const { cursor, ...page } = await search(call, textOf(query), PAGE_SIZE, "core", mark);
        return { ...page, next: page.records.length > 0 ? cursor : null };
      };
      return paginate({ name: info.name, client, sort: SORT, start: "*", fetch }, options);
    },

    lookUp(ids, options) {
      const call = client.begin(options);
      const canFind = ({ scheme }: { scheme: string }) => scheme === "pmid" || scheme === "doi";
      // A query of 25 DOIs has been seen to time out.
      return lookUpInBatches(ids, 20, canFind, async (scheme, values) => {
        const dois = values.map((doi) => `DOI:${quoted(doi)}`).join(" OR ");
        const text = scheme === "doi" ? dois : amongIds(values.map((pmid) => `MED:${pmid}`));
        return (await search(call, text, 100, "core")).records;
      });
    },

    matching(query, records, options) {
      const call = client.begin(options);
      return matchInBatches(records, IDS_PER_QUERY, async (ids) => {
        const found = await search(call, `(${textOf(query)}) AND (${amongIds(ids)})`, ids.length, "idlist");
        return found.records.map(({ id }) => id);
      });
    },

    // Each page of links takes a second request for its abstracts.
    citationCost: (seeds, links) => costOf(2 * (seeds + Math.floor(links / IDS_PER_QUERY)), INTERVAL_MS),
    citations: (seeds, direction, options) =>
      paginateEach(seeds, options, (seed, resumed) => {
        const path = `${seed.id.replace(":", "/")}/${direction === "forward" ? "citations" : "references"}`;
        const fetch = async (page: number, call: Call) => {
          const query = { page, pageSize: IDS_PER_QUERY, format: "json" };
          const { total, records } = await call.send({ path, query, read: readLinks });
          const next = records.length > 0 && page * IDS_PER_QUERY < total ? page + 1 : null;
          return { total, records: await withAbstracts(call, records), next };
        };
        return paginate({ name: info.name, client, sort: say`as listed`, start: 1, fetch }, resumed);
      }),
  };
}
