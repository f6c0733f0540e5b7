import { useState } from "react";
import type { Clarification } from "../../src/operations/shapes.ts";
import type { Parameters } from "../../src/research/request.ts";
import { t } from "../messages/common.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Form, TextField } from "./field.tsx";

/** To be spread into the request when it is sent again. */
export type ClarifyingAnswer = Parameters & { answer?: string };

export function ClarificationDialog({
  clarification,
  onAnswer,
  onClose,
}: {
  clarification: Clarification;
  onAnswer(answer: ClarifyingAnswer): void;
  onClose(): void;
}) {
  const [answer, setAnswer] = useState("");
  return (
    <Dialog title={t.clarifyTitle} onClose={onClose}>
      <p className="lead">{clarification.question}</p>
      <div className="stack tight">
        {clarification.options.map(({ label, parameters, examples }) => (
          <button key={label} type="button" className="option" onClick={() => onAnswer(parameters)}>
            <strong>{label}</strong>
            {[...new Set(examples)].map((title) => (
              <cite key={title}>{title}</cite>
            ))}
          </button>
        ))}
        <p className="hint">{clarification.basis === "model" ? t.clarifyByModel : t.clarifyBySample}</p>
      </div>
      <Form onSubmit={() => onAnswer({ answer })}>
        <TextField label={t.ownWords} value={answer} onChange={setAnswer} maxLength={500} />
        <div className="row end">
          <Button onClick={() => onAnswer({ answer: "skip" })}>{t.skip}</Button>
          <Button type="submit" kind="primary" disabled={!answer.trim()}>
            {t.continue}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
