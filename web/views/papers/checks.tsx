import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { useJob } from "../../api/jobs.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { m } from "../../messages/papers.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Form, TextField } from "../../ui/field.tsx";
import { ErrorNote, JobProgress, Loaded } from "../../ui/states.tsx";
import { Badge, Note } from "../../ui/status.tsx";
import { Code } from "../../ui/text.tsx";
import { PaperLinks } from "./paper-links.tsx";

function RetractionOutcome({ complete, failure, works, checked, retracted }: OutputOf<"checkRetractions">) {
  const clean = complete && checked > 0 ? "good" : "warn";
  return (
    <Note role="status" tone={retracted.length > 0 ? "bad" : clean}>
      {!complete && <strong>{`${m.checkStopped} ${failure?.message ?? ""}`}</strong>}
      <p>
        {checked > 0 && m.retractionsFound(retracted.length, checked)}{" "}
        {checked < works && m.notChecked(works - checked)}
      </p>
      {retracted.length > 0 && <PaperLinks papers={retracted.map(({ work, title }) => ({ key: work, title }))} />}
    </Note>
  );
}

export function Retractions() {
  const { project } = useBox();
  const check = useJob("checkRetractions", project);
  return (
    <Card title={m.retractions}>
      <div className="row between">
        <p>{m.retractionsHelp}</p>
        <Button busy={check.running} onClick={() => check.start({ project })}>
          {m.checkRetractions}
        </Button>
      </div>
      <JobProgress job={check} />
      {check.result && <RetractionOutcome {...check.result} />}
    </Card>
  );
}

function WidenedSearch({ effect }: { effect: OutputOf<"previewExact">["searches"][number] }) {
  const { search, source, sourceName, clause, retrieved, failing, undecided, examples, applied } = effect;
  const { project } = useBox();
  const [reason, setReason] = useStored(`project:${project}:exact:${search}`, "");
  const change = useAction(applied ? "restoreWidened" : "applyExact");
  function submit() {
    change.mutate({ project, sources: [source], reason }, { onSuccess: () => setReason(undefined) });
  }
  return (
    <Form onSubmit={submit}>
      <h3>
        {sourceName} {applied && <Badge tone="info">{m.applied}</Badge>}
      </h3>
      <Code>{clause}</Code>
      <p>{m.exactEffect(failing, retrieved, undecided)}</p>
      {examples.length > 0 && (
        <Disclosure summary={m.examples}>
          <ul>
            {examples.map(({ key, title }) => (
              <li key={key}>{title ?? t.untitled}</li>
            ))}
          </ul>
        </Disclosure>
      )}
      {(applied || failing > 0) && (
        <div className="row inline-fields">
          <TextField label={t.reason} value={reason} onChange={setReason} maxLength={2000} size={40} />
          <Button type="submit" busy={change.isPending}>
            {applied ? m.restore : m.applyExact}
          </Button>
        </div>
      )}
      <ErrorNote error={change.error} />
    </Form>
  );
}

export function ExactClauses() {
  return (
    <Card title={m.exact}>
      <p>{m.exactHelp}</p>
      <Loaded query={useOperation("previewExact", { project: useBox().project })}>
        {({ searches }) =>
          searches.length === 0 ? (
            <Note>{m.noExact}</Note>
          ) : (
            searches.map((effect) => <WidenedSearch key={effect.search} effect={effect} />)
          )
        }
      </Loaded>
    </Card>
  );
}
