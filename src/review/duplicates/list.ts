import { z } from "zod";
import { proseSchema } from "../../base/prose-schema.ts";
import { type Overlap, overlapOf, overlapSchema } from "../../works/dedupe/overlap.ts";
import { type NotedPair, type Pair, pairSchema, relationSchema } from "../../works/dedupe/pairs.ts";
import { recordSchema, splitRecordKey } from "../../works/record.ts";
import type { Work } from "../papers/works.ts";
import type { Project } from "../project/project.ts";
import { reasonPhrase } from "./reason-phrase.ts";

const keyedRecordSchema = z.object({ key: z.string(), record: recordSchema });
export type KeyedRecord = z.infer<typeof keyedRecordSchema>;

export const workSchema = z.object({
  /** The key of one of its records. It may change in a merge or split. */
  id: z.string(),
  /** The best of each field. */
  record: recordSchema,
  records: z.array(keyedRecordSchema),
  /** Why its records were merged. */
  reasons: z.array(proseSchema),
  links: z.array(z.object({ pair: pairSchema, relation: relationSchema })),
});

const sideBySide = { pair: pairSchema, records: z.array(keyedRecordSchema) };
export const uncertainPairSchema = z.object({ ...sideBySide, reason: proseSchema });
export const linkSchema = z.object({ ...sideBySide, relation: relationSchema });

export const duplicatesSummarySchema = overlapSchema.extend({
  /** Of the unique works, those that an exact clause has set aside. The box does not count them. */
  setAside: z.number(),
  uncertain: z.number(),
  links: z.number(),
});

const isLink = (noted: NotedPair) => "relation" in noted;

export const withReasonPhrase = ({ pair, reason }: { pair: Pair; reason: string }) => ({
  pair,
  reason: reasonPhrase(reason),
});

export const viewWork = ({ id, record, records }: Work): z.infer<typeof workSchema> => ({
  id,
  record,
  records: records.map((found) => ({ key: found.key, record: found.record })),
  reasons: records.flatMap(({ reasons = [] }) => reasons.map(reasonPhrase)),
  links: records.flatMap(({ pairs = [] }) => pairs.filter(isLink)),
});

export async function notedPairs(project: Project) {
  const pairs = await project.journal.placements.pairs(project.id);
  return { uncertain: pairs.filter((noted) => "reason" in noted).map(withReasonPhrase), links: pairs.filter(isLink) };
}

export async function withRecords<Item extends { pair: Pair }>(project: Project, items: readonly Item[]) {
  const found = await project.journal.found.by(
    project.id,
    "key",
    items.flatMap(({ pair }) => pair),
  );
  const byKey = new Map(found.map(({ key, record }) => [key, { key, record }]));
  return items.map((item) => ({ ...item, records: item.pair.flatMap((key) => byKey.get(key) ?? []) }));
}

/** What each source found, alone and in common with each other. */
export async function sourceOverlap(project: Project): Promise<Overlap> {
  const finders = new Map<string, string[]>();
  for await (const page of project.journal.placements.outlines(project.id)) {
    for (const { key, work, pending } of page) {
      if (pending !== null) continue;
      finders.getOrInsert(work, []).push(splitRecordKey(key).source);
    }
  }
  return overlapOf(finders.values());
}
