import { batchesOf } from "../../base/batches.ts";
import { say } from "../../base/phrase.ts";
import { counted, formatCount } from "../../base/wording.ts";
import { allOf, anyOf, type Query, term } from "../../query/tree.ts";
import type { SourceRecord } from "../../works/record.ts";
import { type Connection, costOf, pagesFor, textToSend } from "../connector.ts";
import type { Call } from "../http/client.ts";
import { Fault } from "../http/failures.ts";
import { parseJson, textIn } from "../http/replies.ts";
import { paginate, paginateEach, type Step } from "../paging.ts";
import { searchWords } from "../plain-words.ts";
import { changesIn, parametersOf } from "../rendering.ts";
import type { Source, SourceInfo } from "../source.ts";
import { renderSemanticScholar } from "./render.ts";
import { FIELDS, readBatch, readLinks, readSearch } from "./replies.ts";

const info: SourceInfo = {
  id: "semanticscholar",
  name: "Semantic Scholar",
  platform: "Semantic Scholar Graph API (bulk search)",
  kind: "database",
  coverage: say`About 200 million papers in every field. Titles and abstracts are searched.`,
  biases: [
    say`Its total is an estimate, and some publishers' abstracts and reference lists are withheld.`,
    say`It does not flag retractions. Without a key, requests are often refused.`,
  ],
  boolean: true,
  stems: true,
  cap: 10_000_000,
  local: false,
};

const PAGE_SIZE = 1000;
const INTERVAL_MS = 1000;
/** Citation lists stop about here. */
const LINK_CAP = 9999;
const PREFIXES = { doi: "DOI:", pmid: "PMID:", arxiv: "ARXIV:", id: "" };

export function openSemanticScholar({ key, connect }: Connection): Source {
  const client = connect({
    ...info,
    url: "https://api.semanticscholar.org/graph/v1",
    intervalMs: INTERVAL_MS,
    concurrency: 1,
    headers: { "x-api-key": key },
    explain: ({ body }) => textIn(parseJson(body), "error", "message"),
  });

  async function search(call: Call, query: Query, more: Record<string, string | undefined>) {
    const rendered = renderSemanticScholar(query);
    const parameters = { query: textToSend(info.name, rendered), ...parametersOf(rendered), ...more };
    return call.send({ path: "paper/search/bulk", query: parameters, read: readSearch });
  }

  async function linksOf(call: Call, seed: SourceRecord, route: string, offset: number): Promise<Step<number>> {
    const query = { fields: FIELDS, offset, limit: Math.min(PAGE_SIZE, LINK_CAP - offset) };
    const path = `paper/${encodeURIComponent(seed.id)}/${route}`;
    const { records, unmatched, next } = await call.send({ path, query, read: readLinks });
    const paper = seed.doi ?? seed.title ?? seed.id;
    const links = route === "references" ? say`references` : say`citations`;
    if (!records)
      return {
        total: null,
        records: [],
        next: null,
        shortfall: say`The publisher withholds the ${links} of ${paper}.`,
      };
    const warnings = unmatched > 0 ? [say`${counted(unmatched, "reference")} of ${paper} matched no paper.`] : [];
    if (next === null || next < LINK_CAP) return { total: null, records, warnings, next };
    const shortfall = say`Semantic Scholar lists only the first ${formatCount(LINK_CAP)} ${links} of ${paper}.`;
    return { total: null, records, warnings, next: null, shortfall };
  }

  return {
    info,
    render: renderSemanticScholar,
    cost: (records) => costOf(pagesFor(records, PAGE_SIZE), INTERVAL_MS),

    async count(query, options) {
      const call = client.begin(options);
      const { total } = await search(call, query, { fields: "paperId" });
      return { total, warnings: [], ...call.account() };
    },

    async sample(query, options) {
      const call = client.begin(options);
      // The Boolean search has no order of relevance, and always sends a whole page.
      const { total, records } = await search(call, query, { fields: FIELDS, sort: "citationCount:desc" });
      return {
        total,
        records: records.slice(0, options.size),
        warnings: [],
        sort: say`most cited first`,
        ...call.account(),
      };
    },

    retrieve(query, options) {
      const fetch = (token: string, call: Call) => search(call, query, { fields: FIELDS, token: token || undefined });
      return paginate({ name: info.name, client, sort: say`by Semantic Scholar's id`, start: "", fetch }, options);
    },

    async rank(text, options) {
      const call = client.begin(options);
      const words = searchWords(text);
      const terms = anyOf(words.map((word) => term(word)));
      const rendered = renderSemanticScholar(options.limits ? allOf([terms, options.limits]) : terms);
      const query = {
        query: words.join(" "),
        ...parametersOf(rendered),
        fields: FIELDS,
        limit: Math.min(options.size, 100),
      };
      const { records } = await call.send({ path: "paper/search", query, read: readSearch });
      return {
        total: null,
        records,
        warnings: changesIn(rendered),
        sort: say`Semantic Scholar's relevance`,
        ...call.account(),
      };
    },

    async lookUp(ids, options) {
      const call = client.begin(options);
      const names = ids.map(({ scheme, value }) =>
        scheme === "id" && !/^[0-9a-f]{40}$/.test(value) ? undefined : PREFIXES[scheme] + value,
      );
      const found = new Map<string | undefined, SourceRecord | null | undefined>();
      for (const batch of batchesOf([...new Set(names.filter((name) => name !== undefined))], 500)) {
        const read = (body: string) => {
          const records = readBatch(body);
          if (records.length !== batch.length) throw new Fault("malformed-reply", say`it does not answer every id`);
          return records;
        };
        const records = await call.send({ path: "paper/batch", query: { fields: FIELDS }, json: { ids: batch }, read });
        for (const [at, name] of batch.entries()) found.set(name, records[at]);
      }
      return names.map((name) => found.get(name));
    },

    citationCost: (seeds, links) => costOf(seeds + Math.floor(links / PAGE_SIZE), INTERVAL_MS),
    citations: (seeds, direction, options) =>
      paginateEach(seeds, options, (seed, resumed) => {
        const route = direction === "forward" ? "citations" : "references";
        const fetch = (offset: number, call: Call) => linksOf(call, seed, route, offset);
        return paginate({ name: info.name, client, sort: say`as listed`, start: 0, fetch }, resumed);
      }),
  };
}
