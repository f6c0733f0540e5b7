import { useMutation } from "@tanstack/react-query";
import { upload } from "../../api/files.ts";
import { useJob } from "../../api/jobs.ts";
import { useBox } from "../../api/live-box.ts";
import { useStored } from "../../api/stored.ts";
import { m } from "../../messages/papers.ts";
import { Card } from "../../ui/card.tsx";
import { FileDrop, TextArea, TextField } from "../../ui/field.tsx";
import { FileProblems } from "../../ui/file-problems.tsx";
import { ReceiptSummary } from "../../ui/receipt.tsx";
import { ErrorNote, JobProgress } from "../../ui/states.tsx";

const BLANK = { source: "", searchedOn: "", query: "", hits: "" };

/** For a source that the plan does not name, such as a register or a hand search. */
export function ImportSearch() {
  const { project } = useBox();
  const [draft, setDraft] = useStored(`project:${project}:import`, BLANK);
  const field = (name: keyof typeof BLANK) => ({
    value: draft[name],
    onChange: (value: string) => setDraft({ ...draft, [name]: value }),
  });
  const job = useJob("import", `${project}:other`);
  const send = useMutation({
    async mutationFn(chosen: File[]) {
      const { source, searchedOn, query, hits } = draft;
      const files = await Promise.all(chosen.map(upload));
      await job.start({
        project,
        source,
        files,
        searchedOn: searchedOn || undefined,
        query: query || undefined,
        hits: hits ? Number(hits) : undefined,
      });
    },
  });
  return (
    <Card title={m.import}>
      <p>{m.importHelp}</p>
      <TextField label={m.importSource} maxLength={64} {...field("source")} />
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
          <FileProblems {...job.result} />
        </>
      )}
    </Card>
  );
}
