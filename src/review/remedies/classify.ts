import type { SourceRecord } from "../../works/record.ts";
import type { Failure, Receipt } from "../search/receipt.ts";
import type { OutcomeClass } from "./remedy.ts";

export const TOO_MANY_HITS = 10_000;

export type Outcome = Pick<Receipt, "status" | "resultsCount" | "failure">;

const FAILURE_CLASSES: Record<Failure["kind"], OutcomeClass[]> = {
  "rate-limited": ["RATE_LIMITED"],
  "budget-spent": ["RATE_LIMITED"],
  "key-refused": ["KEY_REFUSED"],
  "query-refused": ["QUERY_REFUSED"],
  unavailable: ["SOURCE_UNAVAILABLE"],
  "malformed-reply": ["SOURCE_UNAVAILABLE"],
  cancelled: [],
};

export const isRestricted = ({ access, fullTextUrl }: SourceRecord): boolean =>
  access === "abstract-only" && !fullTextUrl;

/** The classes that show without reading the records' words. A failure is never EMPTY_RESULTS. */
export function plainClasses(
  { status, resultsCount, failure }: Outcome,
  records: readonly SourceRecord[],
): OutcomeClass[] {
  const classes = [...(failure ? FAILURE_CLASSES[failure.kind] : [])];
  if (status === "failed" && !failure) classes.push("SOURCE_UNAVAILABLE");
  if (status === "empty") classes.push("EMPTY_RESULTS");
  if ((resultsCount ?? 0) >= TOO_MANY_HITS) classes.push("QUERY_TOO_BROAD");
  if (records.filter(isRestricted).length > records.length / 2) classes.push("ACCESS_RESTRICTED");
  return classes;
}
