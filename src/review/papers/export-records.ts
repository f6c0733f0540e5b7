import { LumenError } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { archiveOf, type Download, recordFile, recordFiles } from "../../files/download.ts";
import { uniqueNames } from "../../works/formats/unique-names.ts";
import type { RecordFormat } from "../../works/formats/write.ts";
import { type SourceRecord, splitRecordKey } from "../../works/record.ts";
import type { Project } from "../project/project.ts";
import { type Held, isNew } from "./held.ts";
import { openProvenance, type Trail } from "./provenance.ts";
import { allWorks } from "./works.ts";

function noteOf({ source, database, dated, receiptId, planVersion, timestamp }: Trail): string {
  const when = `${dated ? "" : "and imported "}on ${timestamp.slice(0, 10)}`;
  return `Lumen: found in ${database ? `${database} (${source})` : source} ${when} (plan version ${planVersion}, receipt ${receiptId})`;
}

const withNotes = (record: SourceRecord, trails: readonly Trail[]): SourceRecord => ({
  ...record,
  notes: [...new Set([...(record.notes ?? []), ...trails.map(noteOf)])],
});

/** The project's works, or one source's records as it gave them, each with a note of where it was found. */
async function* exportedRecords(project: Project, { source, held }: RecordExport): AsyncGenerator<SourceRecord> {
  const trailsOf = await openProvenance(project);
  // Two sources may use one id, and a citation processor would keep only one of the two.
  const uniqueId = uniqueNames();
  for await (const page of allWorks(project)) {
    const works = held ? page.filter((work) => isNew(work, held)) : page;
    const trails = await trailsOf(works);
    for (const [index, work] of works.entries()) {
      const ofWork = trails[index] ?? [];
      if (source === undefined) yield withNotes({ ...work.record, id: uniqueId(work.record.id) }, ofWork);
      for (const { key, record } of work.records) {
        if (splitRecordKey(key).source === source)
          yield withNotes(
            work.record.retracted ? { ...record, retracted: true } : record,
            ofWork.filter((trail) => trail.record === key),
          );
      }
    }
  }
}

export interface RecordExport {
  source?: string;
  perSource?: boolean;
  split?: number;
  /** Works that were already held are left out. */
  held?: Held;
}

/** One file, or an archive when there may be several. */
export function exportRecords(
  project: Project,
  format: RecordFormat,
  { source, perSource, split, held }: RecordExport,
): Download {
  const sources = Object.keys(project.state.papersFound.perSource).sort();
  if (source !== undefined && !sources.includes(source)) {
    const next: Prose =
      sources.length > 0 ? say`It has records from ${listed(sources)}.` : say`Run a search or import one first.`;
    throw new LumenError("not-found", "no-such-records", say`The project has no records from "${source}".`, { next });
  }
  const nameFor = (each?: string) => (each === undefined ? project.id : `${project.id}-${each}`);
  if (!perSource && !split) return recordFile(nameFor(source), exportedRecords(project, { source, held }), format);
  async function* parts() {
    // "library:a" and "library-a" must not become one file.
    const uniqueName = uniqueNames();
    for (const each of perSource && source === undefined ? sources : [source]) {
      yield* recordFiles(
        uniqueName(nameFor(each).replace(":", "-")),
        exportedRecords(project, { source: each, held }),
        format,
        split,
      );
    }
  }
  return archiveOf(`${project.id}-${format}`, parts());
}

/** The whole journal, an entry a line. */
export async function* journalLines(project: Project): AsyncGenerator<string> {
  for await (const entry of project.journal.allEntries(project.id)) yield `${JSON.stringify(entry)}\n`;
}
