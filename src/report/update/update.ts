import { LumenError } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { progressOf } from "../../review/grounding/next-action.ts";
import { applyExact } from "../../review/papers/exact.ts";
import { type Held, heldAt, isNew } from "../../review/papers/held.ts";
import { checkRetractions } from "../../review/papers/retractions.ts";
import { allWorks, type Work } from "../../review/papers/works.ts";
import type { Project } from "../../review/project/project.ts";
import { unfinishedSearches } from "../../review/project/state.ts";
import { type CountedSearch, countedSearches } from "../../review/search/counted-searches.ts";
import type { Receipt } from "../../review/search/receipt.ts";
import { isOtherMethod } from "../../review/search/routes.ts";
import { runPlan } from "../../review/search/run.ts";
import type { SourceRecord } from "../../works/record.ts";
import { lineKey } from "../flow/flow.ts";
import { groupBy } from "../prose.ts";
import { compareSource } from "./compare.ts";
import { MOST_LISTED, type Papers, type Update } from "./outcome.ts";

/** An older update is begun again, or one source that keeps failing would stop the others from ever being searched. */
const RESUMABLE_MS = 12 * 3600 * 1000;

/** The entry after which papers count as new: before any update that is to be resumed, or that died untold. */
async function startingPoint(project: Project, resuming: Receipt | undefined): Promise<number> {
  const entries = await project.entries({ types: ["run-started", "updated"] });
  const told = entries.findLast(({ event }) => event.type === "updated");
  const open = entries.find(
    ({ seq, event }) =>
      event.type === "run-started" &&
      event.searches.some(({ id, purpose }) => id === resuming?.id || (purpose === "update" && seq > (told?.seq ?? 0))),
  );
  if (!open) return project.seq;
  return told?.event.type === "updated" && told.seq > open.seq ? told.event.since : open.seq;
}

function admit({ state }: Project, searches: CountedSearch[]): void {
  if (searches.length === 0) {
    throw new LumenError("invalid", "nothing-to-update", say`There is no full search to update yet.`, {
      next: byDoor({
        terminal: "Approve the plan and `lumen run` it, or import a search.",
        screen: say`Approve the plan and run it, or import a search.`,
      }),
    });
  }
  const isShort = Object.values(state.approvals).some(({ kind, mode }) => kind === "plan" && mode === "short");
  if (isShort || unfinishedSearches(state).some(({ receipt }) => receipt.purpose === "short-run")) {
    throw new LumenError(
      "waiting",
      "approval-required",
      say`An update is a full run, and a short one is approved or under way.`,
      {
        next: byDoor({
          terminal:
            "Finish or decline it, then approve a full run; `lumen approve --standing` lasts until the plan changes.",
          screen: say`Finish or decline it, then approve a full run.`,
        }),
      },
    );
  }
}

/** The researcher chose the clause for this very query, so it holds for what the query finds later too. */
async function keepExactClauses(project: Project, receipts: Receipt[], earlier: CountedSearch[]): Promise<void> {
  const exact = earlier.map(({ receipt }) => receipt).filter(({ id }) => project.state.collections.exact?.[id]);
  const sources = receipts
    .filter(
      ({ database, query, retrieved }) =>
        retrieved > 0 && exact.some((each) => each.database === database && each.query === query),
    )
    .map(({ database }) => database);
  if (sources.length > 0) await applyExact(project, { sources, reason: "As decided for the earlier search." });
}

async function wasRetracted(
  { journal, id }: Project,
  work: Work,
  held: Held,
  knownDois: Set<string>,
): Promise<boolean> {
  const versions = await journal.blobs<SourceRecord>(
    id,
    work.records.flatMap(({ key }) => held.get(key) ?? []),
  );
  return versions.some(({ retracted, doi }) => retracted || knownDois.has(doi ?? ""));
}

async function paperChanges(project: Project, since: number, returned: Set<string>[], gone: Set<string>) {
  const held = await heldAt(project, since);
  const checks = await project.entries({ types: ["retractions-checked"], before: since + 1 });
  const knownDois = new Set(checks.flatMap(({ event }) => event.retracted));
  const none = (): Papers => ({ count: 0, papers: [] });
  const changes = { new: none(), gone: none(), retracted: none() };
  function note(among: Papers, { id, record: { title, year, doi, retracted = false } }: Work): void {
    if (++among.count <= MOST_LISTED)
      among.papers.push({ key: id, title: title ?? null, year: year ?? null, doi: doi ?? null, retracted });
  }
  for await (const page of allWorks(project)) {
    for (const work of page) {
      const isIn = (keys: Set<string>) => work.records.some(({ key }) => keys.has(key));
      if (isNew(work, held)) note(changes.new, work);
      else if (work.record.retracted && !(await wasRetracted(project, work, held, knownDois)))
        note(changes.retracted, work);
      if (isIn(gone) && !returned.some(isIn)) note(changes.gone, work);
    }
  }
  return changes;
}

/** The plan's platforms, and whatever else was imported, that this update did not search. */
function searchAgain({ state }: Project, receipts: Receipt[], earlier: CountedSearch[]): Update["searchAgain"] {
  const manual = receipts.filter(({ status }) => status === "skipped");
  const isRun = (source: string) =>
    receipts.some(({ database, status }) => database === source && status !== "skipped");
  const reported = groupBy(
    earlier.filter(({ receipt }) => receipt.reported && !isRun(receipt.database)),
    lineKey,
  );
  const again = reported
    .flatMap((group) => group.slice(-1))
    .map(({ receipt, date }) => {
      const planned = manual.find(({ database }) => database === receipt.database);
      const isOutdated = !receipt.query || progressOf(state, receipt.database) === "out-of-date";
      return { receipt, date, query: planned && isOutdated ? planned.query : receipt.query };
    });
  const never = manual
    .filter(({ database }) => !again.some(({ receipt }) => receipt.database === database))
    .map((receipt) => ({ receipt, date: null, query: receipt.query }));
  return [...again, ...never].map(({ receipt: { database, databaseName, platform }, date, query }) => ({
    source: database,
    name: databaseName,
    platform,
    lastSearched: date,
    query,
  }));
}

/** Runs the approved plan again in full, since a search by date of entry misses records that were changed or removed. */
export async function update(
  project: Project,
  options: { skipTest?: boolean; checkRetractions?: boolean },
): Promise<Update> {
  const { state } = project;
  const searches = (await countedSearches(project)).filter(
    ({ route, receipt }) => !isOtherMethod(route) && receipt.purpose !== "short-run" && receipt.status !== "failed",
  );
  admit(project, searches);
  const open = unfinishedSearches(state).find(({ receipt }) => receipt.purpose !== "citations")?.receipt;
  const afresh =
    open !== undefined &&
    Object.values(state.approvals).some(({ kind }) => kind === "plan") &&
    (open.purpose !== "update" || Date.now() - Date.parse(open.timestamp) > RESUMABLE_MS);
  if (open && open.purpose !== "update" && !afresh) {
    throw new LumenError("conflict", "run-unfinished", say`The search itself has not finished.`, {
      next: byDoor({ terminal: "Finish it with `lumen run`.", screen: say`Resume it under Papers.` }),
    });
  }
  const since = await startingPoint(project, afresh ? undefined : open);
  const wasRun = searches.some(({ receipt }) => !receipt.reported && receipt.planVersion === state.planVersion);
  const run = await runPlan(project, { purpose: "update", skipTest: options.skipTest || wasRun, afresh });

  const { receipts } = run;
  const earlier = searches.filter(({ receipt }) => !receipts.some(({ id }) => id === receipt.id));
  await keepExactClauses(project, receipts, earlier);
  const check = options.checkRetractions ? await checkRetractions(project) : undefined;
  const made = receipts.filter(({ status }) => status !== "skipped");
  const compared = await Promise.all(made.map((receipt) => compareSource(project, receipt, earlier)));
  const changes = await paperChanges(
    project,
    since,
    compared.map(({ now }) => now),
    new Set(compared.flatMap(({ gone }) => gone)),
  );
  const complete = run.complete && check?.complete !== false;
  const counts = { added: changes.new.count, gone: changes.gone.count, retracted: changes.retracted.count };
  await project.append([{ type: "updated", since, complete, ...counts }]);
  return {
    complete,
    resumed: run.resumed,
    sources: compared.map(({ summary }) => summary),
    ...changes,
    retractionCheck: check ? (check.complete ? "complete" : "incomplete") : "not-asked",
    searchAgain: searchAgain(project, receipts, earlier),
    receipts,
  };
}
