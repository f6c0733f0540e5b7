import { z } from "zod";
import { nameOf } from "../../files/open-text.ts";
import { ProblemList, problemListSchema } from "../../files/problem-list.ts";
import type { FileInput, ReadOptions } from "../../files/read-records.ts";
import { mergeRecords } from "../../works/dedupe/merge-records.ts";
import { overlapOf, overlapSchema } from "../../works/dedupe/overlap.ts";
import type { Pair } from "../../works/dedupe/pairs.ts";
import { recordKey } from "../../works/record.ts";
import { type KeyedRecord, linkSchema, uncertainPairSchema, withReasonPhrase, workSchema } from "./list.ts";
import { reasonPhrase } from "./reason-phrase.ts";

export const dedupedFilesSchema = overlapSchema.extend({
  works: z.array(workSchema.omit({ links: true })),
  uncertain: z.array(uncertainPairSchema),
  links: z.array(linkSchema),
  ...problemListSchema.shape,
});
type DedupedFiles = z.infer<typeof dedupedFilesSchema>;

/** Deduplicates files with no project. Each file is a source, and works come in the order of the files. */
export async function dedupeFiles(files: readonly FileInput[], options: ReadOptions): Promise<DedupedFiles> {
  const found = new Map<string, KeyedRecord & { source: string }>();
  const problems = new ProblemList();
  const sources = new Set<string>();
  for (const file of files) {
    const name = nameOf(file).replace(/.*[/\\]/, "");
    let source = name;
    for (let copy = 2; sources.has(source); copy++) source = `${name} (${copy})`;
    sources.add(source);
    for await (const records of problems.read([file], options)) {
      for (const record of records) {
        const key = recordKey(source, record.id);
        found.set(key, { key, source, record });
      }
    }
  }

  const { findDuplicates } = await import("../../works/dedupe/find-duplicates.ts");
  const { groups, uncertain, links } = findDuplicates(
    [...found.values()].map(({ key, record }) => ({ ...record, id: key })),
  );
  const groupOf = new Map(groups.flatMap((group) => group.ids.map((key) => [key, group])));
  const allGroups = [...new Set([...found.keys()].map((key) => groupOf.get(key) ?? { ids: [key], reasons: [] }))];
  const recordsOf = (keys: string[]) => keys.flatMap((key) => found.get(key) ?? []);
  const withRecords = <Item extends { pair: Pair }>(item: Item) => ({ ...item, records: recordsOf(item.pair) });
  return {
    ...overlapOf(allGroups.map(({ ids }) => recordsOf(ids).map(({ source }) => source))),
    works: allGroups.map(({ ids, reasons }) => {
      const records = recordsOf(ids);
      return {
        id: ids[0] ?? "",
        record: mergeRecords(records.map(({ record }) => record)),
        records,
        reasons: reasons.map(reasonPhrase),
      };
    }),
    uncertain: uncertain.map(withReasonPhrase).map(withRecords),
    links: links.map(withRecords),
    ...problems.summary(),
  };
}
