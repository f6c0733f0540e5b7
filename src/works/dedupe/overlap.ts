import { z } from "zod";

export const overlapSchema = z.object({
  identified: z.number(),
  duplicates: z.number(),
  /** Always `identified` less `duplicates`. */
  unique: z.number(),
  /** The records that each source gave, the works they describe, and the works that no other source found. */
  sources: z.array(z.object({ source: z.string(), records: z.number(), works: z.number(), alone: z.number() })),
  /** The works found by both, for each two sources that share any. */
  shared: z.array(z.object({ sources: z.tuple([z.string(), z.string()]), works: z.number() })),
});
export type Overlap = z.infer<typeof overlapSchema>;

/** Each work is given as the source of each of its records. */
export function overlapOf(works: Iterable<readonly string[]>): Overlap {
  const sources = new Map<string, Overlap["sources"][number]>();
  const shared = new Map<string, Overlap["shared"][number]>();
  let [identified, unique] = [0, 0];
  for (const finders of works) {
    identified += finders.length;
    unique++;
    const distinct = [...new Set(finders)].sort();
    for (const [index, source] of distinct.entries()) {
      const counts = sources.getOrInsertComputed(source, () => ({ source, records: 0, works: 0, alone: 0 }));
      counts.records += finders.filter((finder) => finder === source).length;
      counts.works++;
      if (distinct.length === 1) counts.alone++;
      for (const other of distinct.slice(index + 1)) {
        const both = shared.getOrInsertComputed(`${source}\n${other}`, () => ({ sources: [source, other], works: 0 }));
        both.works++;
      }
    }
  }
  const sorted = <Value>(map: Map<string, Value>) =>
    [...map].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
  return { identified, duplicates: identified - unique, unique, sources: sorted(sources), shared: sorted(shared) };
}
