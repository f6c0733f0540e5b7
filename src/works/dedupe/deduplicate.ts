import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { type RecordInput, toRecord } from "../to-record.ts";
import { type Duplicates, findDuplicates } from "./find-duplicates.ts";
import type { Pair } from "./pairs.ts";

export interface Deduplication {
  /** Ids of the records that describe one publication; two or more in each. */
  groups: string[][];
  /** Why each group was merged, in the order of `groups`. */
  reasons: string[][];
  /** Pairs that were not merged and that a person should look at. */
  uncertain: Pair[];
  /** Related publications that stay apart, such as a preprint and its published version. */
  links: Duplicates["links"];
}

/** Finds the records that describe the same publication. The result does not depend on their order. */
export function deduplicate(inputs: readonly RecordInput[]): Deduplication {
  const records = inputs.map(toRecord);
  const seen = new Map<string, number>();
  for (const [index, record] of records.entries()) {
    const copies = (seen.get(record.id) ?? 0) + 1;
    seen.set(record.id, copies);
    if (copies === 1) continue;
    if (String(inputs[index]?.id).trim() === record.id) {
      throw new LumenError("invalid", "repeated-id", say`Two records have the id "${record.id}".`, {
        next: say`Give each record an id of its own, for example by putting its source's name before it.`,
      });
    }
    // Ids made from content are equal for exact copies.
    record.id += `-${copies}`;
  }
  const { groups, uncertain, links } = findDuplicates(records);
  return {
    groups: groups.map(({ ids }) => ids),
    reasons: groups.map(({ reasons }) => reasons),
    uncertain: uncertain.map(({ pair }) => pair),
    links,
  };
}
