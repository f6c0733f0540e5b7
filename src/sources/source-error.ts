import { LumenError, type LumenErrorDetails } from "../base/errors.ts";
import type { Prose } from "../base/phrase.ts";

export const SOURCE_FAILURES = [
  "rate-limited",
  "budget-spent",
  "key-refused",
  "query-refused",
  "unavailable",
  "malformed-reply",
] as const;
export type SourceFailure = (typeof SOURCE_FAILURES)[number];

/** A source gave no usable answer. The message goes into receipts, so it never holds a key. */
export class SourceError extends LumenError {
  override readonly name = "SourceError";
  readonly failure: SourceFailure;
  readonly retryAfterSeconds: number | undefined;

  constructor(
    failure: SourceFailure,
    message: Prose,
    details: LumenErrorDetails & { retryAfterSeconds?: number } = {},
  ) {
    super("failed", `source-${failure}`, message, details);
    this.failure = failure;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }
}
