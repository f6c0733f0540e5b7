import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { matchingRecords } from "../../query/evaluate.ts";
import { allOf, anyOf, type Query, term } from "../../query/tree.ts";
import type { PaperId } from "../../works/identifiers.ts";
import { type Connection, costOf, lookUpInBatches, textToSend } from "../connector.ts";
import type { Call } from "../http/client.ts";
import { searchWords } from "../plain-words.ts";
import { changesIn } from "../rendering.ts";
import type { Hits, RenderedQuery, Source, SourceInfo } from "../source.ts";
import { renderCrossref } from "./render.ts";
import { explainCrossref, readWorks, SELECTED } from "./replies.ts";

const MAX_ROWS = 1000;

const info: SourceInfo = {
  id: "crossref",
  name: "Crossref",
  platform: "Crossref REST API",
  kind: "database",
  coverage: say`About 180 million records in every field, as their publishers deposited them.`,
  biases: [
    say`It has no Boolean search: Lumen takes its best matches and keeps those that meet the query, which is a sample.`,
    say`Most records, and nearly all of ACM's, have no abstract. It is not a search of the ACM Digital Library.`,
  ],
  boolean: false,
  stems: false,
  cap: MAX_ROWS,
  local: false,
};

const SORT = say`Crossref's relevance`;

/** As in "x-rate-limit-limit: 3" for each "x-rate-limit-interval: 1s". */
function limitsIn(headers: Headers): { intervalMs?: number; concurrency?: number } {
  const count = (name: string) => Number(headers.get(name)?.match(/^([1-9]\d*)s?$/)?.[1]) || undefined;
  const [requests, seconds] = [count("x-rate-limit-limit"), count("x-rate-limit-interval")];
  return { intervalMs: requests && seconds && (seconds * 1000) / requests, concurrency: count("x-concurrency-limit") };
}

export function openCrossref({ key, email, connect }: Connection): Source {
  // A contact address selects the faster, "polite" pool.
  const intervalMs = email ? 334 : 1000;
  const client = connect({
    ...info,
    url: "https://api.crossref.org",
    intervalMs,
    concurrency: email ? 3 : 1,
    headers: { "crossref-plus-api-token": key && `Bearer ${key}` },
    explain: explainCrossref,
    limitsIn,
  });

  const works = (call: Call, rows: number, more: { query?: string; filter?: string }) =>
    call.send({ path: "works", query: { ...more, rows, select: SELECTED, mailto: email }, read: readWorks });

  const best = (call: Call, rendered: RenderedQuery, rows: number) =>
    works(call, Math.min(rows, MAX_ROWS), {
      query: textToSend(info.name, rendered),
      filter: rendered.filters.join(",") || undefined,
    });

  async function rankedSample(call: Call, query: Query, rows: number): Promise<Hits> {
    const { local, ...rendered } = renderCrossref(query);
    const top = await best(call, rendered, rows);
    const records = local ? matchingRecords(local, top) : top;
    const account = say`A ranked sample: ${formatCount(records.length)} of Crossref's ${formatCount(top.length)} best matches meet the query. More may exist.`;
    return { total: null, records, warnings: [account], sort: SORT, ...call.account() };
  }

  return {
    info,
    cost: () => costOf(1, intervalMs),
    count: async () => ({
      total: null,
      warnings: [say`Crossref has no Boolean search, so it has no total.`],
      requests: 0,
    }),

    render(query) {
      const { local: _, ...rendered } = renderCrossref(query);
      return rendered;
    },

    async sample(query, options) {
      const hits = await rankedSample(client.begin(options), query, Math.max(options.size * 4, 100));
      return { ...hits, records: hits.records.slice(0, options.size) };
    },

    async *retrieve(query, options) {
      yield { ...(await rankedSample(client.begin(options, "retrieval"), query, MAX_ROWS)), cursor: null };
    },

    async rank(text, options) {
      const call = client.begin(options);
      const terms = anyOf(searchWords(text).map((word) => term(word)));
      const rendered = renderCrossref(options.limits ? allOf([terms, options.limits]) : terms);
      const records = await best(call, rendered, options.size);
      return { total: null, records, warnings: changesIn(rendered), sort: SORT, ...call.account() };
    },

    lookUp(ids, options) {
      const call = client.begin(options);
      // A comma would end the filter.
      const canFind = ({ scheme, value }: PaperId) => scheme === "doi" && !value.includes(",");
      return lookUpInBatches(ids, 50, canFind, (_, dois) =>
        works(call, dois.length, { filter: dois.map((doi) => `doi:${doi}`).join(",") }),
      );
    },
  };
}
