import { messageOf } from "../../base/errors.ts";
import { stripMarkup } from "../../text/markup.ts";
import { SourceError, type SourceFailure } from "../source-error.ts";

/** What went wrong with one request, before the client words it for the source that it came from. */
export class Fault extends Error {
  readonly failure: SourceFailure;
  /** True when asking again soon cannot help. */
  readonly lasting: boolean;
  readonly retryAfterSeconds: number | undefined;

  constructor(failure: SourceFailure, detail = "", more: { lasting?: boolean; retryAfterSeconds?: number } = {}) {
    super(detail);
    this.failure = failure;
    this.lasting = more.lasting ?? ["budget-spent", "key-refused", "query-refused"].includes(failure);
    this.retryAfterSeconds = more.retryAfterSeconds;
  }
}

/** `Retry-After` is a number of seconds or a date. */
export function retryAfterOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+(\.\d+)?$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** `explanation` is the service's own, where it gave one. */
export function statusFault(status: number, explanation: string | undefined, retryAfterSeconds?: number): Fault {
  // A refusal for speed or for a key may echo the key or the caller's address, so it is not passed on.
  if (status === 429) return new Fault("rate-limited", "", { retryAfterSeconds });
  if (status === 401 || status === 403) return new Fault("key-refused", `HTTP ${status}`);
  const detail = explanation ? `HTTP ${status}: ${explanation}` : `HTTP ${status}`;
  if (status === 413 || status === 414) return new Fault("query-refused", `HTTP ${status}: it is too long`);
  if (status === 400 || status === 422) return new Fault("query-refused", detail);
  return new Fault("unavailable", detail, { lasting: status < 500 && status !== 408, retryAfterSeconds });
}

/** A connection that was never made. A search that runs for long waits for it; a person at the screen is told at once. */
export function connectionFault(error: unknown, patient: boolean): Fault {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : messageOf(cause);
  if (/^(UND_ERR_SOCKET|ECONNRESET|EPIPE|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/.test(code)) {
    return new Fault("unavailable", "the connection was cut");
  }
  const mayPass = patient && /^(E[A-Z_]+|UND_ERR_CONNECT_TIMEOUT)$/.test(code);
  return new Fault("unavailable", `no connection could be made (${code})`, { lasting: !mayPass });
}

const MAX_DETAIL = 300;

function waitOf(seconds: number | undefined): string {
  if (seconds === undefined) return "later";
  if (seconds > 5400) return `in ${Math.ceil(seconds / 3600)} hours`;
  return seconds > 90 ? `in ${Math.ceil(seconds / 60)} minutes` : `in ${Math.ceil(seconds)} s`;
}

export function sourceErrorOf(
  fault: Fault,
  source: { id: string; name: string; hasKey: boolean },
  redact: (text: string) => string,
): SourceError {
  const { failure, retryAfterSeconds } = fault;
  const variable = `LUMEN_${source.id.toUpperCase()}`;
  const again = `Try again ${waitOf(retryAfterSeconds)}`;
  const [what, next] = {
    "rate-limited": ["is limiting requests", `${again}.`],
    "budget-spent": ["has no daily budget left", `${again}${source.hasKey ? "" : `, or set ${variable}_KEY`}.`],
    "key-refused": source.hasKey
      ? ["refused the key", `Check ${variable}_KEY.`]
      : ["refused access", `Check your proxy and ${variable}_URL, or set ${variable}_KEY.`],
    "query-refused": ["refused the query", "Change the query, or leave this source out."],
    unavailable: ["is unavailable", `${again}; \`lumen doctor\` checks the connection.`],
    "malformed-reply": ["sent a reply that cannot be read", `${again}; if it persists, check ${variable}_URL.`],
  }[failure];
  const whole = stripMarkup(redact(fault.message)).replace(/\.$/, "");
  const detail = whole.length > MAX_DETAIL ? `${whole.slice(0, MAX_DETAIL)}…` : whole;
  return new SourceError(failure, `${source.name} ${what}${detail && `: ${detail}`}.`, { next, retryAfterSeconds });
}
