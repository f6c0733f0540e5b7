import type { ReactNode } from "react";
import { t } from "../../messages/common.ts";
import { count } from "../../messages/language.ts";
import { r } from "../../messages/refine.ts";
import { Badge, StatusMark } from "../../ui/status.tsx";
import type { Refining } from "./refining.ts";
import { failedSources, missedKnown } from "./test-findings.tsx";

const To = ({ id, children }: { id: string; children: ReactNode }) => <a href={`#${id}`}>{children}</a>;

/** The screen is long, so these lead to its parts and say which need a look. */
export function SectionLinks({ refining: { test, outOfDate, searchable } }: { refining: Refining }) {
  const current = outOfDate ? null : test;
  const advice = test ? test.refinementSuggestions.length + test.remedies.length : 0;
  const recall = current?.diagnosis.knownRecall;
  return (
    <nav className="section-links" aria-label={r.sections}>
      <To id="strategy">{r.strategy}</To>
      {advice > 0 && (
        <To id="advice">
          {r.advice}
          {current && <Badge>{count(advice)}</Badge>}
        </To>
      )}
      <To id="sources">
        {t.sources}
        {current && failedSources(current).length > 0 && <StatusMark status="failed" />}
      </To>
      <To id="known">
        {r.knownPapers}
        {current && recall && recall.total > 0 && (
          <Badge tone={missedKnown(current) > 0 ? "bad" : "neutral"}>{`${recall.found}/${recall.total}`}</Badge>
        )}
      </To>
      {searchable.length > 0 && <To id="judging">{r.sample}</To>}
    </nav>
  );
}
