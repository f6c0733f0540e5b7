import { z } from "zod";

export const STAGES = ["scoping", "retrieval", "synthesis", "validation"] as const;
export const stageSchema = z.enum(STAGES);
export type Stage = z.infer<typeof stageSchema>;

export const laterStage = (a: Stage, b: Stage): Stage => (STAGES.indexOf(a) < STAGES.indexOf(b) ? b : a);
