import { z } from "zod";
import { batchesOf } from "../../base/batches.ts";
import { say } from "../../base/phrase.ts";
import type { Project } from "../project/project.ts";
import { lookUpPapers } from "../search/look-up.ts";
import { failureSchema } from "../search/receipt.ts";
import { allWorks } from "./works.ts";

export const retractionCheckSchema = z.object({
  /** False when Crossref stopped answering before every DOI was checked. */
  complete: z.boolean(),
  failure: failureSchema.optional(),
  works: z.number(),
  /** Works whose DOI Crossref knows. Nothing is known of the others. */
  checked: z.number(),
  retracted: z.array(
    z.object({
      work: z.string(),
      title: z.string().nullable(),
      doi: z.string().nullable(),
      notices: z.array(z.string()),
    }),
  ),
});
type RetractionCheck = z.infer<typeof retractionCheckSchema>;

/** What an outage costs at most, and how often progress is shown. */
const DOIS_PER_RECEIPT = 500;

/** Asks Crossref about every work with a DOI. A retracted work is flagged and stays: excluding it is the researcher's decision. */
export async function checkRetractions(project: Project): Promise<RetractionCheck> {
  const { context } = project;
  const works: { work: string; title: string | null; doi: string | null; flagged: boolean }[] = [];
  for await (const page of allWorks(project)) {
    for (const { id, record } of page) {
      works.push({
        work: id,
        title: record.title ?? null,
        doi: record.doi ?? null,
        flagged: record.retracted ?? false,
      });
    }
  }
  const dois = [...new Set(works.flatMap(({ doi }) => doi ?? []))];
  const crossref = await context.source("crossref");
  const known = new Set<string | null | undefined>();
  const notices = new Map<string, string[]>();
  let failure: RetractionCheck["failure"];
  for (const [at, batch] of batchesOf(dois, DOIS_PER_RECEIPT).entries()) {
    const done = at * DOIS_PER_RECEIPT;
    context.notify({
      type: "progress",
      source: "crossref",
      message: say`Checking for retractions`,
      done,
      total: dois.length,
    });
    const ids = batch.map((value) => ({ scheme: "doi", value }) as const);
    const { receipt, found } = await lookUpPapers(project, crossref, ids, "to check for retractions");
    failure = receipt.failure;
    if (!found) break;
    for (const record of found.flatMap((each) => each ?? [])) {
      known.add(record.id);
      if (record.retracted) notices.set(record.id, record.notes ?? []);
    }
  }
  const counts = { complete: !failure, works: works.length, checked: works.filter(({ doi }) => known.has(doi)).length };
  await project.append([{ type: "retractions-checked", ...counts, retracted: [...notices.keys()] }]);
  const retracted = works
    .filter(({ doi, flagged }) => flagged || notices.has(doi ?? ""))
    .map(({ flagged: _, ...work }) => ({ ...work, notices: notices.get(work.doi ?? "") ?? [] }));
  return { ...counts, failure, retracted };
}
