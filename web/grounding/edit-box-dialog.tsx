import { useMutation } from "@tanstack/react-query";
import { inEnglish } from "../../src/base/phrase.ts";
import type { Box } from "../../src/operations/shapes.ts";
import type { Stage } from "../../src/review/grounding/stage.ts";
import { call, post } from "../api/client.ts";
import { useBox } from "../api/live-box.ts";
import { parseReply } from "../api/parse-reply.ts";
import { useStored } from "../api/stored.ts";
import { stageNames, t } from "../messages/common.ts";
import { g } from "../messages/grounding.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Form, Select, TextArea, TextField } from "../ui/field.tsx";
import { linesOf } from "../ui/lines.ts";
import { ErrorNote } from "../ui/states.tsx";
import { Note } from "../ui/status.tsx";
import { Code } from "../ui/text.tsx";

const fieldsOf = (box: Box) => ({
  question: box.researchQuestion,
  stage: String(box.stage),
  // Long entries wrap, so an empty line shows where each ends.
  assumptions: box.searchAssumptions.join("\n\n"),
  openQuestions: box.openQuestions.join("\n\n"),
  due: box.nextAction.due ?? "",
});
type Field = keyof ReturnType<typeof fieldsOf>;
const isStage = (name = ""): name is Stage => name in stageNames;

/** Lumen's own entries are shown translated. Those left as they were go back as Lumen wrote them, for the report. */
async function untranslated(project: string, text: string): Promise<string[]> {
  const reply = await (await post("status", { project })).text();
  const entriesOf = ({ searchAssumptions, openQuestions }: Box) => [...searchAssumptions, ...openQuestions];
  const [shown, written] = [entriesOf(parseReply(reply)), entriesOf(inEnglish(JSON.parse(reply)))];
  return linesOf(text).map((line) => written[shown.indexOf(line)] ?? line);
}

export function EditBoxDialog({ onClose }: { onClose(): void }) {
  const box = useBox();
  const saved = fieldsOf(box);
  // Only the fields that were touched are sent, each remembered with what it replaced.
  const [edits, setEdits] = useStored<{ [Name in Field]?: { text: string; base: string } }>(
    `project:${box.project}:box`,
    {},
  );
  const save = useMutation({
    async mutationFn() {
      const { question, stage, assumptions, openQuestions, due } = edits;
      await call("editBox", {
        project: box.project,
        question: question?.text,
        stage: isStage(stage?.text) ? stage.text : undefined,
        assumptions: assumptions && (await untranslated(box.project, assumptions.text)),
        openQuestions: openQuestions && (await untranslated(box.project, openQuestions.text)),
        due: due && (due.text || null),
      });
    },
    onSuccess: finish,
  });
  const field = (name: Field) => ({
    label: g[name],
    value: edits[name]?.text ?? saved[name],
    onChange: (text: string) => setEdits({ ...edits, [name]: { text, base: edits[name]?.base ?? saved[name] } }),
  });
  const overtaken = Object.entries(saved).filter(([name, now]) =>
    Object.entries(edits).some(([edited, { base, text }]) => edited === name && now !== base && now !== text),
  );

  function finish() {
    setEdits(undefined);
    onClose();
  }

  return (
    <Dialog wide title={g.editBox} onClose={onClose}>
      <Form onSubmit={save.mutate}>
        <TextArea {...field("question")} required rows={2} maxLength={2000} />
        <div className="columns narrow">
          <Select {...field("stage")} options={stageNames} />
          <TextField {...field("due")} type="date" />
        </div>
        <TextArea {...field("assumptions")} hint={g.onePerLine} rows={5} />
        <TextArea {...field("openQuestions")} hint={g.onePerLine} rows={3} />
        {overtaken.length > 0 && !save.isPending && (
          <Note tone="warn">
            {g.changedMeanwhile}
            <Code>{overtaken.map(([, now]) => now).join("\n\n")}</Code>
          </Note>
        )}
        <ErrorNote error={save.error} />
        <div className="row end">
          <Button kind="quiet" onClick={finish}>
            {g.discard}
          </Button>
          <Button type="submit" kind="primary" busy={save.isPending} disabled={Object.keys(edits).length === 0}>
            {t.save}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
