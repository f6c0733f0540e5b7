import type { Prose } from "../../base/phrase.ts";
import type { Actor } from "../../journal/entry.ts";
import type { BoxField, PapersFound } from "../grounding/box.ts";
import type { Effort } from "../grounding/effort.ts";
import type { Approval, Mode, Proposal } from "../search/proposal.ts";
import type { Purpose, Receipt, Status } from "../search/receipt.ts";
import type { Broadness } from "../testing/broadness.ts";
import type { Choices, Collections } from "./choices.ts";
import type { PageMark } from "./events.ts";

/** Held by the process that is running one of the project's searches. */
export const RUN_LEASE = "run";

export interface RunSearch {
  received: number;
  /** The latest receipt, or the blank one before any. */
  receipt: Receipt;
  /** The last page received, with the warnings and time of all pages so far. */
  page?: PageMark;
  /** `receipt` accounts for the latest attempt. */
  receipted: boolean;
}

/** A run that has begun and not ended: it is going on, or waits to be resumed. */
export interface OpenRun {
  mode: Mode;
  /** The entry that began the latest attempt. A process from an earlier one may write no more. */
  attempt: number;
  /** The plan has changed since, so it cannot go on. */
  void: boolean;
  searches: RunSearch[];
}

export interface TestSummary {
  seq: number;
  id: string;
  iteration: number;
  planHash: string;
  broadness: Broadness | null;
  /** Whether any source answered. A test that none did is no test of the plan. */
  answered: boolean;
  /** Known papers that an edit could win. A state saved before these were counted has none. */
  missedKnown?: number;
}

/** What the journal amounts to so far. It is read for every call, so it holds nothing that grows with the records. */
export interface ProjectState {
  createdAt: string;
  updatedAt: string;
  choices: Choices;
  collections: Collections;
  planVersion: number;
  planHash: string;
  /** The plan's limits and the strategy's own, in Lumen's syntax. */
  filters: string[];
  /** Entries that can be undone or redone, the next one last. */
  undo: number[];
  redo: number[];
  lastTest: TestSummary | null;
  /** These three are by the proposal's hash. */
  waiting: Record<string, { proposal: Proposal; by: Actor }>;
  approvals: Record<string, Approval & { kind: Proposal["kind"]; reported?: string[] }>;
  runs: Record<string, OpenRun>;
  /** The latest main search of each source. */
  searched: Record<string, { status: Status; purpose: Purpose; searchHash: string | null }>;
  /** The plan version that last changed what is asked of each source. */
  searchChangedIn: Record<string, number>;
  effort: Effort;
  papersFound: PapersFound;
  /** The entry that last grouped records into works, or changed a decision on how to. */
  groupedAt: number;
  /** Keys of the records whose works do not yet follow the latest decisions. */
  toRegroup: string[];
  /** `papersFound` does not yet follow the latest withdrawal or choice of exact clauses. */
  toRecount: boolean;
  /** DOIs that a check has found retracted. */
  retracted: string[];
  latestReceipt: Receipt | null;
  receiptedAssumptions: Prose[];
  /** The entry at which each field of the grounding box last changed. */
  changedAt: Partial<Record<BoxField, number>>;
}

/** The latest test, if it was of the plan as it stands. */
export const currentTest = ({ lastTest, planHash }: ProjectState): TestSummary | null =>
  lastTest?.planHash === planHash && lastTest.answered ? lastTest : null;

/** A search with nothing left to fetch. One that stopped on a failure can be resumed. */
export const isFinished = ({ receipt, receipted }: RunSearch): boolean => receipted && !receipt.failure;

export const unfinishedSearches = ({ runs }: ProjectState): RunSearch[] =>
  Object.values(runs).flatMap((run) => (run.void ? [] : run.searches.filter((search) => !isFinished(search))));
