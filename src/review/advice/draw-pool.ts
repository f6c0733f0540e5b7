import { sha256 } from "../../base/hash.ts";
import { say } from "../../base/phrase.ts";
import { counted, formatCount, listed } from "../../base/wording.ts";
import { valueBlob } from "../../journal/entry.ts";
import type { CallOptions, Hits, Source } from "../../sources/source.ts";
import { recordKey, type SourceRecord } from "../../works/record.ts";
import type { Baseline } from "../diagnosis/examine.ts";
import { searchHash } from "../plan/plan.ts";
import type { ProjectEvent } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import { blankReceipt, receipted } from "../search/receipt.ts";
import type { PoolSummary } from "./suggestion.ts";

/** Libraries give their whole result up to this, which is five times a search that is too broad. */
const LARGEST_WHOLE = 50_000;
const SAMPLE_SIZE = 2000;
/** The papers to judge at random are all of a library's result up to this, and a sample of a larger one. */
const LARGEST_WHOLE_SAMPLE = 6000;
/** A source whose budget pays for fewer records than this would shrink the whole pool, so it is left out. */
const FEWEST_WORTH_DRAWING = 200;
/** The rest of a source's budget is kept for measuring suggestions. */
const BUDGET_SHARE = 2 / 3;
/** A stored pool serves again until the source's count has moved by this share. */
const TOLERATED_DRIFT = 0.05;
const SEED = 1;

export interface Draw extends Pick<PoolSummary, "basis" | "description"> {
  /** The first `sampled` records of each are the sample: the same share of each source, at random. */
  parts: { source: string; records: readonly SourceRecord[]; sampled: number }[];
  /** The hits that the records stand for. */
  resultSize: number;
  /** Only the sample was asked for, of a result that could have been had whole. */
  isAbridged: boolean;
}

/** All that can be had, only the sample that is judged at random, or a sample of a given size. */
export type Extent = "most" | "sample" | number;

/** An order that has nothing to do with relevance, and is the same in every pool: any start of it is a random sample. */
export function inRandomOrder<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, lot: sha256(keyOf(item)) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ item }) => item);
}

const requestsFor = (source: Source, size: number, total: number): number =>
  source.sampleRequests?.(size, total) ?? source.cost(size).requests;

async function retrieveAll({ probe }: Baseline, options: CallOptions): Promise<Hits> {
  const all: Hits = { records: [], total: null, warnings: [], requests: 0, sort: "" };
  for await (const { cursor: _cursor, ...page } of probe.source.retrieve(probe.search.query, options)) {
    Object.assign(all, page, { records: [...all.records, ...page.records], requests: all.requests + page.requests });
    if (all.records.length > LARGEST_WHOLE) return { ...all, shortfall: say`It has more hits than it counted.` };
  }
  return all;
}

/** How many of a source's hits, at most, can be had at random, and the way to get so many. */
interface Offer {
  source: string;
  total: number;
  most: number;
  draw(size: number): Promise<readonly SourceRecord[] | undefined>;
}

async function drawAnew(project: Project, baseline: Baseline, total: number, size: number) {
  const { probe } = baseline;
  const { source, search } = probe;
  const cost = requestsFor(source, source.randomSample ? size : total, total);
  const blank = blankReceipt(project, source.info, search.rendered, "pool");
  const outcome = await probe.ask(cost, (options) =>
    receipted(project, blank, async () => {
      const hits = await source.randomSample?.(search.query, { ...options, size, seed: SEED });
      return hits ?? retrieveAll(baseline, options);
    }),
  );
  if (!outcome) return undefined;
  const { receipt, answer } = outcome;
  if (answer) probe.correct(answer.requests - cost);
  const records = answer?.shortfall ? undefined : answer?.records;
  const events: ProjectEvent[] = [{ type: "receipt", receipt }];
  // A library gives the same draw again for nothing, so only what cost requests is kept.
  const blobs = records && !source.info.local ? [valueBlob("document", records)] : [];
  for (const { hash } of blobs) {
    const drawn = { source: probe.id, search: searchHash(project.state.choices.plan, probe.id), total };
    events.push({ type: "pool-drawn", ...drawn, size: records?.length ?? 0, records: hash, receipt: receipt.id });
  }
  await project.append(events, { blobs });
  return records;
}

async function offerOf(project: Project, baseline: Baseline, wanted: number): Promise<Offer | undefined> {
  const { probe, total, sample } = baseline;
  if (!total) return undefined;
  const common = { source: probe.id, total };
  if (sample.length >= total) {
    return { ...common, most: total, draw: async () => inRandomOrder(sample, ({ id }) => recordKey(probe.id, id)) };
  }

  const search = searchHash(project.state.choices.plan, probe.id);
  const stored = (probe.source.info.local ? [] : await project.entries({ types: ["pool-drawn"], newestFirst: true }))
    .map(({ event }) => event)
    .find(
      (each) =>
        each.source === probe.id && each.search === search && Math.abs(each.total - total) <= total * TOLERATED_DRIFT,
    );
  const readStored = async () => (await project.journal.blobs<SourceRecord[]>(project.id, [stored?.records ?? ""]))[0];

  const fits = (size: number) => requestsFor(probe.source, size, total) <= probe.left * BUDGET_SHARE;
  let most = Math.min(total, wanted);
  if (probe.source.randomSample) while (most >= FEWEST_WORTH_DRAWING && !fits(most)) most = Math.floor(most * 0.9);
  else most = total <= SAMPLE_SIZE && fits(total) ? total : 0;
  if (!fits(most) || most < Math.min(total, FEWEST_WORTH_DRAWING)) most = 0;
  // Asking again for a few more would change the sample that the researcher is judging.
  if (stored && stored.size >= Math.min(most, wanted) / 2) {
    return { ...common, most: stored.size >= stored.total ? total : stored.size, draw: readStored };
  }
  return most > 0 ? { ...common, most, draw: (size) => drawAnew(project, baseline, total, size) } : undefined;
}

async function topHits(project: Project, baselines: readonly Baseline[]): Promise<Draw> {
  const { sampleSize } = project.context.settings;
  const all = await Promise.all(
    baselines.map(async ({ probe, sample }) => ({
      source: probe.id,
      records: sample.length > 0 ? sample : ((await probe.topHits(probe.search.query, sampleSize)) ?? []),
    })),
  );
  const parts = all.flatMap((part) => (part.records.length > 0 ? { ...part, sampled: part.records.length } : []));
  const size = parts.reduce((sum, { records }) => sum + records.length, 0);
  return {
    basis: "top",
    parts,
    resultSize: size,
    isAbridged: false,
    description: say`the ${counted(size, "top-ranked hit")}, not a random sample`,
  };
}

/** Every hit, or the same share of each source's at random. Failing that, the top hits. */
export async function drawPool(project: Project, baselines: readonly Baseline[], extent: Extent): Promise<Draw> {
  const sum = (counts: readonly { total: number | null }[]) => counts.reduce((all, { total }) => all + (total ?? 0), 0);
  const isLocal = baselines.every(({ probe, total }) => probe.source.info.local || !total);
  const sizeUpTo = (largest: number) => (isLocal && sum(baselines) <= largest ? largest : SAMPLE_SIZE);
  const sizes = { most: sizeUpTo(LARGEST_WHOLE), sample: sizeUpTo(LARGEST_WHOLE_SAMPLE) };
  const most = typeof extent === "number" ? extent : sizes[extent];
  const sampling = baselines.filter(({ probe, total }) => probe.source.randomSample || (total ?? 0) <= SAMPLE_SIZE);
  const wanted = ({ total }: Baseline) => Math.ceil((total ?? 0) * Math.min(1, most / Math.max(1, sum(sampling))));
  const offers = (await Promise.all(sampling.map((each) => offerOf(project, each, wanted(each))))).flatMap(
    (each) => each ?? [],
  );
  const share = Math.min(1, most / sum(offers), ...offers.map((offer) => offer.most / offer.total));
  const drawn = await Promise.all(
    offers.map(async ({ source, total, draw }) => {
      const count = Math.max(1, Math.round(total * share));
      const records = await draw(count);
      if (!records) return [];
      const chosen =
        records.length > count && share < 1
          ? inRandomOrder(records, ({ id }) => recordKey(source, id)).slice(0, count)
          : records;
      // A library gives its hits in one random order, so a sample drawn alone is the start of the whole.
      const sampled =
        most > sizes.sample ? Math.max(1, Math.round(total * (sizes.sample / sum(offers)))) : chosen.length;
      return [{ source, total, records: chosen, sampled }];
    }),
  );
  const parts = drawn.flat();
  if (parts.length === 0) return topHits(project, baselines);

  const isDrawn = ({ probe }: Baseline) => parts.some(({ source }) => source === probe.id);
  const names = (chosen: readonly Baseline[]) => listed(chosen.map(({ probe }) => probe.source.info.name));
  const others = baselines.filter((each) => !isDrawn(each) && each.total !== 0);
  const count = parts.reduce((all, { records }) => all + records.length, 0);
  const [hits, where] = [counted(sum(parts), "hit"), names(baselines.filter(isDrawn))];
  const which =
    share === 1 ? say`all ${hits} in ${where}` : say`a random ${formatCount(count)} of the ${hits} in ${where}`;
  const description = others.length > 0 ? say`${which} (no sample of ${names(others)})` : which;
  return {
    basis: share === 1 ? "whole" : "random",
    parts,
    resultSize: sum(parts),
    description,
    isAbridged: share < 1 && most < sizes.most,
  };
}
