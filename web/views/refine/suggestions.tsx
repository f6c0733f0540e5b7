import type { TestRun } from "../../../src/operations/shapes.ts";
import { r, suggestionNames } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Badge } from "../../ui/status.tsx";
import { EditEffect } from "./edit-effect.tsx";
import type { Refining } from "./refining.ts";

export function Suggestions({ refining, test }: { refining: Refining; test: TestRun }) {
  const { refinementSuggestions: suggestions, adviceNotes, pool } = test;
  const basis = [...(pool ? [r.drawnFrom(pool.description)] : []), ...adviceNotes];
  if (suggestions.length === 0 && adviceNotes.length === 0) return null;
  return (
    <Card title={r.advice} actions={suggestions.length > 0 && <span className="hint">{r.applyHelp}</span>} flush>
      <div className="suggestions">
        {suggestions.map((suggestion) => {
          const { number, type, description, rationale, origin } = suggestion;
          return (
            <article key={number} className="stack" aria-label={description}>
              <div className="row">
                <h3>{suggestionNames[type]}</h3>
                {number === 1 && suggestions.length > 1 && <Badge tone="info">{r.recommended}</Badge>}
                {origin === "model" && <Badge>{r.byModel}</Badge>}
                <span className="grow" />
                <Button
                  small
                  kind={number === 1 ? "primary" : "plain"}
                  disabled={!refining.canApply}
                  onClick={() => refining.retest({ apply: number, of: test.id })}
                >
                  {r.apply}
                </Button>
              </div>
              <EditEffect
                plan={test.plan}
                preview={suggestion}
                rationale={`${description} ${rationale}`}
                hasKnown={test.diagnosis.knownRecall.found > 0}
              />
            </article>
          );
        })}
      </div>
      {basis.length > 0 && <p className="card-body hint">{basis.join(" ")}</p>}
    </Card>
  );
}
