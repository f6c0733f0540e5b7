import type { Receipt } from "../../src/operations/shapes.ts";
import { purposeNames, t } from "../messages/common.ts";
import { dateTime } from "../messages/language.ts";
import { Diagnostics } from "./diagnostics.tsx";
import { StatusMark, Warnings } from "./status.tsx";
import { Code, ExternalLink } from "./text.tsx";

/** These add no paper to the project, so none of what they fetch is new to it. */
const LOOKING_ONLY: Receipt["purpose"][] = ["test", "pool", "preview", "look-up", "ask", "gap"];

export function receiptCounts({ status, purpose, resultsCount, retrieved, new: fresh }: Receipt): string {
  const hits = resultsCount === null ? t.hitsUnknown : t.hits(resultsCount);
  // A search that gave no answer retrieved nothing, but "0" would read as its result.
  if (retrieved === 0 && (status === "failed" || status === "skipped")) return hits;
  return `${hits} · ${LOOKING_ONLY.includes(purpose) ? t.fetched(retrieved) : t.retrieved(retrieved, fresh)}`;
}

export function ReceiptSummary({ receipt }: { receipt: Receipt }) {
  const { databaseName, status, purpose, timestamp, planVersion, actor } = receipt;
  return (
    <div className="stack tight">
      <div className="row">
        <strong>{databaseName}</strong>
        <StatusMark status={status} />
      </div>
      <p>{`${purposeNames[purpose]} · ${receiptCounts(receipt)}`}</p>
      <p className="hint">{[dateTime(timestamp), t.planVersion(planVersion), actor.name].join(" · ")}</p>
    </div>
  );
}

export function ReceiptDetails({ receipt }: { receipt: Receipt }) {
  const { query, reading, filtersApplied, sort, losses, warnings, status, next, link } = receipt;
  return (
    <div className="stack">
      <ReceiptSummary receipt={receipt} />
      <Warnings tone={status === "failed" ? "bad" : "warn"} warnings={warnings} />
      <dl className="facts">
        <dt>{t.querySent}</dt>
        <dd>
          <Code>{query || t.none}</Code>
        </dd>
        {reading && (
          <>
            <dt>{t.readAs}</dt>
            <dd>
              <Code>{reading}</Code>
            </dd>
          </>
        )}
        <dt>{t.filters}</dt>
        <dd>{filtersApplied.join("; ") || t.none}</dd>
        <dt>{t.sortedBy}</dt>
        <dd>{sort ?? t.none}</dd>
      </dl>
      <Diagnostics diagnostics={losses} />
      {next && <p className="hint">{next}</p>}
      <ExternalLink href={link}>{t.runThere}</ExternalLink>
    </div>
  );
}
