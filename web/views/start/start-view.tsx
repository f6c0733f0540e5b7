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
import { hyphenated, idsOf } from "../../ui/lines.ts";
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

/** The first few of the longer words, numbered if a project has that name. */
function nameFrom(question: string, taken: readonly string[]): string {
  const name = (question.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? ["project"]).slice(0, 3).join("-").slice(0, 40);
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}-${number}`;
  return free;
}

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

  const question = start.question.trim() || start.strategy.trim().replace(/\s+/g, " ").slice(0, 300);
  const projects = useOperation("listProjects", { limit: 1000 }).data?.items ?? [];
  const suggestedName = nameFrom(
    question,
    projects.map(({ id }) => id),
  );

  function create(answer: ClarifyingAnswer = {}) {
    void job.start({
      project: hyphenated(start.name) || suggestedName,
      question,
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
          required={!start.strategy.trim()}
          hint={!start.question.trim() && start.strategy.trim() ? s.strategyAsQuestion : undefined}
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
          <TextField label={s.name} hint={s.nameHelp} placeholder={suggestedName} maxLength={64} {...field("name")} />
        </div>
        <div className="stack create">
          <JobProgress job={job} />
          <div className="row">
            <Button type="submit" kind="primary" icon="arrow" busy={job.running} disabled={sources.length === 0}>
              {s.create}
            </Button>
            <p className="hint grow">{sources.length === 0 ? s.chooseSource : s.sentTo}</p>
          </div>
        </div>
      </Form>
      <ClarificationDialog storedAs="start-clarification" job={job} onAnswer={create} />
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
