import { z } from "zod";
import type { Project } from "../project/project.ts";
import { purposeSchema, type Receipt } from "../search/receipt.ts";
import type { Work } from "./works.ts";

/** One way that a work came into the project: question → plan version → receipt → source. */
export const trailSchema = z.object({
  question: z.string(),
  planVersion: z.number(),
  receiptId: z.string(),
  purpose: purposeSchema,
  timestamp: z.string(),
  query: z.string(),
  source: z.string(),
  /** The database that an import named, where its source has several. */
  database: z.string().optional(),
  /** False for an import with no search date: `timestamp` is then when it was imported. */
  dated: z.boolean(),
  record: z.string(),
});
export type Trail = z.infer<typeof trailSchema>;

/** The latest receipt of every search, oldest search first, with the question as it then stood. */
export async function allReceipts(project: Project): Promise<Map<string, { receipt: Receipt; question: string }>> {
  const receipts = new Map<string, { receipt: Receipt; question: string }>();
  let question = "";
  for (const { event } of await project.entries({ types: ["created", "edited", "receipt"] })) {
    if (event.type === "receipt") receipts.set(event.receipt.id, { receipt: event.receipt, question });
    else question = (event.type === "created" ? event.choices : event.patch.set)?.question ?? question;
  }
  return receipts;
}

/** Reads the receipts once, and returns a function that gives the trails of each work. */
export async function openProvenance(project: Project): Promise<(works: readonly Work[]) => Promise<Trail[][]>> {
  const receipts = await allReceipts(project);
  return async (works) => {
    const trails = works.map((): Trail[] => []);
    const byRecord = new Map(works.flatMap(({ records }, index) => records.map(({ key }) => [key, trails[index]])));
    for (const { search, record } of await project.journal.found.findings(project.id, "record", [...byRecord.keys()])) {
      const known = receipts.get(search);
      if (!known) continue;
      const { planVersion, purpose, query, database, imported } = known.receipt;
      const timestamp = imported?.given.searchedOn ?? known.receipt.timestamp;
      const trail = {
        question: known.question,
        planVersion,
        receiptId: search,
        purpose,
        timestamp,
        query,
        source: database,
        database: imported?.given.database,
        dated: !imported || imported.given.searchedOn !== undefined,
        record,
      };
      byRecord.get(record)?.push(trail);
    }
    return trails.map((each) => each.sort((a, b) => (a.timestamp + a.record < b.timestamp + b.record ? -1 : 1)));
  };
}
