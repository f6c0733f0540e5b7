import type { Diagnostic } from "./diagnostic.ts";
import { english, inEnglish, type Prose, type Worded } from "./phrase.ts";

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
  next?: Prose;
  diagnostics?: Diagnostic[];
}

interface ErrorProse {
  message: Prose;
  next: Prose | undefined;
  diagnostics: Diagnostic[];
}

/** An error that a user can understand and act on. Anything else that is thrown is a fault in Lumen. */
export class LumenError extends Error {
  override readonly name: string = "LumenError";
  readonly kind: ErrorKind;
  readonly code: string;
  readonly next: string | undefined;
  readonly diagnostics: Worded<Diagnostic>[];
  readonly #prose: ErrorProse;

  constructor(kind: ErrorKind, code: string, message: Prose, details: LumenErrorDetails = {}) {
    super(english(message), details);
    this.kind = kind;
    this.code = code;
    this.#prose = { message, next: details.next, diagnostics: details.diagnostics ?? [] };
    this.next = inEnglish(details.next);
    this.diagnostics = inEnglish(this.#prose.diagnostics);
  }

  /** Its text before that was put into English, to be stored or passed on. */
  get prose(): ErrorProse {
    return this.#prose;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const proseOf = (error: unknown): Prose =>
  error instanceof LumenError ? error.prose.message : messageOf(error);
