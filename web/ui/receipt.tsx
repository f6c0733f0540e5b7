import type { Receipt } from "../../src/operations/shapes.ts";
import { purposeNames, t } from "../messages/common.ts";
import { dateTime } from "../messages/language.ts";
import { Diagnostics } from "./diagnostics.tsx";
import { Note, StatusMark } from "./status.tsx";
import { Code, ExternalLink } from "./text.tsx";

export function ReceiptSummary({ receipt }: { receipt: Receipt }) {
  const { databaseName, status, purpose, resultsCount, retrieved, timestamp, planVersion, actor } = receipt;
  return (
    <div className="stack tight">
      <div className="row">
        <strong>{databaseName}</strong>
        <StatusMark status={status} />
      </div>
      <p>
        {[
          purposeNames[purpose],
          resultsCount === null ? t.hitsUnknown : t.hits(resultsCount),
          t.retrieved(retrieved, receipt.new),
        ].join(" · ")}
      </p>
      <p className="hint">{[dateTime(timestamp), t.planVersion(planVersion), actor.name].join(" · ")}</p>
    </div>
  );
}

export function ReceiptDetails({ receipt }: { receipt: Receipt }) {
  const { query, reading, filtersApplied, sort, losses, warnings, status, next, link } = receipt;
  return (
    <div className="stack">
      <ReceiptSummary receipt={receipt} />
      {warnings.length > 0 && (
        <Note tone={status === "failed" ? "bad" : "warn"}>
          {[...new Set(warnings)].map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Note>
      )}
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
