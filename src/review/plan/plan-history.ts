import { z } from "zod";
import { say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { actorSchema } from "../../journal/entry.ts";
import type { Project } from "../project/project.ts";
import { planSchema } from "./plan.ts";

export const planVersionSchema = z.object({
  version: z.number(),
  seq: z.number(),
  at: z.string(),
  by: actorSchema,
  summary: proseSchema,
  reason: proseSchema,
  plan: planSchema,
  /** The strategy as it was pasted, when that was in another syntax. */
  original: z.object({ syntax: z.string(), text: z.string() }).optional(),
});
export type PlanVersion = z.infer<typeof planVersionSchema>;

/** Every version of the plan, oldest first. */
export async function planHistory(project: Project): Promise<PlanVersion[]> {
  const versions: PlanVersion[] = [];
  for (const { seq, at, actor, event } of await project.entries({ types: ["created", "edited"] })) {
    const plan = event.type === "created" ? event.choices.plan : event.patch.set?.plan;
    if (!plan) continue;
    const about = event.type === "created" ? { summary: say`First version` } : { summary: event.summary };
    versions.push({
      version: versions.length + 1,
      seq,
      at,
      by: actor,
      ...about,
      reason: event.reason,
      plan,
      original: event.original,
    });
  }
  return versions;
}
