import { english } from "../../base/phrase.ts";
import { type Blob, valueBlob } from "../../journal/entry.ts";
import type { ModelOutcome } from "../../model/model.ts";
import type { ProjectEvent } from "./events.ts";

/** What the journal keeps of one call of a model: an event fit to publish, and the prompt and reply beside it. */
export function modelCalled(purpose: string, outcome: ModelOutcome<unknown>): { event: ProjectEvent; blob: Blob } {
  const { model, inputTokens, outputTokens } = outcome.transcript;
  const reason = outcome.ok ? undefined : english(outcome.reason);
  const blob = valueBlob("transcript", { ...outcome.transcript, failure: reason });
  // What follows the colon is the provider's own message, which may quote the prompt.
  const failure = reason?.replace(/:.*/s, ".") ?? null;
  return {
    event: { type: "model-called", purpose, model, failure, inputTokens, outputTokens, transcript: blob.hash },
    blob,
  };
}
