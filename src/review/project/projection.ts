import { hashOf } from "../../base/hash.ts";
import { inEnglish } from "../../base/phrase.ts";
import type { Projection } from "../../journal/journal.ts";
import { countMisses } from "../../relevance/known-misses.ts";
import { BOX_FIELDS, boxFields } from "../grounding/box.ts";
import { noteSearch } from "../grounding/effort.ts";
import { progressOf } from "../grounding/next-action.ts";
import { laterStage } from "../grounding/stage.ts";
import { filtersOf } from "../plan/filters.ts";
import { searchHash } from "../plan/plan.ts";
import { isTool } from "../plan/source-kinds.ts";
import { isMainSearch, type Receipt } from "../search/receipt.ts";
import { applyPatch } from "./choices.ts";
import type { Events, ProjectEntry, ProjectEvent } from "./events.ts";
import { isFinished, type ProjectState } from "./state.ts";

const MOST_WAITING = 20;
const MOST_UNDO_STEPS = 1000;

function initialState({ at, event }: ProjectEntry<"created">): ProjectState {
  const { choices } = event;
  return {
    createdAt: at,
    updatedAt: at,
    choices: { ...choices },
    collections: {},
    planVersion: 1,
    planHash: hashOf(choices.plan),
    filters: filtersOf(choices.plan),
    undo: [],
    redo: [],
    lastTest: null,
    waiting: {},
    approvals: {},
    runs: {},
    searched: {},
    searchChangedIn: {},
    effort: { refinementCycles: 0, repeatedSearches: 0, complete: [], lastReported: {} },
    papersFound: { unique: 0, identified: 0, duplicates: 0, perSource: {} },
    groupedAt: 0,
    toRegroup: [],
    toRecount: false,
    retracted: [],
    latestReceipt: null,
    receiptedAssumptions: [],
    changedAt: {},
  };
}

function applyEdit(state: ProjectState, seq: number, edit: Events["edited"]): void {
  const before = state.choices.plan;
  applyPatch(state, edit.patch);
  if (edit.undoes) {
    state.undo.pop();
    state.redo.push(edit.undoes);
  } else {
    state.redo = edit.redoes ? state.redo.slice(0, -1) : [];
    state.undo = [...state.undo.slice(1 - MOST_UNDO_STEPS), edit.redoes ?? seq];
  }
  for (const pair of Object.keys(edit.patch.put?.duplicates ?? {})) {
    state.toRegroup.push(...JSON.parse(pair));
    state.groupedAt = seq;
  }
  if (edit.patch.put?.exact) Object.assign(state, { toRecount: true, groupedAt: seq });
  const plan = edit.patch.set?.plan;
  if (!plan) return;
  state.planVersion++;
  state.planHash = hashOf(plan);
  state.filters = filtersOf(plan);
  for (const source of [...before.sources, ...plan.sources, ...Object.keys(state.searched)]) {
    if (searchHash(before, source) !== searchHash(plan, source)) state.searchChangedIn[source] = state.planVersion;
  }
  voidApprovals(state);
}

function voidApprovals(state: ProjectState): void {
  state.approvals = {};
  state.waiting = {};
  for (const run of Object.values(state.runs)) run.void = true;
}

const runSearch = (state: ProjectState, id: string) =>
  Object.values(state.runs)
    .flatMap((run) => run.searches)
    .find(({ receipt }) => receipt.id === id);

function applyReceipt(state: ProjectState, receipt: Receipt): void {
  const { status, purpose } = receipt;
  // The counts behind advice are receipted too, but would bury the search that the user asked for.
  // A test passes over a platform that is searched by hand, which is no news either.
  if (!["pool", "preview", "look-up"].includes(purpose) && !(purpose === "test" && status === "skipped")) {
    state.latestReceipt = receipt;
    state.receiptedAssumptions = state.choices.assumptions;
  }
  noteSearch(state.effort, receipt);
  const search = runSearch(state, receipt.id);
  if (search) Object.assign(search, { receipt, receipted: true, received: receipt.retrieved });
  // A refused cursor will be refused again, so the next attempt starts over.
  if (search && receipt.failure?.kind === "query-refused") search.page = undefined;
  if (isMainSearch(receipt) && status !== "skipped") markSearched(state, receipt);
}

function markSearched(state: ProjectState, receipt: Receipt): void {
  const { database, status, purpose } = receipt;
  const isCurrent = receipt.planVersion >= (state.searchChangedIn[database] ?? 1);
  const now = { status, purpose, searchHash: isCurrent ? searchHash(state.choices.plan, database) : null };
  // A few first hits take nothing from a whole search, and a caller's unapproved word is not the plan's search.
  const addsNothing = purpose === "short-run" && progressOf(state, database) === "searched";
  const isHearsay = receipt.approved === false && !isTool(database);
  if (!addsNothing && !isHearsay) state.searched[database] = now;
  state.choices.stage = laterStage(state.choices.stage, "retrieval");
}

function applyEvent(state: ProjectState, { seq, actor, event }: ProjectEntry): void {
  switch (event.type) {
    case "edited":
      applyEdit(state, seq, event);
      break;
    case "stage-reached":
      state.choices.stage = laterStage(state.choices.stage, event.stage);
      break;
    case "tested": {
      const { id, iteration, planHash, analysis, results, diagnosis } = event.test;
      const answered = Object.values(results).some(({ status }) => status !== "failed" && status !== "skipped");
      if ((state.lastTest?.planHash ?? planHash) !== planHash) state.effort.refinementCycles++;
      state.lastTest = {
        seq,
        id,
        iteration,
        planHash,
        broadness: analysis.broadness,
        answered,
        missedKnown: countMisses(diagnosis.knownPapers),
      };
      break;
    }
    case "proposed": {
      const recent = Object.entries(state.waiting).slice(1 - MOST_WAITING);
      state.waiting = { ...Object.fromEntries(recent), [event.proposal.hash]: { proposal: event.proposal, by: actor } };
      break;
    }
    case "approved":
      delete state.waiting[event.proposal.hash];
      state.approvals[event.proposal.hash] = { ...event.approval, kind: event.proposal.kind };
      break;
    case "declined": {
      delete state.waiting[event.proposal];
      delete state.approvals[event.proposal];
      const run = state.runs[event.proposal];
      if (run) run.void = true;
      break;
    }
    case "search-reported": {
      const approval = state.approvals[event.proposal ?? ""];
      // A failed search may be tried again, and the plan's approval covers one search of each of its sources.
      if (!approval || approval.standing || event.draft.failure) break;
      const reported = [...(approval.reported ?? []), event.draft.database];
      const isLeft =
        approval.kind === "plan" && state.choices.plan.sources.some((source) => !reported.includes(source));
      if (isLeft) approval.reported = reported;
      else spendApproval(state, event.proposal ?? "");
      break;
    }
    case "run-started": {
      const searches = event.searches.map((receipt) => ({ receipt, receipted: false, received: 0 }));
      state.runs[event.proposal] = { mode: event.mode, attempt: seq, void: false, searches };
      state.choices.stage = laterStage(state.choices.stage, "retrieval");
      spendApproval(state, event.proposal);
      break;
    }
    case "run-resumed": {
      const run = state.runs[event.proposal];
      if (run) run.attempt = seq;
      for (const search of run?.searches ?? []) search.receipted = isFinished(search);
      spendApproval(state, event.proposal);
      break;
    }
    case "records-received": {
      const search = runSearch(state, event.search);
      if (search) Object.assign(search, { page: event.page, received: search.received + event.records.length });
      break;
    }
    case "records-withdrawn":
      delete state.searched[event.source];
      if (event.standing) markSearched(state, event.standing);
      // A grouping that is under way has read records that are now gone.
      state.groupedAt = seq;
      state.toRecount = true;
      break;
    case "works-grouped":
      state.papersFound = event.papersFound;
      state.groupedAt = seq;
      state.toRegroup = [];
      state.toRecount = false;
      break;
    case "retractions-checked":
      state.retracted = [...new Set([...state.retracted, ...event.retracted])];
      break;
    case "bundle-opened":
      voidApprovals(state);
      break;
    case "receipt":
      applyReceipt(state, event.receipt);
      break;
  }
  for (const [hash, run] of Object.entries(state.runs)) {
    if (run.searches.every((search) => (run.void ? search.receipted : isFinished(search)))) delete state.runs[hash];
  }
}

function spendApproval(state: ProjectState, proposal: string): void {
  if (!state.approvals[proposal]?.standing) delete state.approvals[proposal];
}

function snapshot(state: ProjectState): string[] {
  const box = boxFields(state);
  return BOX_FIELDS.map((field) => JSON.stringify(inEnglish(box[field])));
}

/** The box after one event is the box before the next. */
const snapshots = new WeakMap<ProjectState, string[]>();

export const projection: Projection<ProjectEvent, ProjectState> = {
  version: 2,

  apply(state, entry) {
    const { event } = entry;
    if (!state) {
      if (event.type !== "created") throw new RangeError(`A journal begins with "created", not "${event.type}".`);
      return initialState({ ...entry, event });
    }
    const before = snapshots.get(state) ?? snapshot(state);
    applyEvent(state, entry);
    const after = snapshot(state);
    snapshots.set(state, after);
    for (const [index, field] of BOX_FIELDS.entries()) {
      if (before[index] !== after[index]) state.changedAt[field] = entry.seq;
    }
    state.updatedAt = entry.at;
    return state;
  },

  records(event) {
    if (event.type === "records-received") return { found: event };
    if (event.type === "records-withdrawn") return { withdrawn: event.search };
    return event.type === "works-grouped" ? event : {};
  },
};
