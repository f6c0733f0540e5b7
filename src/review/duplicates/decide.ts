import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import type { Pair } from "../../works/dedupe/pairs.ts";
import { type Work, worksOf } from "../papers/works.ts";
import { edit } from "../project/edit.ts";
import type { Project } from "../project/project.ts";

export async function workOfRecord(project: Project, key: string): Promise<Work> {
  const [work] = await worksOf(project, [key]);
  if (work?.records.every(({ pending }) => pending === null)) return work;
  throw new LumenError("not-found", "unknown-record", say`Project "${project.id}" has no record "${key}".`, {
    next: byDoor({
      terminal: "Name a record by its source and id, such as pubmed/123, as `lumen duplicates` lists it.",
      screen: say`Its search may have been withdrawn. Reload the page.`,
    }),
  });
}

async function record(project: Project, pairs: Pair[], same: boolean, summary: Prose, reason = ""): Promise<void> {
  await edit(project, ({ collections }) => {
    const order = Object.values(collections.duplicates ?? {}).reduce((last, each) => Math.max(last, each.order), 0) + 1;
    const decisions = pairs.map(([a, b]) => {
      const pair: Pair = a < b ? [a, b] : [b, a];
      return [JSON.stringify(pair), { pair, same, order }] as const;
    });
    return { summary, reason, patch: { put: { duplicates: Object.fromEntries(decisions) } } };
  });
}

/** Merges the works of two records, or keeps them apart, whatever later searches bring. */
export async function decidePair(
  project: Project,
  input: { pair: Pair; same: boolean; reason?: string },
): Promise<void> {
  const { pair, same, reason } = input;
  if (pair[0] === pair[1]) throw new LumenError("invalid", "same-record", say`Name two different records.`);
  for (const key of pair) await workOfRecord(project, key);
  await record(project, [pair], same, same ? say`Merged ${listed(pair)}` : say`Kept ${listed(pair)} apart`, reason);
}

/** Takes records out of the work that they were merged into, for good. Those taken out together may stay together. */
export async function splitWork(
  project: Project,
  { records, reason }: { records: string[]; reason?: string },
): Promise<string[]> {
  const members = (await workOfRecord(project, records[0] ?? "")).records.map(({ key }) => key);
  const stranger = records.find((key) => !members.includes(key));
  if (stranger !== undefined) {
    throw new LumenError(
      "invalid",
      "different-works",
      say`${stranger} is not in the same work as ${records[0] ?? ""}.`,
      {
        next: say`Split one work at a time.`,
      },
    );
  }
  const staying = members.filter((key) => !records.includes(key));
  if (staying.length === 0) {
    const message =
      members.length === 1
        ? say`${listed(members)} has not been merged with anything.`
        : say`These are all the work's records.`;
    throw new LumenError("invalid", "nothing-to-split", message, {
      next: say`Name only the records that should leave a merged work.`,
    });
  }
  const pairs = records.flatMap((leaving) => staying.map((key): Pair => [leaving, key]));
  await record(project, pairs, false, say`Split ${listed(records)} from ${listed(staying)}`, reason);
  return members;
}
