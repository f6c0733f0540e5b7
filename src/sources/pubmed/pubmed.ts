import { batchesOf } from "../../base/batches.ts";
import { sha256 } from "../../base/hash.ts";
import { say } from "../../base/phrase.ts";
import { formatCount, listed } from "../../base/wording.ts";
import { childrenOf, type Query, term } from "../../query/tree.ts";
import { tokenize } from "../../text/tokenize.ts";
import { type Connection, costOf, lookUpInBatches, matchInBatches, pagesFor, textToSend } from "../connector.ts";
import { cutSlice, dateOfDay, dayOf, type Slice, slicesNeeded, today } from "../date-slices.ts";
import type { Call } from "../http/client.ts";
import { paginate, type Step } from "../paging.ts";
import { rankByWords } from "../plain-words.ts";
import type { Source, SourceInfo } from "../source.ts";
import { SourceError } from "../source-error.ts";
import { Entrez, explainEntrez, type Found, ID_CAP } from "./entrez.ts";
import { renderPubmed } from "./render.ts";

const info: SourceInfo = {
  id: "pubmed",
  name: "PubMed",
  platform: "NCBI E-utilities",
  kind: "database",
  coverage: say`Over 36 million citations in biomedicine and health, including all of MEDLINE. Full text is not searched.`,
  biases: [
    say`Mostly journals in English; few conference papers and little outside health.`,
    say`New records, and those never indexed for MEDLINE, have no MeSH headings.`,
  ],
  boolean: true,
  stems: false,
  cap: null,
  local: false,
};

const PAGE_SIZE = 500;
const ALL_TIME: Slice = [dayOf("1000-01-01"), dayOf("3000-12-31")];
/** Up to here a random sample is drawn from all the ids, which takes about ten requests. */
const MAX_LISTED_FOR_SAMPLE = 50_000;

/** `after` is the last PMID fetched from the first slice. Unlike an offset, it still holds when records are added. */
interface Position {
  slices: Slice[];
  after?: number;
}

/** Whether the search finds more without the term. One alternative of several, or an exclusion, that matches nothing changes nothing. */
function isRequired(query: Query, dropped: string): boolean {
  if (query.kind === "or")
    return query.operands.some((each) => childrenOf(each).length > 0 && isRequired(each, dropped));
  if (query.kind === "not") return isRequired(query.include, dropped);
  const own = query.kind === "term" ? query.text : query.kind === "heading" ? query.name : undefined;
  if (own === undefined) return childrenOf(query).some((child) => isRequired(child, dropped));
  const words = tokenize(dropped.replace(/\[[^\]]*\]/g, "")).join(" ");
  return ` ${tokenize(own).join(" ")} `.includes(` ${words} `);
}

function answerOf(query: Query, { total, reading, warnings, dropped }: Found) {
  const required = total > 0 ? dropped.filter((each) => isRequired(query, each)) : [];
  const shortfall = say`PubMed ran the search without ${listed(required)}, so these are the hits of a broader one.`;
  return { total, reading, warnings, ...(required.length > 0 && { shortfall }) };
}

/** Evenly spaced runs of days from a seeded start, which give every record the same chance and about `share` of them in all. */
function entryWindows(share: number, seed: number): string {
  const [from, to] = [dayOf("1900-01-01"), today()];
  const length = Math.ceil(((to - from) * share) / 200);
  const period = Math.ceil(length / share);
  const windows: string[] = [];
  const dated = (day: number) => `"${dateOfDay(day).replaceAll("-", "/")}"[edat]`;
  for (let day = from - (Number.parseInt(sha256(String(seed)).slice(0, 8), 16) % period); day <= to; day += period) {
    windows.push(`(${dated(day)} : ${dated(day + length - 1)})`);
  }
  return windows.join(" OR ");
}

export function openPubmed({ key, email, connect }: Connection): Source {
  const intervalMs = key ? 100 : 334;
  const url = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/";
  const client = connect({ ...info, url, intervalMs, concurrency: 3, explain: explainEntrez });
  const entrez = new Entrez(key, email);
  const termOf = (query: Query) => textToSend(info.name, renderPubmed(query));

  /** The ids of the first slice, after cutting it until they are within the cap or it is one day. */
  async function listIds(call: Call, text: string, slices: Slice[]) {
    let [slice = ALL_TIME, ...rest] = slices;
    const search = () =>
      entrez.search(call, text, ID_CAP, slice[0] === ALL_TIME[0] && slice[1] === ALL_TIME[1] ? {} : { slice });
    const first = await search();
    let found = first;
    while (found.total > ID_CAP && slice[0] < slice[1]) {
      [slice = ALL_TIME, ...rest] = [...cutSlice(slice, found.total, ID_CAP), ...rest];
      found = await search();
    }
    const shortfall =
      found.total > ID_CAP
        ? say`${formatCount(found.total)} hits were entered on ${dateOfDay(slice[0])}, and PubMed gives only ${formatCount(ID_CAP)} for one day.`
        : undefined;
    return { first, slice, rest, shortfall, ids: found.ids.toSorted((a, b) => Number(b) - Number(a)) };
  }

  async function fetchAll(call: Call, ids: string[]) {
    const batches = batchesOf(ids, PAGE_SIZE).map((batch) => entrez.fetch(call, batch));
    const records = (await Promise.all(batches)).flat();
    const shortfall = say`PubMed sent ${formatCount(records.length)} of the ${formatCount(ids.length)} records asked for.`;
    return { records, ...(records.length < ids.length && { shortfall }) };
  }

  const sample: Source["sample"] = async (query, options) => {
    const call = client.begin(options);
    const found = await entrez.search(call, termOf(query), Math.min(options.size, ID_CAP), { sort: "relevance" });
    const fetched = await fetchAll(call, found.ids.slice(0, options.size));
    return { ...fetched, ...answerOf(query, found), sort: say`PubMed's Best Match`, ...call.account() };
  };

  return {
    info,
    render: renderPubmed,
    sample,

    async count(query, options) {
      const call = client.begin(options);
      return { ...answerOf(query, await entrez.search(call, termOf(query), 0)), ...call.account() };
    },

    retrieve(query, options) {
      let idList: Awaited<ReturnType<typeof listIds>> | undefined;
      const fetch = async ({ slices, after }: Position, call: Call): Promise<Step<Position>> => {
        if (after === undefined || !idList) idList = await listIds(call, termOf(query), slices);
        const { first, slice, rest, shortfall } = idList;
        const ids = idList.ids.filter((id) => after === undefined || Number(id) < after);
        const records = await entrez.fetch(call, ids.slice(0, PAGE_SIZE));
        const later = rest.length > 0 ? { slices: rest } : null;
        const next = ids.length > PAGE_SIZE ? { slices: [slice, ...rest], after: Number(ids[PAGE_SIZE - 1]) } : later;
        // Only the unsliced search tells how the researcher's query was read.
        const isWhole = slices.length === 1 && slices[0]?.[1] === ALL_TIME[1];
        return { shortfall, ...(isWhole && answerOf(query, first)), total: first.total, records, next };
      };
      return paginate(
        { name: info.name, client, sort: say`newest first`, start: { slices: [ALL_TIME] }, fetch },
        options,
      );
    },

    cost(records) {
      const slices = records > ID_CAP ? slicesNeeded(records, ID_CAP) : 0;
      // Each slice takes one search, and its last page is half empty on average.
      return costOf(1 + Math.ceil(slices * 1.5) + (records > 0 ? pagesFor(records, PAGE_SIZE) : 0), intervalMs);
    },

    // Searching all fields lets PubMed add plurals, spellings and headings.
    rank: (text, options) =>
      rankByWords(
        text,
        options,
        (query) => sample(query, options),
        (word) => term(word, ["all"]),
      ),

    // Past the cap, the ids to draw from are listed in slices, and a slice may have to be cut again.
    sampleRequests(size, total) {
      const drawnFrom = total > MAX_LISTED_FOR_SAMPLE ? ID_CAP : total;
      return 1 + pagesFor(size, PAGE_SIZE) + (total > ID_CAP ? 2 * slicesNeeded(drawnFrom, ID_CAP) : 0);
    },

    async randomSample(query, options) {
      const call = client.begin(options);
      const text = termOf(query);
      const whole = await entrez.search(call, text, ID_CAP);
      const thinned = whole.total > MAX_LISTED_FOR_SAMPLE;
      const share = Math.max(5000, options.size * 2) / whole.total;
      const frame = thinned ? `(${text}) AND (${entryWindows(share, options.seed)})` : text;
      const ids = whole.total > ID_CAP ? [] : whole.ids;
      let slices = thinned ? [ALL_TIME] : whole.total > ID_CAP ? cutSlice(ALL_TIME, whole.total, ID_CAP) : [];
      while (slices.length > 0) {
        const idList = await listIds(call, frame, slices);
        ids.push(...idList.ids);
        slices = idList.rest;
      }
      const drawn = ids
        .map((id) => `${sha256(`${options.seed}/${id}`)}${id}`)
        .sort()
        .slice(0, options.size);
      const fetched = await fetchAll(
        call,
        drawn.map((each) => each.slice(64)),
      );
      const sort = thinned ? say`random, from evenly spaced dates of entry` : say`random`;
      return { ...fetched, ...answerOf(query, whole), sort, ...call.account() };
    },

    lookUp(ids, options) {
      const call = client.begin(options);
      const canFind = ({ scheme }: { scheme: string }) => scheme === "pmid" || scheme === "doi";
      return lookUpInBatches(ids, 100, canFind, async (scheme, values) => {
        const text = values.map((value) => `"${value.replaceAll('"', "")}"[${scheme === "doi" ? "aid" : "pmid"}]`);
        const found = await entrez.search(call, text.join(" OR "), PAGE_SIZE);
        const { records, shortfall } = await fetchAll(call, found.ids);
        // A record that was found but not sent must not pass for one that is not indexed.
        if (shortfall) throw new SourceError("unavailable", shortfall, { next: say`Try again later.` });
        return records;
      });
    },

    matching(query, records, options) {
      const call = client.begin(options);
      return matchInBatches(records, 200, async (ids) => {
        const among = ids.map((id) => `${id}[pmid]`).join(" OR ");
        return (await entrez.search(call, `(${termOf(query)}) AND (${among})`, ids.length)).ids;
      });
    },

    headings: (text, options) => entrez.headings(client.begin(options), tokenize(text).join(" ")),
  };
}
