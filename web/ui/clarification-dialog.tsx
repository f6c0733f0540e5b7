import { useEffect, useEffectEvent } from "react";
import type { Clarification } from "../../src/operations/shapes.ts";
import type { Parameters } from "../../src/research/request.ts";
import { hasCode } from "../api/client.ts";
import type { JobState } from "../api/jobs.ts";
import { useStored } from "../api/stored.ts";
import { t } from "../messages/common.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Form, TextField } from "./field.tsx";
import { ErrorNote } from "./states.tsx";

/** To be spread into the request when it is sent again. */
export type ClarifyingAnswer = Parameters & { answer?: string };

interface ClarifyingProps {
  /** Where the question and a half-typed answer are kept, until the job gets past them. */
  storedAs: string;
  job: JobState<{ clarification?: Clarification | null | undefined }> & { reset(): void };
  onAnswer(answer: ClarifyingAnswer): void;
}

/** Opens when the job ends by asking what was meant. */
export function ClarificationDialog({ storedAs, job, onAnswer }: ClarifyingProps) {
  const [asking, setAsking] = useStored<{ clarification: Clarification; answer: string } | null>(storedAs, null);
  const ended = useEffectEvent((clarification?: Clarification | null) => {
    setAsking(clarification ? { clarification, answer: "" } : undefined);
    if (clarification) job.reset();
  });
  useEffect(() => {
    if (job.result || hasCode(job.error, "cancelled")) ended(job.result?.clarification);
  }, [job.result, job.error]);
  if (!asking || job.running) return null;

  const { clarification, answer } = asking;
  return (
    <Dialog title={clarification.question} onClose={() => setAsking(undefined)}>
      <div className="stack tight">
        {clarification.options.map(({ label, parameters, examples }, index) => (
          <button
            key={label}
            type="button"
            className="option"
            data-first-focus={index === 0 || undefined}
            onClick={() => onAnswer(parameters)}
          >
            <strong>{label}</strong>
            {[...new Set(examples)].map((title) => (
              <cite key={title}>{title}</cite>
            ))}
          </button>
        ))}
        {clarification.type !== "time" && (
          <p className="hint">{clarification.basis === "model" ? t.clarifyByModel : t.clarifyBySample}</p>
        )}
      </div>
      <Form onSubmit={() => onAnswer({ answer })}>
        <TextField
          label={t.ownWords}
          value={answer}
          onChange={(typed) => setAsking({ clarification, answer: typed })}
          maxLength={500}
        />
        <ErrorNote error={job.error} />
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
