import type { z } from "zod";
import type { Prose } from "../base/phrase.ts";

export interface ModelRequest<Reply> {
  /** Lumen's own instructions. Text from records and users belongs in `prompt`. */
  system: string;
  prompt: string;
  schema: z.ZodType<Reply>;
  temperature?: number;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** All that is logged of one call. */
export interface Transcript {
  model: string;
  system: string;
  prompt: string;
  reply: string | null;
  inputTokens: number | null;
  outputTokens: number | null;
  durationMs: number;
}

export type ModelOutcome<Reply> =
  { ok: true; reply: Reply; transcript: Transcript } | { ok: false; reason: Prose; transcript: Transcript };

/** A language model that proposes; its caller checks. Only cancellation throws: any other failure is an outcome. */
export interface Model {
  readonly name: string;
  generate<Reply>(request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>>;
}
