import { onTestFinished } from "vitest";
import { pubmed } from "./pubmed.ts";
import { serve } from "./server.ts";

const SERVICES = { pubmed };

/** Pass as `tuning` to `openRemoteSources`, so that a test waits neither for its turn nor before a retry. */
export const NO_WAITING = { pace: 0, backOffMs: 1 };

/** A stand-in for a remote source that holds `records`, and stops when the test ends. */
export async function startStandIn(id, options) {
  const standIn = await serve(SERVICES[id](options), options);
  onTestFinished(standIn.close);
  return standIn;
}
