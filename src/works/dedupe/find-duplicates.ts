import type { SourceRecord } from "../record.ts";

export type Pair = [string, string];

/** A researcher's word on two records. A later one overrules an earlier one that it contradicts. */
export interface Decision {
  pair: Pair;
  same: boolean;
}

export interface Duplicates {
  groups: { ids: string[]; reasons: string[] }[];
  uncertain: { pair: Pair; reason: string }[];
  links: { pair: Pair; relation: string }[];
}

/** Groups the records that describe one publication. Ids must be unique; their order does not matter. */
export function findDuplicates(records: readonly SourceRecord[], decisions: readonly Decision[] = []): Duplicates {
  const groupOf = new Map(records.map(({ id }) => [id, { ids: [id], reasons: new Set<string>() }]));
  const apart: Pair[] = [];
  const join = ([a, b]: Pair, reason: string) => {
    const [one, other] = [groupOf.get(a), groupOf.get(b)];
    if (!one || !other || one === other) return;
    if (apart.some((pair) => pair.some((id) => one.ids.includes(id)) && pair.some((id) => other.ids.includes(id))))
      return;
    one.ids.push(...other.ids);
    one.reasons = new Set([...one.reasons, ...other.reasons, reason]);
    for (const id of other.ids) groupOf.set(id, one);
  };
  for (const { pair, same } of decisions.toReversed()) {
    if (same) join(pair, "Your decision");
    else apart.push(pair);
  }
  const sorted = records.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  for (const scheme of ["pmid", "doi", "arxivId"] as const) {
    const first = new Map<string, string>();
    for (const { id, [scheme]: value } of sorted) {
      if (!value) continue;
      join([first.get(value) ?? id, id], `Same ${scheme}`);
      first.set(value, id);
    }
  }
  const groups = [...new Set(sorted.flatMap(({ id }) => groupOf.get(id) ?? []))]
    .filter(({ ids }) => ids.length > 1)
    .map(({ ids, reasons }) => ({ ids: ids.sort(), reasons: [...reasons].sort() }));
  return { groups, uncertain: [], links: [] };
}
