import { LumenError } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { recordKey } from "../../works/record.ts";
import { applyPatch } from "../project/choices.ts";
import type { ProjectEntry } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import type { ProjectState } from "../project/state.ts";
import { failingBySearch } from "./set-aside.ts";
import type { Work } from "./works.ts";

/** The hash of each record that a project held at some moment, by key. */
export type Held = ReadonlyMap<string, string>;

/** A new record of a paper that was already held does not make the paper new. */
export const isNew = ({ records }: Work, held: Held): boolean => !records.some(({ key }) => held.has(key));

/** The records that had a receipt by entry `seq`, and were neither withdrawn nor set aside. */
export async function heldAt(project: Project, seq: number): Promise<Held> {
  const before = seq + 1;
  const receiptedAt = new Map<string, number>();
  for (const { seq: at, event } of await project.entries({ types: ["receipt", "records-withdrawn"], before })) {
    if (event.type === "records-withdrawn") receiptedAt.delete(event.search);
    else if (event.receipt.status !== "skipped") receiptedAt.set(event.receipt.id, at);
  }
  const then: Pick<ProjectState, "choices" | "collections"> = { choices: project.state.choices, collections: {} };
  for (const { event } of await project.entries({ types: ["edited"], before }))
    applyPatch(then, { put: event.patch.put });
  const failing = await failingBySearch(project, then.collections.exact);
  const held = new Map<string, string>();
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: ProjectEntry<"records-received">[] = await project.entries({
      types: ["records-received"],
      after,
      before,
      limit: 50,
    });
    for (const { seq: at, event } of page) {
      if (at > (receiptedAt.get(event.search) ?? 0)) continue;
      for (const [id, hash] of event.records) {
        const key = recordKey(event.source, id);
        if (!failing.get(event.search)?.has(key)) held.set(key, hash);
      }
    }
    after = page.at(-1)?.seq;
  }
  return held;
}

/** What was held before the latest update began, or before a date. */
export async function heldBefore(project: Project, since: string): Promise<Held> {
  if (since !== "update") {
    const receipts = await project.entries({ types: ["receipt"] });
    return heldAt(project, receipts.findLast(({ at }) => at < since)?.seq ?? 0);
  }
  const [latest] = await project.entries({ types: ["updated"], newestFirst: true, limit: 1 });
  if (latest) return heldAt(project, latest.event.since);
  throw new LumenError("not-found", "never-updated", say`The search has not been updated yet.`, {
    next: byDoor({
      terminal: "Run `lumen update`, or give a date.",
      screen: say`Update the search first, or give a date.`,
    }),
  });
}
