import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { InputOf, OperationName } from "../../../src/operations/catalogue.ts";
import type { Action, Remedy } from "../../../src/operations/shapes.ts";
import { post } from "../../api/client.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { percent } from "../../messages/language.ts";
import { outcomeNames, r } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorNote, Loaded } from "../../ui/states.tsx";
import { Note } from "../../ui/status.tsx";
import { ExternalLink } from "../../ui/text.tsx";
import { EditEffect, Titles } from "./edit-effect.tsx";
import type { Refining } from "./refining.ts";

type Call = Extract<Action, { kind: "operation" }>;
type Edit = InputOf<"applyEdit">;

function EditPreview({
  refining,
  input: { edit, text, source, reason },
  onClose,
}: {
  refining: Refining;
  input: Edit;
  onClose(): void;
}) {
  const { project, plan, version, testing } = refining;
  const preview = useOperation("previewEdit", { project, edit, text, source }, { live: false });
  const apply = useAction("applyEdit");
  function onSuccess() {
    onClose();
    void testing.start({ project });
  }
  return (
    <Dialog title={r.previewTitle} onClose={onClose}>
      <Loaded query={preview}>
        {(measured) => (
          <>
            <EditEffect plan={plan} preview={measured} hasKnown={Boolean(refining.test?.diagnosis.knownRecall.found)} />
            {measured.warnings.length > 0 && <Note tone="warn">{measured.warnings.join(" ")}</Note>}
            <ErrorNote error={apply.error} />
            <div className="row end">
              <Button
                kind="primary"
                busy={apply.isPending || preview.isFetching}
                onClick={() =>
                  apply.mutate({ project, edit, text, source, reason, expectedVersion: version }, { onSuccess })
                }
              >
                {r.apply}
              </Button>
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function goTo(selector: string): void {
  const element = document.querySelector<HTMLElement>(selector);
  element?.scrollIntoView({ block: "center" });
  element?.focus();
}

export function RemedyCard({ refining, remedy }: { refining: Refining; remedy: Remedy }) {
  const { project, testing, canApply } = refining;
  const navigate = useNavigate();
  const [previewing, setPreviewing] = useState<Edit>();
  const direct = useMutation({
    // The server names one of its own operations. Settings belong to no project.
    mutationFn: ({ operation, input }: Call) =>
      post(operation as OperationName, operation === "setSetting" ? input : { project, ...input }),
    onSuccess: (_, { operation }) => void (operation === "editBox" || testing.start({ project })),
  });

  /** Whatever needs the researcher's own words goes to the place on screen where they are typed. */
  function perform(action: Call): unknown {
    const { operation, input, needs } = action;
    if (operation === "test") return testing.start({ project, ...input });
    if (operation === "approve") return refining.askApproval();
    if (operation === "nextToJudge") return goTo("#judging .card-body button");
    if (operation === "previewEdit" || operation === "applyEdit") return setPreviewing(input);
    if (!needs) return direct.mutate(action);
    if (operation === "addKnown") return goTo("#known-ids textarea");
    if (operation !== "setStrategy") return navigate({ to: "/settings" });
    refining.editSource(String(input.source ?? ""));
    return setTimeout(goTo, 100, "#strategy-text");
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
      <div className="row">{[first, ...(fallback.label === first.label ? [] : [fallback])].map(control)}</div>
      <details>
        <summary>{r.otherWays}</summary>
        <div className="stack">
          <div className="stack tight hint">
            {details.map((detail) => (
              <p key={detail}>{detail}</p>
            ))}
            {readings.map(({ label, share, examples }) => (
              <Titles key={label} heading={`${label} (${percent(share)})`} papers={examples} />
            ))}
          </div>
          <strong>{question.text}</strong>
          <div className="row">{question.answers.map(control)}</div>
        </div>
      </details>
      <ErrorNote error={direct.error} />
      {previewing && <EditPreview refining={refining} input={previewing} onClose={() => setPreviewing(undefined)} />}
    </Card>
  );
}
