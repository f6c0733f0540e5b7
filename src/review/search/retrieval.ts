import { LumenError } from "../../base/errors.ts";
import { byDoor, english, type Prose, say } from "../../base/phrase.ts";
import { counted, distinct, formatCount, sentences } from "../../base/wording.ts";
import { recordBlob } from "../../journal/entry.ts";
import { loosensText } from "../../query/exact-clause.ts";
import type { Page, RenderedQuery } from "../../sources/source.ts";
import { SourceError } from "../../sources/source-error.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { PageMark, ProjectEvent } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import type { ProjectState, RunSearch } from "../project/state.ts";
import { type Mode, SHORT_RUN_SIZE } from "./proposal.ts";
import { countVenues, type Failure, failureOf, type Receipt, type ReceiptSource, topVenues } from "./receipt.ts";

/** One source's part in an approved run. */
export interface GatedSearch {
  info: ReceiptSource;
  rendered: RenderedQuery;
  /** The budget. */
  mostRecords: number;
  /** Its pages from `cursor` on, or else what the user must do because Lumen cannot search it. */
  pages: ((mode: Mode, cursor: string | undefined) => AsyncIterable<Page>) | { manualStep: Prose };
}

/** The event and the blobs that add records to a search. They count once `settle` gives the search its receipt. */
export function recordsReceived({ id, database }: Receipt, records: readonly SourceRecord[], page?: PageMark) {
  const hashed = records.map((record) => ({ id: record.id, blob: recordBlob(record) }));
  const event: ProjectEvent = {
    type: "records-received",
    search: id,
    source: database,
    records: hashed.map((each) => [each.id, each.blob.hash]),
    page,
  };
  return { event, blobs: hashed.map(({ blob }) => blob) };
}

export const APPROVE_AGAIN = say`Approve the plan as it now stands.`;

class RunStopped extends LumenError {}

function checkStillOurs(state: ProjectState, proposal: string, attempt: number): void {
  const run = state.runs[proposal];
  if (run?.attempt !== attempt)
    throw new RunStopped("conflict", "run-taken-over", say`Another process has taken this search over.`);
  if (run.void)
    throw new SourceError("query-refused", say`The approval became void while the search ran.`, {
      next: APPROVE_AGAIN,
    });
}

const MOST_WARNINGS = 50;

// By its English, since the journal may hold it as a string.
const isAtBudget = (mark: PageMark | undefined): boolean =>
  english(mark?.shortfall ?? "").startsWith("Stopped at the plan's budget");

function markAfter(before: PageMark | undefined, page: Page, durationMs: number): PageMark {
  return {
    cursor: page.cursor,
    total: before?.total ?? page.total,
    sort: page.sort,
    reading: before?.reading ?? page.reading,
    warnings: distinct([...(before?.warnings ?? []), ...page.warnings]).slice(0, MOST_WARNINGS),
    shortfall: page.shortfall ?? before?.shortfall,
    durationMs: (before?.durationMs ?? 0) + Math.round(durationMs),
  };
}

/** Streams one source's pages into the journal, from where it last stopped, and returns its receipt. */
export async function retrieve(
  project: Project,
  proposal: string,
  search: GatedSearch,
  standing: RunSearch,
): Promise<Receipt> {
  const { signal, notify } = project.context;
  const { mode = "full", attempt = 0 } = project.state.runs[proposal] ?? {};
  const { receipt } = standing;
  if (typeof search.pages !== "function") return { ...receipt, next: search.pages.manualStep };

  const countReceived = () => project.journal.found.countFoundBy(project.id, receipt.id);
  const most = mode === "short" ? SHORT_RUN_SIZE : search.mostRecords;
  const venues = new Map(receipt.topVenues.map(({ name, count }) => [name, count]));
  let mark = standing.page;
  // A search that starts again is sent its earlier records again, and they must not count twice against the budget.
  let received = mark ? await countReceived() : 0;
  let stop: ReturnType<typeof failureOf> | undefined;
  let since = performance.now();
  const progress = () =>
    notify({
      type: "progress",
      source: receipt.database,
      message: say`Searching ${receipt.databaseName}`,
      done: received,
      total: mark?.total ?? null,
    });
  try {
    progress();
    for await (const page of mark?.cursor === null ? [] : search.pages(mode, mark?.cursor ?? undefined)) {
      const records = page.records.slice(0, most - received);
      const next = markAfter(mark, page, performance.now() - since);
      since = performance.now();
      const cut = records.length < page.records.length || (received + records.length >= most && page.cursor !== null);
      if (cut) next.cursor = null;
      if (cut && mode === "full") next.shortfall = say`Stopped at the plan's budget of ${counted(most, "record")}.`;
      const { event, blobs } = recordsReceived(receipt, records, next);
      await project.append(
        (state) => {
          checkStillOurs(state, proposal, attempt);
          return [event];
        },
        { blobs },
      );
      const { prepareForGrouping } = await import("../duplicates/regroup.ts");
      prepareForGrouping(project, receipt.database, records);
      mark = next;
      received += records.length;
      countVenues(records, venues);
      progress();
      if (mark.cursor === null) break;
      signal?.throwIfAborted();
    }
  } catch (error) {
    if (error instanceof RunStopped) throw error;
    stop = failureOf(error, signal);
  }
  const durationMs = (mark?.durationMs ?? 0) + Math.round(performance.now() - since);
  return reconcile({ ...receipt, topVenues: topVenues(venues), durationMs }, mark, await countReceived(), stop);
}

function resumeStep({ purpose }: Receipt, { kind }: Failure): Prose {
  const command = purpose === "update" ? "lumen update" : "lumen run";
  // A refused cursor would be refused again.
  return kind === "query-refused"
    ? byDoor({
        terminal: `The same \`${command}\` starts this source again.`,
        screen: say`Resuming starts this source again.`,
      })
    : byDoor({
        terminal: `The same \`${command}\` resumes where it stopped.`,
        screen: say`The search can be resumed where it stopped.`,
      });
}

const WIDENED = byDoor({
  terminal: "A clause was widened: `lumen exact` shows which records fail it as written.",
  screen: say`A clause was widened: the checks under Papers show which records fail it as written.`,
});

const RAISE_BUDGET = byDoor({
  terminal: "Raise the budget with `lumen plan --max-records`, or narrow the search.",
  screen: say`Raise the most records under “Sources and limits”, or narrow the search.`,
});

/** Sets the hits reported against the records received. Any shortfall makes the receipt `partial`, with the reason. */
export function reconcile(
  receipt: Receipt,
  mark: PageMark | undefined,
  retrieved: number,
  stop?: ReturnType<typeof failureOf>,
): Receipt {
  const total = mark?.total ?? null;
  const isShort = receipt.purpose === "short-run";
  const expected = total !== null && isShort ? Math.min(total, SHORT_RUN_SIZE) : total;
  const problems = [
    expected !== null &&
      retrieved < expected &&
      say`Received ${formatCount(retrieved)} of ${counted(expected, "record")}.`,
    mark?.shortfall,
    stop?.failure.message,
  ].flatMap((problem) => problem || []);
  const notes =
    isShort && mark ? [say`Short run: at most the first ${SHORT_RUN_SIZE} hits, sorted by ${mark.sort}.`] : [];

  let status: Receipt["status"] = retrieved > 0 ? "ok" : "empty";
  let next: Prose = isShort
    ? say`Look through these, then approve a full run.`
    : say`Export the papers, or search the next source.`;
  if (!isShort && receipt.losses.some(loosensText)) next = sentences(WIDENED, next);
  if (status === "empty") next = say`Broaden the search, or try another source.`;
  if (problems.length > 0) {
    status = stop && retrieved === 0 ? "failed" : "partial";
    next = stop?.next ?? say`Report the shortfall, or split the search by date.`;
    if (isAtBudget(mark)) next = RAISE_BUDGET;
    if (stop && english(next) !== english(APPROVE_AGAIN)) next = sentences(next, resumeStep(receipt, stop.failure));
  }
  return {
    ...receipt,
    status,
    failure: stop?.failure,
    resultsCount: total,
    retrieved,
    reading: mark?.reading ?? null,
    sort: mark?.sort ?? null,
    warnings: [...(mark?.warnings ?? []), ...problems, ...notes],
    next,
  };
}
