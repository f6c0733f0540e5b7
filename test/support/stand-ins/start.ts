import { onTestFinished } from "vitest";
import { inEnglish } from "../../../src/base/phrase.ts";
import { openRemoteSources } from "../../../src/sources/registry.ts";
import { serveStandIn } from "./services.ts";

/** Pass as `tuning` to `openRemoteSources`, so that a test waits neither for its turn nor before a retry. */
export const NO_WAITING = { pace: 0, backOffMs: 1 };

/** A stand-in for a remote source that holds `records`, and stops when the test ends. */
export async function startStandIn(id, options) {
  const standIn = await serveStandIn(id, options);
  onTestFinished(standIn.close);
  return standIn;
}

/** The real source `id`, connected to a stand-in of its own. */
export async function connectedSource(id, { settings, tuning, home, ...options }) {
  const standIn = await startStandIn(id, options);
  const sources = openRemoteSources({
    home,
    settings: { ...standIn.settings, ...settings },
    tuning: { ...NO_WAITING, ...tuning },
  });
  onTestFinished(sources.close);
  return { source: sources.get(id), standIn };
}

export async function collect(pages) {
  const all = [];
  for await (const page of pages) all.push(inEnglish(page));
  return { pages: all, last: all.at(-1), records: all.flatMap(({ records }) => records) };
}

/** Records about gout, a day or more apart from 2018 on. Every third is also about diet. */
export const goutRecords = (count) =>
  Array.from({ length: count }, (_, at) => ({
    title: `Gout ${at % 3 === 0 ? "and diet" : "in mice"}, study ${at}`,
    doi: `10.1000/gout.${at}`,
    date: new Date(Date.UTC(2018, 0, 1 + (at % 2000))).toISOString().slice(0, 10),
    venue: `Journal ${at % 4}`,
  }));
