import type { Item, Report } from "../../../src/operations/shapes.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { DENIALS, m } from "../../messages/audit.ts";
import { t } from "../../messages/common.ts";
import { Button } from "../../ui/button.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Form, TextArea } from "../../ui/field.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import { Badge, Note } from "../../ui/status.tsx";

function ChecklistItem({ number, name, logged, question, answer, needsAnswer }: Item) {
  const { project } = useBox();
  const [draft, setDraft] = useStored(`project:${project}:report-item:${number}`, answer ?? "");
  const save = useAction("answerReportItem");
  const changed = draft.trim() !== (answer ?? "");
  const submit = () =>
    save.mutate({ project, item: number, answer: draft.trim() || null }, { onSuccess: () => setDraft(undefined) });
  const denial = !logged && !answer && !draft ? DENIALS[number] : undefined;
  const form = (
    <Form className="stack tight" onSubmit={submit}>
      <TextArea
        rows={1}
        maxLength={10_000}
        label={question}
        readOnly={save.isPending}
        value={draft}
        onChange={setDraft}
      />
      <ErrorNote error={save.error} />
      {denial && (
        <div>
          <Button small busy={save.isPending} onClick={() => save.mutate({ project, item: number, answer: denial })}>
            {m.answerWith}
            <span lang="en">“{denial}”</span>
          </Button>
        </div>
      )}
      {changed && (
        <div className="row end">
          <span className="hint">{m.unsaved}</span>
          <Button small type="submit" kind="primary" busy={save.isPending}>
            {t.save}
          </Button>
        </div>
      )}
    </Form>
  );
  return (
    <li className="checklist-item">
      <div className="stack tight">
        <h2>{`${number}. ${name}`}</h2>
        <div role="status">
          <Badge tone={needsAnswer ? "warn" : "good"} icon={needsAnswer ? "edit" : "check"}>
            {needsAnswer ? m.needsAnswer : answer ? m.answered : m.logged}
          </Badge>
        </div>
      </div>
      <div className="stack tight">
        {logged && (
          <p className="hint" lang="en">
            {logged}
          </p>
        )}
        {needsAnswer || answer ? (
          form
        ) : (
          <Disclosure summary={changed ? `${m.addToIt} · ${m.unsaved}` : m.addToIt}>{form}</Disclosure>
        )}
      </div>
    </li>
  );
}

export function Checklist({ items, unanswered }: Report) {
  return (
    <>
      <Note tone={unanswered.length > 0 ? "warn" : "good"}>
        {unanswered.length > 0 ? `${m.unanswered(unanswered.length)} ${m.answerHelp}` : m.allAnswered}
      </Note>
      <ol className="plain card divided">
        {items.map((item) => (
          <ChecklistItem key={item.number} {...item} />
        ))}
      </ol>
    </>
  );
}
