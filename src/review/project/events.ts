import type { Prose } from "../../base/phrase.ts";
import type { Entry } from "../../journal/entry.ts";
import type { Placement } from "../../journal/placements.ts";
import type { Suggestion } from "../advice/suggestion.ts";
import type { PapersFound } from "../grounding/box.ts";
import type { Stage } from "../grounding/stage.ts";
import type { Reading } from "../remedies/remedy.ts";
import type { CitationPlan } from "../search/citations.ts";
import type { Approval, Mode, Proposal } from "../search/proposal.ts";
import type { Receipt } from "../search/receipt.ts";
import type { StoredTest } from "../testing/test-run.ts";
import type { Choices, Patch } from "./choices.ts";

/**
 * Every event of a project's journal, by type. A workflow above this one adds its own by augmenting this interface.
 * Events are published in bundles, so abstracts, quotations and transcripts go in blobs.
 */
export interface Events {
  created: { choices: Choices; reason: Prose; original?: PastedStrategy };
  edited: {
    /** What changed, in a few words. */
    summary: Prose;
    reason: Prose;
    patch: Patch;
    inverse: Patch;
    /** The entry that this one undoes or redoes. */
    undoes?: number;
    redoes?: number;
    original?: PastedStrategy;
  };
  "stage-reached": { stage: Stage };
  tested: { test: StoredTest };
  /** The queries behind a diagnosis or a preview, in a document, and the receipt that covers them. */
  probed: { receipt: string; queries: string };
  /** Records drawn from a remote source for the pool, in a document. `search` is the plan's `searchHash` for it. */
  "pool-drawn": { source: string; search: string; total: number; size: number; records: string; receipt: string };
  /** The entry's actor accepted it, by name or by asking for automatic refinement. It made `planVersion`. */
  "suggestion-applied": { test: string; suggestion: Suggestion; planVersion: number; automatic: boolean };
  proposed: { proposal: Proposal };
  approved: { approval: Approval; proposal: Proposal };
  declined: { proposal: string; reason: string };
  "run-started": { proposal: string; approval: string; mode: Mode; skippedTest: boolean; searches: Receipt[] };
  "run-resumed": { proposal: string };
  "records-received": {
    search: string;
    source: string;
    /** The source's id and the hash of each record. */
    records: [id: string, hash: string][];
    /** Where the search stands, when it is part of a run. */
    page?: PageMark;
  };
  /** `standing` is the source's latest search that remains. */
  "records-withdrawn": { search: string; source: string; standing?: Receipt };
  "works-grouped": { settled: string[]; placed: Placement[]; papersFound: PapersFound };
  /** A caller ran a search. `proposal` names the approval that covers it, and `records` are hashes. Early ones lack `readings`. */
  "search-reported": { proposal: string | null; draft: Receipt; records: string[]; readings?: Reading[] };
  receipt: { receipt: Receipt };
  "citations-planned": { plan: CitationPlan };
  /** `failing` holds record keys. It takes effect through the edit that cites it. */
  "exact-clause-tested": { search: string; clause: string; undecided: number; failing: string[] };
  /** `retracted` holds DOIs. */
  "retractions-checked": { complete: boolean; works: number; checked: number; retracted: string[] };
  /** Its new papers are those that the project did not hold at entry `since`. */
  updated: { since: number; complete: boolean; added: number; gone: number; retracted: number };
  /** The entries before this one came from a bundle. What was approved or waiting there is void here. */
  "bundle-opened": { digest: string };
  "model-called": {
    /** What the model was asked to be or do, such as "analyst". */
    purpose: string;
    model: string;
    failure: string | null;
    inputTokens: number | null;
    outputTokens: number | null;
    /** The hash of the blob with the prompt and the reply. */
    transcript: string;
  };
}

/** A strategy as it was pasted, before it was written in Lumen's syntax. */
interface PastedStrategy {
  syntax: string;
  text: string;
}

export interface PageMark {
  cursor: string | null;
  total: number | null;
  sort: Prose;
  reading?: string;
  warnings: Prose[];
  shortfall?: Prose;
  durationMs: number;
}

export type EventType = keyof Events;
export type ProjectEvent = { [Type in EventType]: { type: Type } & Events[Type] }[EventType];
export type ProjectEntry<Type extends EventType = EventType> = Entry<Extract<ProjectEvent, { type: Type }>>;
