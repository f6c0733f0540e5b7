import type { Claim } from "../brief.ts";
import type { Passage } from "../evidence/passages.ts";
import type { Ranking } from "../evidence/ranking.ts";
import type { CountTerms } from "../evidence/topic.ts";
import type { Wording } from "../wording/wording.ts";

/** What every role is given. */
export interface Desk {
  /** As it was asked. */
  question: string;
  /** The question without its time expression. */
  text: string;
  /** The scope and entity that were chosen, if any. */
  focus: string;
  wording: Wording;
  ranking: Ranking;
  passages: Passage[];
  countTerms: CountTerms;
}

export interface Draft {
  claims: Claim[];
  /** What the evidence does not cover. */
  gaps: string[];
}

export interface GapSearch {
  gap: string;
  queries: string[];
  outcome: "found" | "nothing-new" | "failed";
}

export interface Assignment {
  iteration: number;
  /** False on the last iteration, when the gap searches are spent, and after one that brought nothing. */
  maySearch: boolean;
  gapSearches: readonly GapSearch[];
  rejected: { draft: Draft; reason: string } | undefined;
}

export type Analysis =
  { status: "SEARCH_REQUIRED"; gap: string; queries: string[] } | ({ status: "DRAFT_READY" } & Draft);
export type Review = { verdict: "ACCEPT"; caveats: string[] } | { verdict: "REJECT"; reason: string };

/** The loop checks whatever these return, so none has to be trusted. */
export interface Roles {
  analyse(desk: Desk, assignment: Assignment): Promise<Analysis>;
  review(desk: Desk, draft: Draft): Promise<Review>;
  /** Puts the claims under themes, and may reword or join them. */
  write(desk: Desk, claims: readonly Claim[]): Promise<Claim[]>;
}

export const MOST_GAP_QUERIES = 3;
