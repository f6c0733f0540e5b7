import { batchesOf } from "../../base/batches.ts";
import { type Prose, say } from "../../base/phrase.ts";
import type { Query } from "../../query/tree.ts";
import type { PaperId } from "../../works/identifiers.ts";
import { type Connection, costOf, lookUpInBatches, matchInBatches, pagesFor, textToSend } from "../connector.ts";
import type { Call } from "../http/client.ts";
import { paginate, paginateEach } from "../paging.ts";
import { rankByWords } from "../plain-words.ts";
import type { CallOptions, Facets, Hits, Source, SourceInfo } from "../source.ts";
import { SourceError } from "../source-error.ts";
import { renderOpenAlex } from "./render.ts";
import { explainOpenAlex, readCount, readGroups, readWorks, SELECTED } from "./replies.ts";

const info: SourceInfo = {
  id: "openalex",
  name: "OpenAlex",
  platform: "OpenAlex API (OQL)",
  kind: "database",
  coverage: say`About 320 million works in every field: articles, conference papers, preprints, books and theses.`,
  biases: [
    say`Four in ten recent works, and over half of older ones, have no abstract and are found by title alone.`,
    say`Types and languages are assigned by machine, and relevance favours much-cited works.`,
  ],
  boolean: true,
  stems: false,
  cap: null,
  local: false,
};

const PAGE_SIZE = 100;
const INTERVAL_MS = 10;
const CREDITS_PER_SEARCH = 10;
const MAX_SAMPLE = 10_000;
/** Searches with more operators than this have a lower rate limit. */
const FEW_OPERATORS = 5;
const SORT = say`OpenAlex's relevance, which also weighs citations`;

const isWhole = (result: object): boolean => !("shortfall" in result && result.shortfall);

export function openOpenAlex({ key, connect }: Connection): Source {
  const client = connect({
    ...info,
    url: "https://api.openalex.org",
    intervalMs: INTERVAL_MS,
    concurrency: 3,
    headers: { authorization: key && `Bearer ${key}` },
    explain: explainOpenAlex,
  });
  const complexIntervalMs = key ? 200 : 1000;
  const oqlOf = (query: Query, stemmed = false) => textToSend(info.name, renderOpenAlex(query, stemmed));

  function search<Result extends object>(call: Call, oql: string, view: object, read: (body: string) => Result) {
    const isComplex = (oql.match(/\b(and|or|not)\b/g)?.length ?? 0) > FEW_OPERATORS;
    return call.send<Result>({
      json: { oql, ...view },
      intervalMs: isComplex ? complexIntervalMs : undefined,
      read,
      isWhole,
    });
  }

  const list = (call: Call, filter: string, cursor?: string) =>
    call.send<ReturnType<typeof readWorks>>({
      path: "works",
      query: { filter, select: SELECTED, per_page: PAGE_SIZE, cursor },
      read: readWorks,
      isWhole,
    });

  /** The first `size` works, which may take several pages. */
  async function top(call: Call, oql: string, size: number) {
    const wanted = Math.min(size, MAX_SAMPLE);
    const view = { select: SELECTED, per_page: Math.min(Math.max(wanted, 1), PAGE_SIZE) };
    const { cursor: _, ...found } = await search(call, oql, view, readWorks);
    for (let page = 2; page <= pagesFor(Math.min(wanted, found.total ?? 0), PAGE_SIZE); page++) {
      const more = await search(call, oql, { ...view, page }, readWorks);
      found.records.push(...more.records);
      found.shortfall ??= more.shortfall;
    }
    return { ...found, records: found.records.slice(0, wanted) };
  }

  async function facetsOf(call: Call, oql: string): Promise<Facets> {
    const years = await search(call, `${oql} group by year`, {}, readGroups);
    const venues = await search(call, `${oql} group by source`, {}, readGroups);
    return {
      years: Object.fromEntries(years.map(({ name, count }) => [name, count])),
      venues: venues.toSorted((a, b) => b.count - a.count).slice(0, 20),
    };
  }

  async function sample(oql: string, options: CallOptions & { size: number; facets?: boolean }): Promise<Hits> {
    const call = client.begin(options);
    const found = await top(call, oql, options.size);
    let facets: Facets | undefined;
    try {
      if (options.facets && found.total) facets = await facetsOf(call, oql);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      found.warnings.push(say`The years and venues of the whole result are missing. ${error.prose.message}`);
    }
    return { ...found, facets, sort: SORT, ...call.account() };
  }

  const count = (call: Call, query: Query) => search(call, oqlOf(query), { select: "id", per_page: 1 }, readCount);

  function pagesOf(page: (call: Call, cursor: string) => ReturnType<typeof list>, options?: CallOptions) {
    const fetch = async (at: string, call: Call) => {
      const first = await page(call, at);
      // The cursor of a page that timed out passes over what was missed, so the page is worth asking for again.
      const { cursor, ...found } = first.shortfall ? await page(call, at) : first;
      return { ...found, next: found.records.length > 0 ? cursor : null };
    };
    return paginate({ name: info.name, client, sort: SORT, start: "*", fetch }, options);
  }

  return {
    info,
    render: (query) => renderOpenAlex(query, false),
    sample: async (query, options) => sample(oqlOf(query), options),
    rank: (text, options) => rankByWords(text, options, (query) => sample(oqlOf(query, true), options)),
    // The last page may carry a cursor, and then only an empty one shows the end.
    cost: (records) =>
      costOf(pagesFor(records, PAGE_SIZE) + Math.min(records, 1), complexIntervalMs, CREDITS_PER_SEARCH),

    async count(query, options) {
      const call = client.begin(options);
      return { ...(await count(call, query)), ...call.account() };
    },

    retrieve: (query, options) =>
      pagesOf(
        (call, cursor) => search(call, oqlOf(query), { select: SELECTED, per_page: PAGE_SIZE, cursor }, readWorks),
        options,
      ),

    async randomSample(query, options) {
      const call = client.begin(options);
      // A sample's own count is its size, so the total takes a request of its own.
      const counted = await count(call, query);
      const size = Math.min(options.size, MAX_SAMPLE);
      const { records, shortfall } = await top(call, `${oqlOf(query)} sample ${size} seed ${options.seed}`, size);
      return { ...counted, records, shortfall: counted.shortfall ?? shortfall, sort: say`random`, ...call.account() };
    },

    lookUp(ids, options) {
      const call = client.begin(options);
      const asked = ids.map(
        ({ scheme, value }): PaperId =>
          scheme === "arxiv" ? { scheme: "doi", value: `10.48550/arxiv.${value.toLowerCase()}` } : { scheme, value },
      );
      // A comma or bar would end the filter.
      const canFind = ({ scheme, value }: PaperId) => (scheme === "id" ? /^W\d+$/.test(value) : !/[,|]/.test(value));
      return lookUpInBatches(asked, 50, canFind, async (scheme, values) => {
        const found = await list(call, `${scheme === "id" ? "ids.openalex" : scheme}:${values.join("|")}`);
        return whole(found).records;
      });
    },

    matching(query, records, options) {
      const call = client.begin(options);
      return matchInBatches(records, PAGE_SIZE, async (ids) => {
        const oql = `${oqlOf(query)} and openalex id is (${ids.join(" or ")})`;
        const found = await search(call, oql, { select: "id", per_page: PAGE_SIZE }, readWorks);
        return whole(found).records.map(({ id }) => id);
      });
    },

    citationCost: (seeds, links) => costOf(pagesFor(seeds, 100) + pagesFor(links, PAGE_SIZE), INTERVAL_MS, 1),
    citations: (seeds, direction, options) =>
      paginateEach(batchesOf(seeds, 100), options, (batch, resumed) => {
        const filter = `${direction === "forward" ? "cites" : "cited_by"}:${batch.map(({ id }) => id).join("|")}`;
        return pagesOf((call, cursor) => list(call, filter, cursor), resumed);
      }),
  };
}

/** What is missing from a reply that timed out may be there all the same. */
function whole<Found extends { shortfall?: Prose }>(found: Found): Found {
  if (found.shortfall) throw new SourceError("unavailable", found.shortfall, { next: say`Try again later.` });
  return found;
}
