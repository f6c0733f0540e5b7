import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ApiError } from "../api/client.ts";
import type { JobState } from "../api/jobs.ts";
import { t } from "../messages/common.ts";
import { outOf } from "../messages/language.ts";
import { Button } from "./button.tsx";
import { Diagnostics } from "./diagnostics.tsx";
import { Note } from "./status.tsx";

export const Loading = () => (
  <p className="loading" role="status">
    <span className="spinner" />
    {t.loading}
  </p>
);

export const Empty = ({ title, children }: { title: string; children?: ReactNode }) => (
  <div className="empty">
    <strong>{title}</strong>
    {children}
  </div>
);

/** Shows nothing when there is no error. */
export function ErrorNote({ error, retry }: { error: unknown; retry?: () => void }) {
  if (!error) return null;
  const known = error instanceof ApiError ? error : undefined;
  return (
    <Note tone={known?.code === "cancelled" ? "neutral" : "bad"} role="alert">
      <strong>{error instanceof Error ? error.message : String(error)}</strong>
      {known && <Diagnostics diagnostics={known.diagnostics} />}
      {/* The server's stock advice is for programs. */}
      {known?.next && !known.next.includes("/openapi.json") && <p>{known.next}</p>}
      {retry && (
        <div>
          <Button small onClick={retry}>
            {t.tryAgain}
          </Button>
        </div>
      )}
    </Note>
  );
}

/** A query's loading and error states, then its data. What was shown stays while the server is out of reach. */
export function Loaded<Data>({ query, children }: { query: UseQueryResult<Data>; children(data: Data): ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorNote error={query.error} retry={() => query.refetch()} /> : <Loading />;
}

/** A job's progress with Cancel while it runs, and its error afterwards. */
export function JobProgress({ job }: { job: JobState & { cancel(): void } }) {
  if (!job.running) return <ErrorNote error={job.error} />;
  const rows = Object.entries(job.progress);
  return (
    <div className="job">
      <span className="spinner" />
      <div className="stack tight grow" role="status">
        {(rows.length === 0 || !job.connected) && <span>{job.connected ? t.working : t.reconnecting}</span>}
        {rows.map(([source, { message, done, total }]) => (
          <div key={source} className="row">
            <span className="grow">{message}</span>
            {done !== undefined && (done > 0 || total != null) && <span className="number">{outOf(done, total)}</span>}
            {done !== undefined && total ? <progress aria-label={message} value={done} max={total} /> : null}
          </div>
        ))}
      </div>
      <Button small onClick={job.cancel}>
        {t.cancel}
      </Button>
    </div>
  );
}
