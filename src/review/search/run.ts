import { LumenError } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import type { Page, Source } from "../../sources/source.ts";
import { progressOf } from "../grounding/next-action.ts";
import { settle } from "../papers/works.ts";
import { manualStep, type PlannedSearch, renderedQuery } from "../plan/planned-searches.ts";
import { isSearchable } from "../plan/source-kinds.ts";
import type { ProjectEvent } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import { currentTest, isFinished, type OpenRun, type ProjectState, RUN_LEASE } from "../project/state.ts";
import { adverseVerdict, approvalNeeded, previewPlan, propose } from "./gate.ts";
import { type Approval, type Mode, type Proposal, SHORT_RUN_SIZE } from "./proposal.ts";
import { blankReceipt, type Purpose, type Receipt } from "./receipt.ts";
import { APPROVE_AGAIN, type GatedSearch, reconcile, retrieve } from "./retrieval.ts";
import { withLeftovers } from "./withdraw.ts";

export interface RunResult {
  mode: Mode;
  resumed: boolean;
  /** No source failed or fell short. */
  complete: boolean;
  receipts: Receipt[];
}

interface GatedRun {
  proposal: Proposal;
  purpose: Purpose;
  searches: readonly GatedSearch[];
  /** Where there is an approval, starts again and does not resume. */
  afresh?: boolean;
  /** Has the last word on an approved run: throws to refuse it, else says whether the test was waived. */
  admit?(state: ProjectState, approval: Approval): { skippedTest: boolean };
}

/** Gives receipts to what a run left unaccounted for when its process died. */
async function closeRun(project: Project, run: OpenRun): Promise<void> {
  const stop = {
    failure: { kind: "cancelled", message: say`The search was interrupted, and its approval is now void.` },
    next: APPROVE_AGAIN,
  } as const;
  const receipts: Receipt[] = [];
  for (const { receipt, page } of run.searches.filter(({ receipted }) => !receipted)) {
    const retrieved = await project.journal.found.countFoundBy(project.id, receipt.id);
    receipts.push({
      ...reconcile(receipt, page, retrieved, page?.cursor === null ? undefined : stop),
      next: stop.next,
    });
  }
  if (receipts.length > 0) await settle(project, receipts);
}

/** Accounts for runs that can no longer be resumed. A process that is still running one does so itself. */
export async function closeVoidRuns(project: Project): Promise<void> {
  const runs = () => Object.values(project.state.runs).filter((run) => run.void);
  const lease = runs().length > 0 && (await project.journal.leases.acquire(project.id, RUN_LEASE));
  if (!lease) return;
  try {
    await project.refresh();
    for (const run of runs()) await closeRun(project, run);
  } finally {
    await lease.release();
  }
}

function opening(
  project: Project,
  state: ProjectState,
  { proposal, purpose, searches, afresh, admit }: GatedRun,
): ProjectEvent {
  const run = state.runs[proposal.hash];
  const approval = state.approvals[proposal.hash];
  if (run && !run.void && (!approval || (approval.mode === run.mode && !afresh)))
    return { type: "run-resumed", proposal: proposal.hash };
  if (!approval) throw approvalNeeded(project, proposal);
  const { mode } = approval;
  const asRun = mode === "short" && proposal.kind === "plan" ? "short-run" : purpose;
  return {
    type: "run-started",
    proposal: proposal.hash,
    approval: approval.hash,
    mode,
    skippedTest: admit?.(state, approval).skippedTest ?? false,
    // A search that its caller ran and reported has had its share of this approval.
    searches: searches
      .filter(({ info }) => !approval.reported?.includes(info.id))
      .map(({ info, rendered }) => blankReceipt(project, info, rendered, asRun)),
  };
}

/** Runs an approved proposal once, its sources side by side, or resumes it. Every gated search goes through here. */
export async function runApproved(project: Project, gated: GatedRun): Promise<RunResult> {
  const { hash } = gated.proposal;
  if (!project.state.approvals[hash] && project.state.runs[hash]?.void !== false) {
    await propose(project, gated.proposal);
    throw approvalNeeded(project, gated.proposal);
  }
  const lease = await project.journal.leases.acquire(project.id, RUN_LEASE);
  if (!lease) {
    throw new LumenError("conflict", "already-running", say`A search of project "${project.id}" is already running.`, {
      next: byDoor({ terminal: "Follow it with `lumen status --watch`.", screen: say`Follow it under Papers.` }),
    });
  }
  try {
    await project.refresh();
    const resumed = opening(project, project.state, gated).type === "run-resumed";
    for (const [each, run] of Object.entries(project.state.runs)) {
      if (run.void || (each === hash && !resumed)) await closeRun(project, run);
    }
    await project.append((state) => [opening(project, state, gated)]);
    const { mode = "full", searches: standing = [] } = project.state.runs[hash] ?? {};
    // Settled, not all: the lease must outlast every source's writing, even when one hits a fault.
    const outcomes = await Promise.allSettled(
      standing.flatMap((each) => {
        const { database, query } = each.receipt;
        const ofSource = gated.searches.filter(({ info }) => info.id === database);
        const search = ofSource.find(({ rendered }) => rendered.text === query) ?? ofSource[0];
        return search && !isFinished(each) ? [retrieve(project, hash, search, each)] : [];
      }),
    );
    const drafts = outcomes.map((outcome) => {
      if (outcome.status === "rejected") throw outcome.reason;
      return outcome.value;
    });
    const fresh = await settle(project, await withLeftovers(project, drafts));
    const receipts = standing.map(({ receipt }) => fresh.find(({ id }) => id === receipt.id) ?? receipt);
    return {
      mode,
      resumed,
      receipts,
      complete: !receipts.some(({ status }) => status === "failed" || status === "partial"),
    };
  } finally {
    await lease.release();
  }
}

function pagesOf(search: PlannedSearch, source: Source, signal: AbortSignal | undefined) {
  return async function* (mode: Mode, cursor: string | undefined): AsyncIterable<Page> {
    const query = renderedQuery(search);
    if (mode === "full") yield* source.retrieve(query, { cursor, signal });
    else yield { ...(await source.sample(query, { size: SHORT_RUN_SIZE, signal })), cursor: null };
  };
}

function admitPlan(state: ProjectState, approval: Approval, skipTest: boolean): { skippedTest: boolean } {
  const untested = !currentTest(state);
  if (untested && !skipTest) {
    throw new LumenError(
      "waiting",
      "test-required",
      say`Plan version ${state.planVersion} is approved but has not been tested.`,
      {
        next: byDoor({
          terminal: "Run `lumen test` first, or waive the test with `lumen run --skip-test`, which is logged.",
          screen: say`Test the plan first, under “Test and refine”.`,
        }),
      },
    );
  }
  // Approving before the test must not be a way round the reason. An update may outgrow the range.
  const isUpdate =
    approval.standing &&
    state.choices.plan.sources.some(
      (source) => isSearchable(source) && ["searched", "partial"].includes(progressOf(state, source)),
    );
  if (approval.mode === "full" && !approval.reason && !isUpdate && adverseVerdict(state)) {
    throw new LumenError(
      "waiting",
      "reason-required",
      say`The plan was approved before a test found it outside the advised range.`,
      {
        next: byDoor({
          terminal: 'Refine it, or approve it again with --reason "why".',
          screen: say`Refine it, or approve it again with a reason.`,
        }),
      },
    );
  }
  return { skippedTest: untested };
}

export async function runPlan(
  project: Project,
  { skipTest = false, purpose = "search", afresh }: { skipTest?: boolean; purpose?: Purpose; afresh?: boolean },
) {
  const { proposal, searches } = await previewPlan(project);
  return runApproved(project, {
    proposal,
    purpose,
    afresh,
    admit: (state, approval) => admitPlan(state, approval, skipTest || searches.every(({ source }) => !source)),
    searches: searches.map((search) => ({
      ...search,
      pages: search.source
        ? pagesOf(search, search.source, project.context.signal)
        : { manualStep: manualStep(search) },
    })),
  });
}
