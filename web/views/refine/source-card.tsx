import type { Proposal, SourceTest } from "../../../src/operations/shapes.ts";
import { t } from "../../messages/common.ts";
import { g } from "../../messages/grounding.ts";
import { count, dateTime, labelled } from "../../messages/language.ts";
import { r } from "../../messages/refine.ts";
import { CopyButton } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Diagnostics } from "../../ui/diagnostics.tsx";
import { StatusMark, Warnings } from "../../ui/status.tsx";
import { Code, ExternalLink } from "../../ui/text.tsx";
import { Titles } from "./edit-effect.tsx";
import type { Refining } from "./refining.ts";

export type PlannedSearch = Proposal["searches"][number];
const YEARS_SHOWN = 40;

function YearChart({ years }: { years: Record<string, number> }) {
  const known = Object.keys(years).map(Number).filter(Number.isInteger);
  if (known.length === 0) return null;
  const last = Math.max(...known);
  const first = Math.max(Math.min(...known), last - YEARS_SHOWN + 1);
  const earlier = known.filter((year) => year < first).reduce((sum, year) => sum + (years[year] ?? 0), 0);
  const bars = Array.from({ length: last - first + 1 }, (_, index) => ({
    name: `${index === 0 && earlier ? "≤" : ""}${first + index}`,
    hits: (years[first + index] ?? 0) + (index === 0 ? earlier : 0),
  }));
  const most = Math.max(1, ...bars.map(({ hits }) => hits));
  return (
    <div role="img" aria-label={bars.map(({ name, hits }) => `${name}: ${hits}`).join(", ")}>
      <div className="years">
        {bars.map(({ name, hits }) => (
          <span
            key={name}
            className="year"
            title={`${name}: ${count(hits)}`}
            style={{ height: `${(100 * hits) / most}%` }}
          />
        ))}
      </div>
      <div className="row between hint">
        <span>{bars[0]?.name}</span>
        {last > first && <span>{last}</span>}
      </div>
    </div>
  );
}

function Facets({ result: { yearDistribution, topVenues, facetsFrom, samplePapers } }: { result: SourceTest }) {
  const basis = (from: "all" | "sample") => (from === "all" ? r.ofAll : r.ofSample(samplePapers.length));
  return (
    <div className="columns narrow">
      {Object.keys(yearDistribution).length > 0 && (
        <div className="stack tight">
          <h3 className="hint">
            <strong>{r.years}</strong>
            {` · ${basis(facetsFrom.years)}`}
          </h3>
          <YearChart years={yearDistribution} />
        </div>
      )}
      {topVenues.length > 0 && (
        <div className="stack tight">
          <h3 className="hint">
            <strong>{r.venues}</strong>
            {` · ${basis(facetsFrom.venues)}`}
          </h3>
          <ul className="plain venues">
            {topVenues.slice(0, 4).map(({ name, count: hits }) => (
              <li key={name}>
                <span className="venue" title={name}>
                  {name}
                </span>
                {count(hits)}
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

export function QueryAndLosses({ search: { query, losses, filtersApplied } }: { search: PlannedSearch }) {
  return (
    <>
      <Code>{query ?? g.cannotSearch}</Code>
      {filtersApplied.length > 0 && <p className="hint">{labelled(t.filters, filtersApplied.join("; "))}</p>}
      {losses.length > 0 && (
        <div className="stack tight hint">
          {losses.some(({ effect }) => effect) && <h3 className="eyebrow">{r.losses}</h3>}
          <Diagnostics diagnostics={losses} />
        </div>
      )}
    </>
  );
}

function headline({ status, estimatedTotal }: SourceTest): string {
  if (estimatedTotal !== null) return t.hits(estimatedTotal);
  return status === "ok" ? r.noTotal : t.hitsUnknown;
}

export function SourceCard({ refining: { test, plan }, search }: { refining: Refining; search: PlannedSearch }) {
  const { database, databaseName, query, link } = search;
  const tested = test?.results[database];
  const isStale =
    tested !== undefined &&
    (tested.query !== (query ?? "") || JSON.stringify(test?.plan.limits) !== JSON.stringify(plan.limits));
  const result = isStale ? undefined : tested;
  const diagnosis = result && test?.diagnosis.sources[database];
  const notes = [
    result?.failure?.message,
    ...(result?.warnings ?? []),
    diagnosis?.emptiedBy?.explanation,
    diagnosis?.shortfall,
  ].flatMap((note) => note || []);
  const actions = (
    <>
      {result && <strong className="figure">{headline(result)}</strong>}
      {tested && isStale && <span className="hint">{r.wasHits(count(tested.estimatedTotal))}</span>}
      <StatusMark status={isStale ? "out-of-date" : (tested?.status ?? "not-searched")} />
    </>
  );
  return (
    <Card title={databaseName} id={`source-${database}`} actions={actions}>
      <Warnings tone={result?.status === "failed" ? "bad" : "warn"} warnings={notes} />
      <QueryAndLosses search={search} />
      {result && result.samplePapers.length > 0 && <Facets result={result} />}
      {result && (result.samplePapers.length > 0 || result.reading) && (
        <details>
          <summary>{r.topHits}</summary>
          <div className="stack tight hint">
            <Titles
              heading={labelled(t.sortedBy, result.sort ?? r.unknown)}
              papers={result.samplePapers.map(({ id, title = null, year = null }) => ({ id, title, year }))}
            />
            {result.reading && <strong>{t.readAs}</strong>}
            {result.reading && <Code>{result.reading}</Code>}
          </div>
        </details>
      )}
      <div className="row">
        {query && <CopyButton text={query}>{r.copyQuery}</CopyButton>}
        <ExternalLink href={link}>{t.runThere}</ExternalLink>
        {result?.cachedAt && <span className="hint">{r.cached(dateTime(result.cachedAt))}</span>}
      </div>
    </Card>
  );
}
