import { Client, errors } from "@opensearch-project/opensearch";
import { LumenError, proseOf } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { SourceError } from "../../sources/source-error.ts";

const REQUEST_TIMEOUT_MS = 600_000;

export function connect(address: string | undefined): Client {
  if (address) return new Client({ node: address, requestTimeout: REQUEST_TIMEOUT_MS, maxRetries: 1 });
  throw new LumenError(
    "invalid",
    "opensearch-not-configured",
    say`This library needs OpenSearch, which has no address.`,
    {
      next: byDoor({
        terminal: "Set LUMEN_OPENSEARCH_URL, or the setting opensearchUrl.",
        screen: say`Give the address of OpenSearch in Settings.`,
      }),
    },
  );
}

interface Cause {
  type?: string;
  reason?: string | null;
  caused_by?: Cause;
  root_cause?: Cause[];
}

/** OpenSearch wraps the cause of a failure in others that say only "all shards failed". */
export function describeCause(cause: Cause): string {
  const inner = cause.caused_by ?? cause.root_cause?.[0];
  return inner ? describeCause(inner) : `${cause.type}: ${cause.reason}`;
}

/** Rethrows an error of the client in words for a person. It is not kept as the cause, since it holds the address. */
export function explainServerError(error: unknown): never {
  if (!(error instanceof errors.OpenSearchClientError)) throw error;
  if (!(error instanceof errors.ResponseError)) {
    throw new SourceError("unavailable", say`OpenSearch did not answer (${proseOf(error)}).`, {
      next: say`Check that the server is running at the address in opensearchUrl.`,
    });
  }
  const cause: Cause | string | undefined = error.body?.error;
  const reason = typeof cause === "object" ? describeCause(cause) : `HTTP ${error.statusCode}`;
  const message = say`OpenSearch refused the request (${reason}).`;
  if (/too_many_(nested_)?clauses|maxClauseCount/.test(reason)) {
    const next = say`Raise indices.query.bool.max_clause_count on the server, or use fewer terms.`;
    throw new SourceError("query-refused", message, { next });
  }
  if (reason.startsWith("index_not_found")) {
    const next = say`Check opensearchUrl. If the library's index is lost, remove the library and add its records again.`;
    throw new SourceError("unavailable", message, { next });
  }
  const failures = { 400: "query-refused", 401: "key-refused", 403: "key-refused", 429: "rate-limited" } as const;
  const failure = Object.entries(failures).find(([status]) => Number(status) === error.statusCode)?.[1];
  throw new SourceError(failure ?? "unavailable", message, { next: say`See the server's log.` });
}
