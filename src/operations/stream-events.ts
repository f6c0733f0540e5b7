import { z } from "zod";
import { diagnosticSchema } from "../base/diagnostic.ts";
import { ERROR_KINDS, LumenError, messageOf } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { explainStorageError } from "../journal/storage-error.ts";
import { clarificationRequiredSchema, intermediateResultSchema } from "../research/events.ts";
import { boxSchema } from "../review/grounding/box.ts";
import { progressSchema } from "../review/project/context.ts";

/** A `LumenError` as data, to cross a thread or a wire. */
export const errorDataSchema = z.object({
  kind: z.enum(ERROR_KINDS),
  code: z.string(),
  message: proseSchema,
  next: proseSchema.optional(),
  diagnostics: z.array(diagnosticSchema),
});
export type ErrorData = z.infer<typeof errorDataSchema>;

/** A fault in Lumen itself is logged here, and described to the caller without its details. */
export function errorData(thrown: unknown): ErrorData {
  const error = explainStorageError(thrown);
  if (error instanceof LumenError) return { kind: error.kind, code: error.code, ...error.prose };
  if (error instanceof Error && error.name === "AbortError")
    return { kind: "failed", code: "cancelled", message: say`Cancelled.`, diagnostics: [] };
  console.error(error instanceof Error ? error.stack : messageOf(error));
  return {
    kind: "failed",
    code: "internal",
    message: say`Something went wrong in Lumen.`,
    next: say`The server's log says where.`,
    diagnostics: [],
  };
}

export const errorFrom = ({ kind, code, message, ...details }: ErrorData): LumenError =>
  new LumenError(kind, code, message, details);

/** Every server-sent event. A stream's last is `finished` or `failed`. */
export const streamEventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("started"), job: z.string(), operation: z.string() }).describe("A call has begun."),
  progressSchema.describe("How far a call has come."),
  intermediateResultSchema.describe("A stage of answering a question."),
  clarificationRequiredSchema.describe("The question is ambiguous, and waits for an answer."),
  z.object({ type: z.literal("box"), box: boxSchema }).describe("The project's grounding box has changed."),
  z
    .object({ type: z.literal("finished"), result: z.unknown() })
    .describe("The call's output, or null when a project's stream is closed."),
  z.object({ type: z.literal("failed"), error: errorDataSchema }).describe("Why the call or the stream has ended."),
]);
export type StreamEvent = z.infer<typeof streamEventSchema>;
