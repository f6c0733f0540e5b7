import { say } from "../../base/phrase.ts";
import { counted, formatCount, sentences } from "../../base/wording.ts";
import type { FoundRecord } from "../../journal/found-records.ts";
import { mergeRecords } from "../../works/dedupe/merge-records.ts";
import { type SourceRecord, splitRecordKey } from "../../works/record.ts";
import type { PapersFound } from "../grounding/box.ts";
import type { ProjectEvent } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import type { Receipt } from "../search/receipt.ts";
import { failingRecords } from "./set-aside.ts";

/** One publication: the best of each field, and every record behind it. */
export interface Work {
  id: string;
  record: SourceRecord;
  records: FoundRecord[];
}

function workOf({ state }: Project, id: string, records: FoundRecord[]): Work {
  const record = mergeRecords(records.map((each) => each.record));
  const isRetracted = record.doi !== undefined && state.retracted.includes(record.doi);
  return { id, record: isRetracted ? { ...record, retracted: true } : record, records };
}

/** The records of every work that has a receipt and is not set aside, a page at a time. */
export async function* countedGroups(project: Project): AsyncGenerator<FoundRecord[][]> {
  const failing = await failingRecords(project);
  const counts = (records: FoundRecord[]) => records.some(({ key }) => !failing.has(key));
  let open: FoundRecord[] = [];
  for await (const page of project.journal.found.all(project.id)) {
    const groups: FoundRecord[][] = [];
    for (const found of page.filter(({ pending }) => pending === null)) {
      if (open[0] && open[0].work !== found.work) {
        groups.push(open);
        open = [];
      }
      open.push(found);
    }
    yield groups.filter(counts);
  }
  if (counts(open)) yield [open];
}

export async function* allWorks(project: Project): AsyncGenerator<Work[]> {
  for await (const groups of countedGroups(project)) {
    yield groups.map((records) => workOf(project, records[0]?.work ?? "", records));
  }
}

/** The ids of the works that `allWorks` gives, in its order, without reading any record. */
export async function workIds(project: Project): Promise<string[]> {
  const failing = await failingRecords(project);
  const settled = await project.journal.placements.settled(project.id);
  return [...new Set(settled.filter(({ key }) => !failing.has(key)).map(({ work }) => work))];
}

/** The works that hold these records, in order. A key that the project does not have is passed over. */
export async function worksOf(project: Project, keys: readonly string[]): Promise<Work[]> {
  const { found } = project.journal;
  const idByKey = new Map((await found.by(project.id, "key", keys)).map(({ key, work }) => [key, work]));
  const ids = [...new Set(keys.flatMap((key) => idByKey.get(key) ?? []))];
  const members = new Map(ids.map((id): [string, FoundRecord[]] => [id, []]));
  for (const each of await found.by(project.id, "work", ids)) members.get(each.work)?.push(each);
  return [...members].map(([id, records]) => workOf(project, id, records));
}

const NOTHING_FOUND: PapersFound = { unique: 0, identified: 0, duplicates: 0, perSource: {} };

/** Whether `papersFound` is right for every work that grouping leaves untouched. */
async function countsHold({ id, journal, state }: Project): Promise<boolean> {
  // Any search can bring back a record that an exact clause set aside.
  if (state.toRecount || Object.keys(state.collections.exact ?? {}).length > 0) return false;
  // Another search can take over a pending record between its being counted and settled.
  return (await journal.placements.countSettled(id)) === state.papersFound.identified;
}

/** Groups the records, counting in those of `searches`. A new work is credited to the first of them to hold it. */
async function group(project: Project, searches: string[]) {
  const { regroup } = await import("../duplicates/regroup.ts");
  const { papersFound: before } = project.state;
  const addsOn = await countsHold(project);
  const { read, placed, save } = await regroup(project, searches, !addsOn);
  const base = addsOn ? before : NOTHING_FOUND;
  const perSource = { ...base.perSource };
  const countedWorks = new Set<string>();
  let { identified } = base;
  const firstSearch = new Map<string, number>();
  const failing = await failingRecords(project);
  const doubted = new Set<string>();
  for (const { key, work, pending, stored } of read) {
    if (addsOn && pending === null) countedWorks.add(stored?.work ?? work);
    else {
      const { source } = splitRecordKey(key);
      perSource[source] = (perSource[source] ?? 0) + 1;
      identified++;
    }
    if (failing.has(key)) {
      doubted.add(work);
      continue;
    }
    const rank = pending === null ? -1 : searches.indexOf(pending);
    firstSearch.set(work, Math.min(rank, firstSearch.get(work) ?? rank));
  }
  const added = searches.map(() => 0);
  for (const rank of firstSearch.values()) if (rank >= 0) added[rank] = (added[rank] ?? 0) + 1;
  const setAside = doubted.difference(firstSearch).size;
  const unique = base.unique - countedWorks.size + firstSearch.size;
  const papersFound = {
    unique,
    identified,
    duplicates: identified - unique - setAside,
    ...(setAside > 0 && { setAside }),
    perSource,
  };
  return { event: { type: "works-grouped", settled: searches, placed, papersFound } as const, added, save };
}

/**
 * Makes the records of these searches the project's papers: deduplicates, fills in each receipt's `new` and `delta`,
 * and appends it all in one change. With no receipts it only groups again.
 */
export async function settle(
  project: Project,
  drafts: readonly Receipt[],
  options: { key?: string } = {},
): Promise<Receipt[]> {
  for (;;) {
    const { groupedAt, papersFound } = project.state;
    const { event, added, save } = await group(
      project,
      drafts.map(({ id }) => id),
    );
    let papers = papersFound.unique;
    const receipts = drafts.map((draft, index) => {
      const count = added[index] ?? 0;
      const before = papers;
      papers += count;
      const change = say`+${counted(count, "paper")} (${formatCount(before)} → ${formatCount(papers)})`;
      const delta = count > 0 ? change : say`No new papers.`;
      // A new record can also join two works that were there before.
      const regrouped = index === drafts.length - 1 && papers !== event.papersFound.unique;
      const after = say`Regrouping earlier records leaves ${formatCount(event.papersFound.unique)}.`;
      return { ...draft, new: draft.new + count, delta: regrouped ? sentences(delta, after) : delta };
    });
    const events: ProjectEvent[] = [event, ...receipts.map((receipt) => ({ type: "receipt", receipt }) as const)];
    // If another process grouped meanwhile, this grouping lacks its records.
    let stale = false;
    await project.append(
      (state) => {
        stale = state.groupedAt !== groupedAt;
        return stale ? [] : events;
      },
      { ...options, alongside: save },
    );
    if (stale) continue;
    return receipts;
  }
}

/** Groups again if a decision has been logged since the last grouping. */
export async function applyDecisions(project: Project): Promise<void> {
  if (project.state.toRegroup.length > 0 || project.state.toRecount) await settle(project, []);
}
