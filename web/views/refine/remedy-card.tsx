import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { InputOf, OperationName } from "../../../src/operations/catalogue.ts";
import type { Action, Remedy } from "../../../src/operations/shapes.ts";
import { post } from "../../api/client.ts";
import { useAction } from "../../api/queries.ts";
import { percent } from "../../messages/language.ts";
import { outcomeNames, r } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import { ExternalLink } from "../../ui/text.tsx";
import { Titles } from "./edit-effect.tsx";
import { EditPreview } from "./edit-preview.tsx";
import { goTo, type Refining } from "./refining.ts";

type Call = Extract<Action, { kind: "operation" }>;
type Edit = InputOf<"applyEdit">;

function RemedyPreview({ refining, input, onClose }: { refining: Refining; input: Edit; onClose(): void }) {
  const apply = useAction("applyEdit");
  const { edit, text, source, reason } = input;
  function onSuccess() {
    onClose();
    refining.retest();
  }
  const onApply = () =>
    apply.mutate(
      { project: refining.project, edit, text, source, reason, expectedVersion: refining.version },
      { onSuccess },
    );
  return <EditPreview refining={refining} input={input} applying={apply} onApply={onApply} onClose={onClose} />;
}

function settingsTab({ operation, input }: Call): string | undefined {
  if (operation !== "setSetting") return undefined;
  return String(input.name).endsWith("Key") ? "sources" : "general";
}

export function RemedyCard({ refining, remedy }: { refining: Refining; remedy: Remedy }) {
  const { project, canApply } = refining;
  const navigate = useNavigate();
  const [previewing, setPreviewing] = useState<Edit>();
  const direct = useMutation({
    // The server names one of its own operations. Settings belong to no project.
    mutationFn: ({ operation, input }: Call) =>
      post(operation as OperationName, operation === "setSetting" ? input : { project, ...input }),
    onSuccess: (_, { operation }) => operation === "editBox" || refining.retest(),
  });

  /** Whatever needs the researcher's own words goes to the place on screen where they are typed. */
  function perform(action: Call): unknown {
    const { operation, input, needs } = action;
    if (operation === "test") return refining.retest(input);
    if (operation === "approve") return refining.askApproval();
    if (operation === "nextToJudge") return goTo("#judging :is(.to-judge, .card-body button)");
    if (operation === "previewEdit" || operation === "applyEdit") return setPreviewing(input);
    if (!needs) return direct.mutate(action);
    if (operation === "addKnown") return goTo("#known-ids textarea");
    if (operation !== "setStrategy") return navigate({ to: "/settings", search: { tab: settingsTab(action) } });
    refining.editSource(String(input.source ?? ""));
    return goTo("#strategy-text");
  }
  const control = (action: Action) =>
    action.kind === "link" ? (
      <ExternalLink key={action.label} href={action.url}>
        {action.label}
      </ExternalLink>
    ) : (
      <Button key={action.label} small disabled={!canApply || direct.isPending} onClick={() => perform(action)}>
        {action.label}
      </Button>
    );

  const { outcome, summary, details, readings, first, fallback, question } = remedy;
  return (
    <Card title={outcomeNames[outcome]}>
      <p>{summary}</p>
      {readings.length > 0 && (
        <ul className="hint">
          {readings.map(({ label, share }) => (
            <li key={label}>{`${label} (${percent(share)})`}</li>
          ))}
        </ul>
      )}
      <div className="row remedies">{[first, ...(fallback.label === first.label ? [] : [fallback])].map(control)}</div>
      <details>
        <summary>{r.otherWays}</summary>
        <div className="stack">
          <div className="stack tight hint">
            {details.map((detail) => (
              <p key={detail}>{detail}</p>
            ))}
            {readings.map(({ label, examples }) => (
              <Titles key={label} heading={label} papers={examples} />
            ))}
          </div>
          <strong>{question.text}</strong>
          <div className="row remedies">{question.answers.map(control)}</div>
        </div>
      </details>
      <ErrorNote error={direct.error} />
      {previewing && <RemedyPreview refining={refining} input={previewing} onClose={() => setPreviewing(undefined)} />}
    </Card>
  );
}
