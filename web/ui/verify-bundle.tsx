import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { InputOf, OutputOf } from "../../src/operations/catalogue.ts";
import { call } from "../api/client.ts";
import { upload } from "../api/files.ts";
import { useAction } from "../api/queries.ts";
import { useStored } from "../api/stored.ts";
import { m } from "../messages/audit.ts";
import { count, labelled } from "../messages/language.ts";
import { lists } from "../messages/lists.ts";
import { Button } from "./button.tsx";
import { Card } from "./card.tsx";
import { FileDrop, Form, TextField } from "./field.tsx";
import { ErrorNote, Loading } from "./states.tsx";
import { Note } from "./status.tsx";

type Verified = Extract<OutputOf<"verifyBundle">, { valid: true }>;

function Intact({ bundle, file }: { bundle: Verified; file: InputOf<"openBundle">["file"] }) {
  const [project, setProject] = useState(bundle.project);
  const navigate = useNavigate();
  const open = useAction("openBundle");
  const onSuccess = () => navigate({ to: "/projects/$project", params: { project } });
  return (
    <>
      <dl className="facts">
        <dt>{lists.question}</dt>
        <dd>{bundle.question}</dd>
        <dt>{m.holds}</dt>
        <dd>{m.contents(bundle.entries, bundle.receipts, bundle.records)}</dd>
        <dt>{m.toScreen}</dt>
        <dd>{count(bundle.flow.main.remaining + bundle.flow.other.remaining)}</dd>
        <dt>{m.digest}</dt>
        <dd>
          <code>{bundle.digest}</code>
        </dd>
      </dl>
      {bundle.full && (
        <Form className="row inline-fields" onSubmit={() => open.mutate({ file, project }, { onSuccess })}>
          <TextField required label={m.newId} value={project} onChange={setProject} />
          <Button type="submit" busy={open.isPending}>
            {m.openBundle}
          </Button>
        </Form>
      )}
      <ErrorNote error={open.error} />
    </>
  );
}

export function VerifyBundle() {
  const [digest, setDigest] = useStored("bundle-digest", "");
  const { mutate, reset, data, isPending, error } = useMutation({
    async mutationFn(chosen: File) {
      const file = await upload(chosen);
      return { file, outcome: await call("verifyBundle", { file, digest: digest.trim() || undefined }) };
    },
  });
  function expect(text: string) {
    setDigest(text);
    // The verdict on show was not reached with this digest.
    reset();
  }
  return (
    <Card title={m.verify}>
      <p>{m.verifyHelp}</p>
      <TextField className="mono" label={m.expectedDigest} value={digest} onChange={expect} />
      <FileDrop label={m.dropBundle} onFiles={([file]) => file && mutate(file)} />
      {isPending && <Loading />}
      <ErrorNote error={error} />
      {data && (
        <Note role="status" tone={data.outcome.valid ? "good" : "bad"}>
          <strong>{labelled(data.file.name, data.outcome.valid ? m.valid : m.invalid)}</strong>
          {data.outcome.valid ? (
            !data.outcome.wordingChecked && <p>{m.numbersOnly}</p>
          ) : (
            <p>{labelled(data.outcome.place, data.outcome.problem)}</p>
          )}
        </Note>
      )}
      {data?.outcome.valid && <Intact bundle={data.outcome} file={data.file} />}
    </Card>
  );
}
