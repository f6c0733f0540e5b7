import { use } from "react";
import type { InputOf } from "../../../src/operations/catalogue.ts";
import { BoxContext } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { useSourceName } from "../../api/source-names.ts";
import { useStored } from "../../api/stored.ts";
import { m } from "../../messages/ask.ts";
import { t } from "../../messages/common.ts";
import { listOf } from "../../messages/language.ts";
import { lists } from "../../messages/lists.ts";
import { Button } from "../../ui/button.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Checkbox, Form, Select, TextArea } from "../../ui/field.tsx";
import { SourcePicker } from "../../ui/source-picker.tsx";

interface Draft {
  question?: string;
  sources?: string[];
  lookIn?: string;
  clarify?: boolean;
}

export function QuestionForm({ busy, onAsk }: { busy: boolean; onAsk(request: InputOf<"ask">): void }) {
  const box = use(BoxContext);
  const nameOf = useSourceName();
  const offered = useOperation("listSources", {}).data;
  const [draft, setDraft] = useStored<Draft>(`project:${box?.project ?? ""}:ask`, {});
  const change = (changes: Draft) => setDraft({ ...draft, ...changes });
  const { question = box?.researchQuestion ?? "", lookIn = "papers", clarify = true } = draft;
  const planned = box && Object.keys(box.databasesSearched.sources);
  const sources = (draft.sources ?? planned ?? offered?.defaults ?? []).filter((id) =>
    offered?.sources.some((each) => each.id === id),
  );
  const papers = box?.papersFound.unique ?? 0;
  const overPapers = papers > 0 && lookIn === "papers";
  const ready = question.trim() !== "" && (overPapers || sources.length > 0);
  function submit() {
    if (ready && !busy) onAsk({ question, clarify, sources: overPapers ? undefined : sources });
  }
  return (
    <Form className="card card-body stack" onSubmit={submit}>
      <TextArea
        label={lists.question}
        hideLabel
        className="lead"
        rows={2}
        maxLength={2000}
        placeholder={m.placeholder}
        value={question}
        onChange={(text) => change({ question: text })}
        onKeyDown={(event) => {
          // In a Chinese input method, Enter only confirms the characters.
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          submit();
        }}
      />
      {!overPapers && offered && (
        <Disclosure summary={sources.length > 0 ? m.willSearch(listOf(sources.map(nameOf))) : m.chooseSources}>
          <SourcePicker value={sources} onChange={(chosen) => change({ sources: chosen })} />
        </Disclosure>
      )}
      <div className="row between">
        <div className="row inline-fields">
          {papers > 0 && (
            <Select
              label={m.lookIn}
              options={{ papers: m.projectPapers(papers), sources: m.chosenSources }}
              value={lookIn}
              onChange={(next) => change({ lookIn: next })}
            />
          )}
          <Checkbox checked={clarify} onChange={(checked) => change({ clarify: checked })}>
            {m.mayClarify}
          </Checkbox>
        </div>
        <Button type="submit" kind="primary" icon="arrow" busy={busy} disabled={!ready}>
          {t.ask}
        </Button>
      </div>
    </Form>
  );
}
