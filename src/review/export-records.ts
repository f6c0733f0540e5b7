import type { SourceRecord } from "../works/record.ts";
import type { Project } from "./project.ts";
import { openProvenance, type Trail } from "./provenance.ts";
import { allWorks } from "./works.ts";

const noteOf = ({ source, receiptId, planVersion, timestamp }: Trail): string =>
  `Lumen: found in ${source} on ${timestamp.slice(0, 10)} (plan version ${planVersion}, receipt ${receiptId})`;

/** The project's works, each with a note of where it was found. */
export async function* mergedRecords(project: Project): AsyncGenerator<SourceRecord> {
  const trailsOf = await openProvenance(project);
  for await (const works of allWorks(project)) {
    const trails = await trailsOf(works);
    for (const [index, { record }] of works.entries()) {
      yield { ...record, notes: [...(record.notes ?? []), ...new Set(trails[index]?.map(noteOf))] };
    }
  }
}

/** The whole journal, an entry a line. */
export async function* journalLines(project: Project): AsyncGenerator<string> {
  for await (const entry of project.journal.allEntries(project.id)) yield `${JSON.stringify(entry)}\n`;
}
