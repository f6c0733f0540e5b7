import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { Query } from "../../query/tree.ts";
import type { PaperId } from "../../works/identifiers.ts";
import { type Connection, costOf, lookUpInBatches, matchInBatches, pagesFor, textToSend } from "../connector.ts";
import { cutSlice, dateOfDay, dayOf, type Slice, slicesNeeded } from "../date-slices.ts";
import type { Call } from "../http/client.ts";
import { Fault } from "../http/failures.ts";
import { paginate, type Step } from "../paging.ts";
import { rankByWords } from "../plain-words.ts";
import type { Source, SourceInfo } from "../source.ts";
import { FIRST_DAY, LAST_DAY, renderArxiv, submitted } from "./render.ts";
import { explainArxiv, type Feed, readFeed } from "./replies.ts";

const info: SourceInfo = {
  id: "arxiv",
  name: "arXiv",
  platform: "arXiv API",
  kind: "preprints",
  coverage: say`Preprints, mostly in physics, mathematics and computer science. Full text is not searched.`,
  biases: [say`Nothing is peer reviewed, and many papers appear again in a journal under another DOI, year or title.`],
  boolean: true,
  stems: true,
  cap: null,
  local: false,
};

const PAGE_SIZE = 2000;
const INTERVAL_MS = 3000;
/** The manual says 30,000, but the server stops here. */
const CAP = 10_000;
const EMPTY_PAGE_RETRIES = 3;
const ALL_TIME: Slice = [dayOf(FIRST_DAY), dayOf(LAST_DAY)];

interface Position {
  slices: Slice[];
  start: number;
  /** Of the first slice, as first reported: a spurious empty page also reports no hits. */
  hits?: number;
}

/** arXiv's own DOIs name their paper. */
function asArxivId(id: PaperId): PaperId {
  const value = id.scheme === "doi" && id.value.match(/^10\.48550\/arxiv\.(\d{4}\.\d{4,5})$/)?.[1];
  return value ? { scheme: "arxiv", value } : id;
}

export function openArxiv({ connect }: Connection): Source {
  const url = "https://export.arxiv.org/api/query";
  const client = connect({ ...info, url, intervalMs: INTERVAL_MS, concurrency: 1, explain: explainArxiv });
  const textOf = (query: Query) => textToSend(info.name, renderArxiv(query));

  /** arXiv sometimes sends an empty page before the end, which `hits` or its own total gives away. */
  function ask(call: Call, form: Record<string, string | number>, start = 0, hits = 0): Promise<Feed> {
    let empties = 0;
    const read = async (body: string) => {
      const feed = await readFeed(body);
      const isSpurious = feed.records.length === 0 && start < Math.max(hits, feed.total);
      if (isSpurious && empties++ < EMPTY_PAGE_RETRIES)
        throw new Fault("malformed-reply", say`a page is empty before the end`);
      return feed;
    };
    return call.send({ form: { ...form, start }, read });
  }

  const sample: Source["sample"] = async (query, options) => {
    const call = client.begin(options);
    // The server divides by max_results.
    const size = Math.min(Math.max(options.size, 1), PAGE_SIZE);
    const feed = await ask(call, { search_query: textOf(query), max_results: size, sortBy: "relevance" });
    const records = feed.records.slice(0, options.size);
    return { ...feed, records, warnings: [], sort: say`arXiv's relevance`, ...call.account() };
  };

  async function step(text: string, { slices, start, hits }: Position, call: Call): Promise<Step<Position>> {
    const [slice = ALL_TIME, ...rest] = slices;
    const isWhole = slice[0] === ALL_TIME[0] && slice[1] === ALL_TIME[1];
    const search_query = isWhole ? text : `(${text}) AND ${submitted(dateOfDay(slice[0]), dateOfDay(slice[1]))}`;
    // Oldest first, so that papers submitted meanwhile do not move the offsets.
    const order = { sortBy: "submittedDate", sortOrder: "ascending" };
    const feed = await ask(
      call,
      { search_query, max_results: Math.min(PAGE_SIZE, CAP - start), ...order },
      start,
      hits,
    );
    const inSlice = hits ?? feed.total;
    const answer = { total: inSlice, reading: isWhole ? feed.reading : undefined };
    if (inSlice > CAP && slice[0] < slice[1]) {
      return { ...answer, records: [], next: { slices: [...cutSlice(slice, inSlice, CAP), ...rest], start: 0 } };
    }
    const reached = start + feed.records.length;
    const later = rest.length > 0 ? { slices: rest, start: 0 } : null;
    const hasMore = feed.records.length > 0 && reached < Math.min(inSlice, CAP);
    const shortfall = say`${formatCount(inSlice)} hits were submitted on ${dateOfDay(slice[0])}, and arXiv gives only ${formatCount(CAP)} for one day.`;
    return {
      ...answer,
      records: feed.records,
      next: hasMore ? { slices, start: reached, hits: inSlice } : later,
      ...(inSlice > CAP && { shortfall }),
    };
  }

  return {
    info,
    render: renderArxiv,
    sample,
    rank: (text, options) => rankByWords(text, options, (query) => sample(query, options)),

    async count(query, options) {
      const { records: _, sort: __, ...answer } = await sample(query, { ...options, size: 1 });
      return answer;
    },

    retrieve(query, options) {
      const start: Position = { slices: [ALL_TIME], start: 0 };
      const fetch = async (position: Position, call: Call) => step(textOf(query), position, call);
      return paginate({ name: info.name, client, sort: say`by date of submission`, start, fetch }, options);
    },

    cost(records) {
      const slicing = records > CAP ? 1 + Math.ceil(slicesNeeded(records, CAP) / 2) : 0;
      return costOf(slicing + pagesFor(records, PAGE_SIZE), INTERVAL_MS);
    },

    lookUp(ids, options) {
      const call = client.begin(options);
      const find = async (_: string, values: string[]) =>
        (await ask(call, { id_list: values.join(","), max_results: values.length })).records;
      return lookUpInBatches(ids.map(asArxivId), 200, ({ scheme }) => scheme === "arxiv", find);
    },

    matching(query, records, options) {
      const call = client.begin(options);
      return matchInBatches(records, 200, async (ids) => {
        const feed = await ask(call, { search_query: textOf(query), id_list: ids.join(","), max_results: ids.length });
        return feed.records.map(({ id }) => id);
      });
    },
  };
}
