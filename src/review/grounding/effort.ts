import { z } from "zod";
import { hashOf } from "../../base/hash.ts";
import type { Receipt } from "../search/receipt.ts";

const MOST_REMEMBERED = 200;

export const effortSchema = z.object({
  sourcesSearchedShare: z.number().describe("Of the planned sources, from 0 to 1."),
  refinementCycles: z.number().describe("How often a changed query was tested or searched again."),
  repeatedSearches: z.number().describe("Searches identical to an earlier complete one. Updates are not counted."),
});

/** What is kept to tell a refined search from a repeated one. */
export interface Effort {
  refinementCycles: number;
  repeatedSearches: number;
  /** Recent complete searches, each as its `fingerprintOf` and then its receipt's id. A list parses far faster than a map. */
  complete: string[];
  /** The last fingerprint that a caller reported for each source. */
  lastReported: Record<string, string>;
}

type Searched = Pick<Receipt, "database" | "filtersApplied"> & { query: string | null };

const fingerprintOf = ({ database, query, filtersApplied }: Searched): string =>
  `f${hashOf([database, query?.trim().replace(/\s+/g, " "), filtersApplied]).slice(0, 16)}`;

const receiptOf = ({ complete }: Effort, fingerprint: string): string | null =>
  complete.find((each) => each.startsWith(fingerprint))?.slice(fingerprint.length) ?? null;

/** The receipt of an earlier complete search that this one would only repeat. */
export const repeatedBy = (effort: Effort, search: Searched): string | null => receiptOf(effort, fingerprintOf(search));

export function noteSearch(effort: Effort, receipt: Receipt): void {
  const { id, database, purpose, status } = receipt;
  const fingerprint = fingerprintOf(receipt);
  if (receipt.reported && purpose !== "import") {
    if ((effort.lastReported[database] ?? fingerprint) !== fingerprint) effort.refinementCycles++;
    effort.lastReported[database] = fingerprint;
  }
  if ((purpose !== "search" && purpose !== "reported") || (status !== "ok" && status !== "empty")) return;
  if (receiptOf(effort, fingerprint)) effort.repeatedSearches++;
  else effort.complete = [...effort.complete.slice(1 - MOST_REMEMBERED), fingerprint + id];
}
