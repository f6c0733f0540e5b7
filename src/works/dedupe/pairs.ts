import { z } from "zod";

export const pairSchema = z.tuple([z.string(), z.string()]);
export type Pair = z.infer<typeof pairSchema>;

/** What the first record of a linked pair is to the second. */
export const relationSchema = z.enum(["preprint", "conference-abstract", "erratum", "retraction"]);
export type Relation = z.infer<typeof relationSchema>;

/** Two records that were not merged: linked, or left for the researcher with the reason. */
export type NotedPair = { pair: Pair; relation: Relation } | { pair: Pair; reason: string };
