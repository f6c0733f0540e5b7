import { messageOf } from "../../base/errors.ts";
import { byDoor, english, type Prose, say } from "../../base/phrase.ts";
import { stripMarkup } from "../../text/markup.ts";
import { SourceError, type SourceFailure } from "../source-error.ts";

/** What went wrong with one request, before the client words it for the source that it came from. */
export class Fault extends Error {
  readonly failure: SourceFailure;
  readonly detail: Prose;
  /** True when asking again soon cannot help. */
  readonly lasting: boolean;
  readonly retryAfterSeconds: number | undefined;

  constructor(
    failure: SourceFailure,
    detail: Prose = "",
    more: { lasting?: boolean; retryAfterSeconds?: number } = {},
  ) {
    super(english(detail));
    this.detail = detail;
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
  const named = `HTTP ${status}`;
  if (status === 401 || status === 403) return new Fault("key-refused", named);
  const detail = explanation ? `${named}: ${explanation}` : named;
  if (status === 413 || status === 414) return new Fault("query-refused", say`HTTP ${status}: it is too long`);
  if (status === 400 || status === 422) return new Fault("query-refused", detail);
  return new Fault("unavailable", detail, { lasting: status < 500 && status !== 408, retryAfterSeconds });
}

/** A connection that was never made. A search that runs for long waits for it; a person at the screen is told at once. */
export function connectionFault(error: unknown, patient: boolean): Fault {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : messageOf(cause);
  if (/^(UND_ERR_SOCKET|ECONNRESET|EPIPE|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/.test(code)) {
    return new Fault("unavailable", say`the connection was cut`);
  }
  const mayPass = patient && /^(E[A-Z_]+|UND_ERR_CONNECT_TIMEOUT)$/.test(code);
  return new Fault("unavailable", say`no connection could be made (${code})`, { lasting: !mayPass });
}

const MAX_DETAIL = 300;

function tryAgain(seconds: number | undefined): Prose {
  if (seconds === undefined) return say`Try again later`;
  if (seconds > 5400) return say`Try again in ${Math.ceil(seconds / 3600)} hours`;
  return seconds > 90
    ? say`Try again in ${Math.ceil(seconds / 60)} minutes`
    : say`Try again in ${Math.ceil(seconds)} s`;
}

interface FailingSource {
  id: string;
  name: string;
  hasKey: boolean;
}

function explain(
  { failure, retryAfterSeconds }: Fault,
  { id, name, hasKey }: FailingSource,
): [what: Prose, next: Prose] {
  const variable = `LUMEN_${id.toUpperCase()}`;
  const again = tryAgain(retryAfterSeconds);
  const step = (terminal: string, screen: Prose) => byDoor({ terminal, screen });
  switch (failure) {
    case "rate-limited":
      return [say`${name} is limiting requests`, say`${again}.`];
    case "budget-spent":
      return [
        say`${name} has no daily budget left`,
        hasKey
          ? say`${again}.`
          : step(`${english(again)}, or set ${variable}_KEY.`, say`${again}, or add a key under Settings.`),
      ];
    case "key-refused":
      return hasKey
        ? [say`${name} refused the key`, step(`Check ${variable}_KEY.`, say`Check the key under Settings.`)]
        : [
            say`${name} refused access`,
            step(
              `Check your proxy and ${variable}_URL, or set ${variable}_KEY.`,
              say`Add a key under Settings, or check the server's proxy.`,
            ),
          ];
    case "query-refused":
      return [say`${name} refused the query`, say`Change the query, or leave this source out.`];
    case "unavailable":
      return [
        say`${name} is unavailable`,
        step(`${english(again)}; \`lumen doctor\` checks the connection.`, say`${again}.`),
      ];
    case "malformed-reply":
      return [
        say`${name} sent a reply that cannot be read`,
        step(
          `${english(again)}; if it persists, check ${variable}_URL.`,
          say`${again}; if it persists, have the server's address for this source checked.`,
        ),
      ];
  }
}

export function sourceErrorOf(fault: Fault, source: FailingSource, redact: (text: string) => string): SourceError {
  const { failure, retryAfterSeconds } = fault;
  const [what, next] = explain(fault, source);
  const whole = stripMarkup(redact(fault.message)).replace(/\.$/, "");
  const clean = whole.length > MAX_DETAIL ? `${whole.slice(0, MAX_DETAIL)}…` : whole;
  // The phrase is kept only if it holds nothing that had to be taken out.
  const detail = clean === fault.message ? fault.detail : clean;
  return new SourceError(failure, detail ? say`${what}: ${detail}.` : say`${what}.`, { next, retryAfterSeconds });
}
