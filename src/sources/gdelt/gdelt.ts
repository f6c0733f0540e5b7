import { say } from "../../base/phrase.ts";
import type { Query } from "../../query/tree.ts";
import { type Connection, costOf, pagesFor, textToSend } from "../connector.ts";
import type { Call } from "../http/client.ts";
import { paginate, type Step } from "../paging.ts";
import { rankByWords } from "../plain-words.ts";
import { parametersOf } from "../rendering.ts";
import type { Hits, Source, SourceInfo } from "../source.ts";
import { momentOf, renderGdelt, stampOf } from "./render.ts";
import { readArticles, readVolume } from "./replies.ts";

const info: SourceInfo = {
  id: "gdelt",
  name: "GDELT",
  platform: "GDELT DOC 2.0 API",
  kind: "news",
  coverage: say`Online news in 65 languages since 2017, from the GDELT Project. With no dates, the last three months.`,
  biases: [
    say`News is not research, and one story may appear in many syndicated copies.`,
    say`Full text is searched in machine translation, but only titles are given, so a match cannot be checked.`,
  ],
  boolean: true,
  stems: false,
  cap: null,
  local: false,
};

const MAX_RECORDS = 250;
/** The limit is one request in 5 s, but coming close to it brings a longer block. */
const INTERVAL_MS = 6000;
/** GDELT dates articles to the quarter of an hour. */
const SHORTEST_WINDOW_MS = 30 * 60_000;
const THREE_MONTHS_MS = 92 * 86_400_000;

/** Milliseconds since 1970. GDELT leaves out both ends. */
type Window = [from: number, to: number];

/** Leaves room for articles that the timeline has not counted. */
const AIM = 220;

/** The windows between these moments, newest first. They overlap by a second, so that nothing falls between them. */
function cutWindow([from, to]: Window, cuts: number[]): Window[] {
  const starts = [from, ...cuts.filter((cut) => cut > from && cut < to)];
  return starts.map((start, at): Window => [start, Math.min(to, (starts[at + 1] ?? to) + 1000)]).reverse();
}

/** Where to cut so that each window's periods fit one list. */
function cutsFor(periods: { date: string; value: number }[]): number[] {
  let held = 0;
  return periods.flatMap(({ date, value }) => {
    const overflows = held > 0 && held + value > AIM;
    held = overflows ? value : held + value;
    return overflows ? momentOf(date.replace(/\D/g, "")) : [];
  });
}

export function openGdelt({ connect }: Connection): Source {
  const url = "https://api.gdeltproject.org/api/v2/doc/doc";
  const client = connect({ ...info, url, intervalMs: INTERVAL_MS, concurrency: 1 });

  function searchOf(query: Query): Record<string, string | undefined> {
    const rendered = renderGdelt(query);
    return { query: textToSend(info.name, rendered), ...parametersOf(rendered), format: "json" };
  }

  const volume = (call: Call, query: Query) =>
    call.send({ query: { ...searchOf(query), mode: "timelinevolraw" }, read: readVolume });

  const articles = (call: Call, query: Query, size: number, more: Record<string, string>) =>
    call.send({
      query: { ...searchOf(query), mode: "artlist", maxrecords: Math.min(Math.max(size, 1), MAX_RECORDS), ...more },
      read: readArticles,
    });

  async function best(call: Call, query: Query, size: number): Promise<Hits> {
    const records = (await articles(call, query, size, { sort: "hybridrel" })).slice(0, size);
    return { total: null, records, warnings: [], sort: say`GDELT's relevance`, ...call.account() };
  }

  /** There is no paging: a window that comes back full is halved. No windows means that none have been planned yet. */
  async function step(query: Query, [window, ...rest]: Window[], call: Call): Promise<Step<Window[]>> {
    if (!window) {
      const { total, periods } = await volume(call, query);
      const { startdatetime, enddatetime } = searchOf(query);
      const to = Math.min(Date.now(), enddatetime ? momentOf(enddatetime) : Number.POSITIVE_INFINITY);
      const from = startdatetime ? momentOf(startdatetime) : to - THREE_MONTHS_MS;
      return { total, records: [], next: from < to ? cutWindow([from, to], cutsFor(periods)) : null };
    }
    const [from, to] = window;
    const dates = { startdatetime: stampOf(from), enddatetime: stampOf(to) };
    const records = await articles(call, query, MAX_RECORDS, { ...dates, sort: "datedesc" });
    const isFull = records.length >= MAX_RECORDS;
    if (isFull && to - from >= 2 * SHORTEST_WINDOW_MS) {
      return {
        total: null,
        records: [],
        next: [...cutWindow(window, [Math.round((from + to) / 2000) * 1000]), ...rest],
      };
    }
    const shortfall = say`GDELT gives ${MAX_RECORDS} articles at most for one hour, and has more from ${new Date(from).toISOString()}.`;
    return { total: null, records, next: rest.length > 0 ? rest : null, ...(isFull && { shortfall }) };
  }

  return {
    info,
    render: renderGdelt,
    cost: (records) => costOf(1 + pagesFor(records, AIM), INTERVAL_MS),
    rank: (text, options) => rankByWords(text, options, (query) => best(client.begin(options), query, options.size)),

    async count(query, options) {
      const call = client.begin(options);
      return { total: (await volume(call, query)).total, warnings: [], ...call.account() };
    },

    async sample(query, options) {
      const call = client.begin(options);
      const hits = await best(call, query, options.size);
      // A list that was not cut off is its own count, which saves a turn of six seconds.
      const isWhole = hits.records.length < Math.min(options.size, MAX_RECORDS);
      return { ...hits, total: isWhole ? hits.records.length : (await volume(call, query)).total, ...call.account() };
    },

    retrieve(query, options) {
      const fetch = async (windows: Window[], call: Call) => step(query, windows, call);
      return paginate<Window[]>({ name: info.name, client, sort: say`newest first`, start: [], fetch }, options);
    },
  };
}
