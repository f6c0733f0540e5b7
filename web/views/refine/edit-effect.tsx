import type { Preview } from "../../../src/operations/shapes.ts";
import { strategyFor } from "../../../src/query/overrides.ts";
import type { PaperLabel } from "../../../src/review/advice/suggestion.ts";
import type { Plan } from "../../../src/review/plan/plan.ts";
import { useSourceName } from "../../api/source-names.ts";
import { count, labelled, percent, range } from "../../messages/language.ts";
import { r } from "../../messages/refine.ts";
import { Diff } from "../../ui/diff.tsx";
import { Badge } from "../../ui/status.tsx";
import { describeLimits } from "./plan-dialog.tsx";
import { VerdictBadge } from "./test-findings.tsx";

export function aboutShare({ estimate, low, high }: { estimate: number; low: number; high: number }): string {
  return percent(low) === percent(high) ? percent(estimate) : r.about(percent(estimate), range({ low, high }, percent));
}

export const Titles = ({ heading, papers }: { heading: string; papers: PaperLabel[] }) =>
  papers.length > 0 && (
    <div>
      <strong>{heading}</strong>
      <ul>
        {[...new Map(papers.map((paper) => [paper.id, paper])).values()].map(({ id, title, year }) => (
          <li key={id}>{`${title ?? id}${year ? ` (${year})` : ""}`}</li>
        ))}
      </ul>
    </div>
  );

interface EditEffectProps {
  plan: Plan;
  preview: Preview;
  rationale?: string;
  /** The search finds a known paper, so it means something that none is lost. */
  hasKnown: boolean;
}

/** An edit as a diff, with what it was measured to do. */
export function EditEffect({ plan, preview, rationale, hasKnown }: EditEffectProps) {
  const nameOf = useSourceName();
  const { counts, broadness, knownPapers, judgedRelevantLost, titles, recall, recallBasis } = preview.effect;
  // Stored tests hold their sources in no order that means anything.
  const inPlanOrder = Object.entries(counts).toSorted(([a], [b]) => plan.sources.indexOf(a) - plan.sources.indexOf(b));
  const lost = [...knownPapers.lost, ...judgedRelevantLost];
  return (
    <>
      <Diff before={strategyFor(plan, preview.source ?? "")} after={preview.strategy} />
      <Diff
        before={labelled(r.limits, describeLimits(plan.limits))}
        after={labelled(r.limits, describeLimits(preview.limits))}
      />
      <dl className="effect">
        {inPlanOrder.map(([source, { before, after }]) => (
          <div key={source}>
            <dt>{nameOf(source)}</dt>
            <dd>
              {before === null && after === null ? (
                r.unknown
              ) : (
                <>
                  {count(before)} → <strong>{count(after)}</strong>
                </>
              )}
            </dd>
          </div>
        ))}
        <div>
          <dt>{r.keeps}</dt>
          <dd>{recall ? aboutShare(recall) : r.unknown}</dd>
        </div>
      </dl>
      <div className="row">
        <VerdictBadge broadness={broadness} />
        {knownPapers.gained.length > 0 && (
          <Badge tone="good">{labelled(r.knownPapers, r.gained(knownPapers.gained.length))}</Badge>
        )}
        {knownPapers.lost.length > 0 && (
          <Badge tone="bad">{labelled(r.knownPapers, r.lost(knownPapers.lost.length))}</Badge>
        )}
        {knownPapers.lost.length === 0 && hasKnown && <Badge>{labelled(r.knownPapers, r.noneLost)}</Badge>}
      </div>
      <Titles heading={r.knownLost} papers={lost} />
      <details>
        <summary>{r.evidence}</summary>
        <div className="stack tight hint">
          {rationale && <p>{rationale}</p>}
          <p>{recallBasis}</p>
          <Titles heading={r.examplesLost} papers={titles.lost} />
          <Titles heading={r.examplesGained} papers={titles.gained} />
        </div>
      </details>
    </>
  );
}
