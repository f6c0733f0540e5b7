import { Link, useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { useAction, useOperation } from "../../api/queries.ts";
import { forgetStored } from "../../api/stored.ts";
import { stageNames, t } from "../../messages/common.ts";
import { dateTime } from "../../messages/language.ts";
import { s } from "../../messages/start.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Empty, ErrorNote, Loaded } from "../../ui/states.tsx";

function DeleteDialog({ project, onClose }: { project: string; onClose(): void }) {
  const removal = useAction("deleteProject");
  function onSuccess() {
    forgetStored(`project:${project}:`);
    onClose();
  }
  return (
    <Dialog title={s.delete(project)} onClose={onClose}>
      <p>{s.deleteHelp}</p>
      <ErrorNote error={removal.error} />
      <div className="row end">
        <Button onClick={onClose}>{t.cancel}</Button>
        <Button kind="danger" busy={removal.isPending} onClick={() => removal.mutate({ project }, { onSuccess })}>
          {s.deleteForGood}
        </Button>
      </div>
    </Dialog>
  );
}

function NoProjects() {
  const navigate = useNavigate();
  const sample = useAction("createSample");
  const open = () =>
    sample.mutateAsync({}).then(
      ({ project }) => navigate({ to: "/projects/$project", params: { project } }),
      () => {},
    );
  return (
    <Empty title={s.noProjects}>
      <Button busy={sample.isPending} onClick={open}>
        {s.trySample}
      </Button>
      <ErrorNote error={sample.error} />
    </Empty>
  );
}

export function ProjectList() {
  const [deleting, setDeleting] = useState<string>();
  return (
    <Card title={t.projects} flush>
      <Loaded query={useOperation("listProjects", { limit: 1000 })}>
        {({ items, total }) =>
          total === 0 ? (
            <NoProjects />
          ) : (
            <ul className="plain divided">
              {items
                .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt))
                .map(({ id, question, stage, papers, updatedAt }) => (
                  <li key={id} className="row">
                    <div className="stack tight grow">
                      <Link to="/projects/$project" params={{ project: id }}>
                        <strong>{id}</strong>
                      </Link>
                      <p>{question}</p>
                      <p className="hint">{[stageNames[stage], s.papers(papers), dateTime(updatedAt)].join(" · ")}</p>
                    </div>
                    <Button kind="quiet" small icon="trash" label={s.delete(id)} onClick={() => setDeleting(id)} />
                  </li>
                ))}
              {total > items.length && <li className="hint">{t.andMore(total - items.length)}</li>}
            </ul>
          )
        }
      </Loaded>
      {deleting && <DeleteDialog project={deleting} onClose={() => setDeleting(undefined)} />}
    </Card>
  );
}
