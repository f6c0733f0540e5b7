import { useMutation } from "@tanstack/react-query";
import { upload } from "../../api/files.ts";
import { useJob } from "../../api/jobs.ts";
import { useBox } from "../../api/live-box.ts";
import { useStored } from "../../api/stored.ts";
import { routeNames } from "../../messages/audit.ts";
import { m } from "../../messages/papers.ts";
import { r } from "../../messages/refine.ts";
import { Card } from "../../ui/card.tsx";
import { FileDrop, Select, TextArea, TextField } from "../../ui/field.tsx";
import { FileProblems } from "../../ui/file-problems.tsx";
import { ReceiptSummary } from "../../ui/receipt.tsx";
import { ErrorNote, JobProgress } from "../../ui/states.tsx";
import { Note, Warnings } from "../../ui/status.tsx";

const BLANK = { source: "", kind: "", searchedOn: "", query: "", hits: "", imported: false };

const isRoute = (name: string): name is keyof typeof routeNames => Object.hasOwn(routeNames, name);

/** For a source that the plan does not name, such as a register or a hand search. */
export function ImportSearch() {
  const { project } = useBox();
  const [draft, setDraft] = useStored(`project:${project}:import`, BLANK);
  const field = (name: "kind" | "searchedOn" | "query" | "hits") => ({
    value: draft[name],
    onChange: (value: string) => setDraft({ ...draft, [name]: value }),
  });
  const job = useJob("import", `${project}:other`);
  /** Further batches share a search's details, but another source must not be given them. */
  function nameSource(source: string) {
    setDraft({ ...(draft.imported ? BLANK : draft), source });
    if (!job.running) job.reset();
  }
  const send = useMutation({
    async mutationFn(chosen: File[]) {
      const { source, kind, searchedOn, query, hits } = draft;
      const files = await Promise.all(chosen.map(upload));
      const done = await job.start({
        project,
        source,
        files,
        kind: isRoute(kind) ? kind : undefined,
        searchedOn: searchedOn || undefined,
        query: query || undefined,
        hits: hits ? Number(hits) : undefined,
      });
      if (done) setDraft({ ...draft, imported: true });
    },
  });
  return (
    <Card title={m.import}>
      <p>{m.importHelp}</p>
      <TextField label={m.importSource} maxLength={64} value={draft.source} onChange={nameSource} />
      <Select label={m.countedUnder} options={{ "": m.byItsName, ...routeNames }} {...field("kind")} />
      <div className="columns short-fields">
        <TextField type="date" label={m.searchedOn} {...field("searchedOn")} />
        <TextField type="number" min={0} label={m.hitsShown} {...field("hits")} />
      </div>
      <TextArea className="mono" rows={2} label={m.query} {...field("query")} />
      {draft.source.trim() ? <FileDrop onFiles={send.mutate} /> : <p className="hint">{m.nameSourceFirst}</p>}
      <ErrorNote error={send.error} />
      <JobProgress job={job} />
      {job.result && (
        <>
          <ReceiptSummary receipt={job.result.receipt} />
          {!job.result.changed && <Note>{r.importedBefore}</Note>}
          <Warnings warnings={job.result.receipt.warnings} />
          <FileProblems {...job.result} />
        </>
      )}
    </Card>
  );
}
