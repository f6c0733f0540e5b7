import type { ServerEvent } from "../../api/events.ts";
import { useSourceName } from "../../api/source-names.ts";
import { m } from "../../messages/ask.ts";
import { listOf } from "../../messages/language.ts";
import { Card } from "../../ui/card.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import "../../ui/trail.css";

type Stage = Extract<ServerEvent, { type: "intermediate_result" }>;

function inWords(stage: Stage, nameOf: (id: string) => string): [title: string, detail?: string] {
  const { sources = [], model, budget, works = 0, claims = 0, withheld, verdict, reason } = stage;
  switch (stage.stage) {
    case "started": {
      const names = sources.map((id) => (id.startsWith("project:") ? m.thisProject : nameOf(id)));
      const limits = budget ? m.budget(budget.maxSearches, budget.maxIterations) : "";
      return [m.started(listOf(names)), `${model ? m.withModel(model) : m.noModel} ${limits}`];
    }
    case "sample_started":
      return [m.sampling];
    case "search_finished":
      return [m.found(works)];
    case "gap_search_started":
      return [m.gapSearch, reason];
    case "gap_search_finished":
      return [m.foundNew(works)];
    case "draft_ready":
      return [m.drafted(claims), withheld ? m.withheld(withheld) : undefined];
    case "draft_reviewed":
      return [verdict === "REJECT" ? m.rejected : m.accepted, reason];
  }
}

/** Each stage of answering as it happens. Once the brief is there, they fold away. */
export function Stages({ events, finished }: { events: readonly ServerEvent[]; finished: boolean }) {
  const nameOf = useSourceName();
  const stages = events.filter((event) => event.type === "intermediate_result");
  if (stages.length === 0) return null;
  const steps = (
    <ol className="plain trail" aria-live="polite">
      {stages.map((stage) => {
        const [title, detail] = inWords(stage, nameOf);
        const detour = stage.stage === "gap_search_started" || stage.verdict === "REJECT";
        return (
          <li key={`${stage.stage} ${stage.iteration}`} className={detour ? "warn" : undefined}>
            <strong>{title}</strong>
            {detail && <p className={detour ? undefined : "hint"}>{detail}</p>}
            {stage.queries && (
              <ul className="plain row queries">
                {[...new Set(stage.queries)].map((query) => (
                  <li key={query} className="code">
                    {query}
                  </li>
                ))}
              </ul>
            )}
          </li>
        );
      })}
    </ol>
  );
  return finished ? <Disclosure summary={m.stages}>{steps}</Disclosure> : <Card title={m.stages}>{steps}</Card>;
}
