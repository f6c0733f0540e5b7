import { type RecordInput, toRecord } from "../works/to-record.ts";
import { matchingRecords } from "./evaluate.ts";
import { parseQuery } from "./read.ts";
import type { SyntaxId } from "./syntaxes/registry.ts";

/** The ids of the records that a query matches, in the order given. The syntax is detected unless it is named. */
export function filterRecords(
  query: string,
  records: Iterable<RecordInput>,
  options: { syntax?: SyntaxId } = {},
): string[] {
  const tree = parseQuery(query, options.syntax ?? "detect");
  return matchingRecords(tree, Array.from(records, toRecord)).map(({ id }) => id);
}
