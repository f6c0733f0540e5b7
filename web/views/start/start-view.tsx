import "./start.css";
import { useNavigate } from "@tanstack/react-router";
import { useEffect } from "react";
import { call } from "../../api/client.ts";
import { useJob } from "../../api/jobs.ts";
import { useOperation } from "../../api/queries.ts";
import { forgetStored, store, useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { s } from "../../messages/start.ts";
import { Button } from "../../ui/button.tsx";
import { Card, Page } from "../../ui/card.tsx";
import { ClarificationDialog, type ClarifyingAnswer } from "../../ui/clarification-dialog.tsx";
import { Form, TextArea, TextField } from "../../ui/field.tsx";
import { idsOf } from "../../ui/lines.ts";
import { SourcePicker } from "../../ui/source-picker.tsx";
import { JobProgress } from "../../ui/states.tsx";
import { ProjectList } from "./project-list.tsx";

interface Start {
  question: string;
  strategy: string;
  known: string;
  name: string;
  sources?: string[];
}
const BLANK: Start = { question: "", strategy: "", known: "", name: "" };

/** The first few of the longer words. */
const nameFrom = (question: string): string =>
  (question.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? ["project"]).slice(0, 3).join("-").slice(0, 40);

function NewProject() {
  const navigate = useNavigate();
  const [start, setStart] = useStored("start", BLANK);
  const job = useJob("newProject");
  const defaults = useOperation("listSources", {}).data?.defaults;
  const sources = start.sources ?? defaults ?? [];
  const field = (name: Exclude<keyof Start, "sources">) => ({
    value: start[name],
    onChange: (text: string) => setStart({ ...start, [name]: text }),
  });

  function create(answer: ClarifyingAnswer = {}) {
    const project = start.name.trim().replace(/\s+/g, "-") || nameFrom(start.question);
    void job.start({
      project,
      question: start.question,
      sources,
      strategy: start.strategy.trim() || undefined,
      ...answer,
    });
  }

  // An effect, because the job may end after a reload.
  const created = job.result?.box?.project;
  useEffect(() => {
    if (!created) return;
    job.reset();
    forgetStored(`project:${created}:`);
    const ids = idsOf(start.known);
    const added = ids.length > 0 ? call("addKnown", { project: created, ids }) : Promise.resolve();
    void added
      // They then wait in the project's own field, where adding them again shows what is wrong.
      .catch(() => store(`project:${created}:known`, start.known))
      .then(() => navigate({ to: "/projects/$project", params: { project: created } }))
      .then(() => setStart(undefined));
  });

  return (
    <Card title={s.newProject}>
      <Form onSubmit={create}>
        <TextArea
          label={s.question}
          placeholder={s.questionExample}
          className="lead"
          required
          rows={2}
          maxLength={2000}
          {...field("question")}
        />
        <div className="columns">
          <TextArea
            label={s.strategy}
            hint={s.strategyHelp}
            className="mono"
            rows={4}
            spellCheck={false}
            {...field("strategy")}
          />
          <TextArea
            label={s.known}
            hint={s.knownHelp}
            className="mono"
            rows={4}
            spellCheck={false}
            {...field("known")}
          />
        </div>
        <fieldset>
          <legend>
            <strong>{t.sources}</strong>
          </legend>
          <SourcePicker withPlatforms value={sources} onChange={(chosen) => setStart({ ...start, sources: chosen })} />
        </fieldset>
        <div className="columns">
          <TextField
            label={s.name}
            hint={s.nameHelp}
            placeholder={nameFrom(start.question)}
            maxLength={64}
            {...field("name")}
          />
        </div>
        <JobProgress job={job} />
        <div className="row">
          <Button type="submit" kind="primary" icon="arrow" busy={job.running} disabled={sources.length === 0}>
            {s.create}
          </Button>
          <p className="hint grow">{sources.length === 0 ? s.chooseSource : s.sentTo}</p>
        </div>
      </Form>
      {job.result?.clarification && (
        <ClarificationDialog clarification={job.result.clarification} onAnswer={create} onClose={job.reset} />
      )}
    </Card>
  );
}

export const StartView = () => (
  <Page title={s.title}>
    <div className="start">
      <NewProject />
      <ProjectList />
    </div>
  </Page>
);
