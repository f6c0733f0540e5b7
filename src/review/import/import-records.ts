import { createHash } from "node:crypto";
import { LumenError } from "../../base/errors.ts";
import { hashOf } from "../../base/hash.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { nameOf } from "../../files/open-text.ts";
import type { ProblemList } from "../../files/problem-list.ts";
import type { FileInput, ReadOptions } from "../../files/read-records.ts";
import { isIdentifiedBy, type PaperId } from "../../works/identifiers.ts";
import { recordKey, type SourceRecord } from "../../works/record.ts";
import { knownPapers } from "../plan/known-papers.ts";
import type { Context } from "../project/context.ts";
import type { Project } from "../project/project.ts";
import type { Imported } from "./import-details.ts";

const MOST_RECORDS = 500_000;

export interface ReadFile {
  file: Imported["files"][number];
  records: SourceRecord[];
}

/** Every file, whole, before anything is written. A file's hash is of its records, so saving it anew changes nothing. */
export async function readFiles(
  { signal, notify }: Context,
  files: readonly FileInput[],
  problems: ProblemList,
  options: ReadOptions,
): Promise<ReadFile[]> {
  const read: ReadFile[] = [];
  let done = 0;
  for (const file of files) {
    const name = nameOf(file);
    const unreadableBefore = problems.unreadable;
    const hash = createHash("sha256");
    const records: SourceRecord[] = [];
    for await (const batch of problems.read([file], options)) {
      signal?.throwIfAborted();
      for (const record of batch) {
        hash.update(JSON.stringify(record));
        records.push(record);
      }
      done += batch.length;
      if (done > MOST_RECORDS) {
        const message = say`One import takes at most ${formatCount(MOST_RECORDS)} records.`;
        throw new LumenError("too-large", "too-many-records", message, {
          next: byDoor({
            terminal: "Use `lumen library add` for more.",
            screen: say`For more, add them as a library under Settings.`,
          }),
        });
      }
      notify({ type: "progress", message: say`Reading ${name}`, done, total: null });
    }
    const unreadable = problems.unreadable - unreadableBefore;
    read.push({ file: { name, hash: hash.digest("hex"), records: records.length, unreadable }, records });
  }
  return read;
}

const letters = (text = ""): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Two spreadsheets may both number their rows from 1, so a shared id alone proves nothing. */
function isSameRecord(one: SourceRecord, other: SourceRecord): boolean {
  const agree = (name: "doi" | "pmid" | "year" | "pages") => !one[name] || !other[name] || one[name] === other[name];
  if (!agree("doi") || !agree("pmid")) return false;
  if ((one.doi && other.doi) || (one.pmid && other.pmid)) return true;
  return letters(one.title) === letters(other.title) && agree("year") && agree("pages");
}

const fullness = (record: SourceRecord): number => Object.keys(record).length;

/** The distinct records to store, under ids that overwrite no other record of this source, nor a fuller one. */
export async function placeRecords(
  project: Project,
  source: string,
  records: SourceRecord[],
  { keepHeld = false } = {},
): Promise<SourceRecord[]> {
  const keys = [...new Set(records.map(({ id }) => recordKey(source, id)))];
  const held = new Map(
    (await project.journal.found.by(project.id, "key", keys)).map(({ record }) => [record.id, record]),
  );
  const placed = new Map<string, SourceRecord>();
  for (const record of records) {
    const holder = placed.get(record.id) ?? held.get(record.id);
    if (holder && !isSameRecord(holder, record)) {
      const id = `${record.id}~${hashOf(record).slice(0, 8)}`;
      placed.set(id, { ...record, id });
    } else {
      const kept = holder && (keepHeld || fullness(holder) > fullness(record)) ? holder : record;
      placed.set(record.id, holder?.retracted || record.retracted ? { ...kept, retracted: true } : kept);
    }
  }
  return [...placed.values()];
}

/** Which known papers a search holds. An export may lack PMIDs, so the project's other records supply their DOIs. */
export async function checkKnownPapers(project: Project, search: string): Promise<Imported["knownPapers"]> {
  const papers = knownPapers(project.state);
  if (papers.length === 0) return { found: [], missed: [] };
  const { found } = project.journal;
  const keys = (await found.findings(project.id, "search", [search])).map(({ record }) => record);
  const inSearch = await found.by(project.id, "key", keys);
  const isHeld = (name: PaperId) => inSearch.some(({ record }) => isIdentifiedBy(record, name));
  const missed = new Set(papers.filter((paper) => !isHeld(paper)));
  for await (const page of missed.size > 0 ? found.all(project.id) : []) {
    for (const paper of missed) {
      if (page.some(({ record }) => isIdentifiedBy(record, paper) && namesOf(record).some(isHeld)))
        missed.delete(paper);
    }
  }
  return {
    found: papers.filter((paper) => !missed.has(paper)).map(({ value }) => value),
    missed: [...missed].map(({ value }) => value),
  };
}

const namesOf = (record: SourceRecord): PaperId[] =>
  (["doi", "pmid"] as const).flatMap((scheme) => (record[scheme] ? [{ scheme, value: record[scheme] }] : []));
