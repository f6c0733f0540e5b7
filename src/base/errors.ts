import type { Diagnostic } from "./diagnostic.ts";

/** Each door turns the kind into its own exit code or status, once. */
export const ERROR_KINDS = [
  "invalid",
  "not-found",
  "too-large",
  "too-many",
  "unauthenticated",
  "forbidden",
  "conflict",
  "waiting",
  "failed",
] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

export interface LumenErrorDetails extends ErrorOptions {
  /** What the person can do about it. */
  next?: string;
  diagnostics?: Diagnostic[];
}

/** An error that a user can understand and act on. Anything else that is thrown is a fault in Lumen. */
export class LumenError extends Error {
  override readonly name: string = "LumenError";
  readonly kind: ErrorKind;
  readonly code: string;
  readonly next: string | undefined;
  readonly diagnostics: Diagnostic[];

  constructor(kind: ErrorKind, code: string, message: string, details: LumenErrorDetails = {}) {
    super(message, details);
    this.kind = kind;
    this.code = code;
    this.next = details.next;
    this.diagnostics = details.diagnostics ?? [];
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
