import type { Context } from "../review/context.ts";
import type { Brief, Budget, Clarification } from "./brief.ts";
import type { Parameters } from "./request.ts";

type Stage =
  | { stage: "sample_started" }
  | { stage: "started"; sources: string[]; budget: Budget; model: string | null }
  | { stage: "search_finished"; works: number }
  | { stage: "gap_search_started"; reason: string; queries: string[]; iteration: number }
  | { stage: "gap_search_finished"; added: number; iteration: number }
  | { stage: "draft_ready"; claims: number; withheld: number; iteration: number }
  | { stage: "draft_reviewed"; verdict: "ACCEPT" | "REJECT"; reason: string; iteration: number };

export function announce(context: Context, message: string, stage: Stage): void {
  context.signal?.throwIfAborted();
  context.notify({ type: "intermediate_result", message, ...stage });
}

declare module "../review/context.ts" {
  interface Notices {
    clarification_required: { type: "clarification_required"; clarification: Clarification };
    /** `message` says the same in words. */
    intermediate_result: { type: "intermediate_result"; message: string } & Stage;
  }
}

declare module "../review/events.ts" {
  interface Events {
    "clarification-asked": { question: string; clarification: Clarification };
    /** With no parameters, it was skipped. */
    clarified: { question: string; parameters: Parameters };
    /** `request` is the hash of all that decides the brief, by which an interrupted attempt is recognised. */
    "ask-started": { ask: string; question: string; request: string };
    /** A search or a model's reply that need not be made again. `result` is the hash of its blob. */
    "ask-step": { ask: string; step: string; result: string };
    /** `brief` is the hash of its blob. */
    "ask-finished": { ask: string; question: string; status: Brief["status"]; claims: number; brief: string };
  }
}
