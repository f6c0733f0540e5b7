import { Link } from "@tanstack/react-router";
import { use, useEffect, useEffectEvent } from "react";
import type { InputOf } from "../../../src/operations/catalogue.ts";
import { call } from "../../api/client.ts";
import { useJob } from "../../api/jobs.ts";
import { BoxContext } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { m } from "../../messages/ask.ts";
import { t } from "../../messages/common.ts";
import { dateTime } from "../../messages/language.ts";
import { useAddress } from "../../shell/address.ts";
import { Card, Page } from "../../ui/card.tsx";
import { ClarificationDialog } from "../../ui/clarification-dialog.tsx";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { Paged, usePaging } from "../../ui/paged.tsx";
import { Empty, JobProgress, Loaded } from "../../ui/states.tsx";
import { BriefCard } from "./brief-card.tsx";
import { QuestionForm } from "./question-form.tsx";
import { Stages } from "./stages.tsx";
import "./ask.css";

function PastBriefs({ project }: { project: string | undefined }) {
  const [{ page }] = useAddress();
  const paging = usePaging(12);
  const query = useOperation("listBriefs", { project, ...paging });
  return (
    <Card title={m.past}>
      <Paged query={query} paging={paging} empty={<p className="hint">{m.noPast}</p>}>
        {(briefs) => (
          <ul className="plain past-briefs">
            {briefs.map(({ id, question, status, claims, createdAt }) => (
              <li key={id}>
                <Link to="." search={{ page, brief: id }}>
                  {question}
                  <span className="hint">{`${dateTime(createdAt)} · ${status === "answered" ? m.claims(claims) : m.noAnswer}`}</span>
                </Link>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Card>
  );
}

function OpenBrief({ id, project, onDeleted }: { id: string; project: string | undefined; onDeleted(): void }) {
  const query = useOperation("getBrief", { id, project }, { live: false });
  return (
    <Loaded query={query}>
      {(brief) => (
        <>
          <BriefCard brief={brief} project={project} />
          {project === undefined && (
            <div className="row end">
              <ConfirmButton
                action={m.deleteQuestion}
                title={brief.question}
                onConfirm={() => call("deleteQuestions", { question: id }).then(onDeleted)}
              >
                {m.deleteHelp}
              </ConfirmButton>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

export function AskView() {
  const project = use(BoxContext)?.project;
  const [address, go] = useAddress();
  const job = useJob("ask", project);
  // Kept until it is answered, so that a clarification can be sent on after a reload.
  const [asked, setAsked] = useStored<InputOf<"ask"> | null>(`project:${project ?? ""}:asked`, null);
  const answered = job.result?.clarification ? undefined : job.result?.id;

  const show = useEffectEvent((brief: string) => {
    if (!asked) return;
    setAsked(undefined);
    go({ brief, page: undefined });
  });
  useEffect(() => {
    if (answered) show(answered);
  }, [answered]);

  function ask(request: InputOf<"ask">) {
    void job.start(request);
    setAsked(request);
    if (address.brief) go({ brief: undefined });
  }

  // The stages say what is being done, so only a count that is still rising adds to them.
  const progress = Object.fromEntries(
    Object.entries(job.progress).filter(([, { done = 0, total }]) => done < (total ?? 0)),
  );
  const showsJob = job.running || (address.brief ? address.brief === answered : !job.result);
  return (
    <Page title={t.ask}>
      <div className="ask">
        <div className="stack">
          <QuestionForm busy={job.running} onAsk={(request) => ask({ ...request, project })} />
          {showsJob && <Stages events={job.events} finished={answered !== undefined} />}
          {showsJob && <JobProgress job={{ ...job, progress }} />}
          {address.brief ? (
            <OpenBrief id={address.brief} project={project} onDeleted={() => go({ brief: undefined })} />
          ) : (
            !job.running &&
            !job.error && (
              <Empty title={m.intro}>
                <p>{m.introHelp}</p>
              </Empty>
            )
          )}
        </div>
        <PastBriefs project={project} />
      </div>
      <ClarificationDialog
        storedAs={`project:${project ?? ""}:clarification`}
        job={job}
        onAnswer={(answer) => asked && ask({ ...asked, ...answer })}
      />
    </Page>
  );
}
