import { type Blob, valueBlob } from "../journal/entry.ts";
import type { ModelOutcome } from "../model/model.ts";
import type { ProjectEvent } from "./events.ts";

/** What the journal keeps of one call of a model: an event fit to publish, and the prompt and reply beside it. */
export function modelCalled(purpose: string, outcome: ModelOutcome<unknown>): { event: ProjectEvent; blob: Blob } {
  const { model, inputTokens, outputTokens } = outcome.transcript;
  const blob = valueBlob("transcript", outcome.transcript);
  const failure = outcome.ok ? null : outcome.reason;
  return {
    event: { type: "model-called", purpose, model, failure, inputTokens, outputTokens, transcript: blob.hash },
    blob,
  };
}
