import { useMutation } from "@tanstack/react-query";
import { upload } from "../../api/files.ts";
import { useJob } from "../../api/jobs.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { g } from "../../messages/grounding.ts";
import { r } from "../../messages/refine.ts";
import { Button, CopyButton } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Checkbox, FileDrop, TextArea, TextField } from "../../ui/field.tsx";
import { FileProblems } from "../../ui/file-problems.tsx";
import { ReceiptSummary } from "../../ui/receipt.tsx";
import { ErrorNote, JobProgress } from "../../ui/states.tsx";
import { Note, StatusMark, Warnings } from "../../ui/status.tsx";
import { type PlannedSearch, QueryAndLosses } from "./source-card.tsx";

interface Details {
  hits: string;
  searchedOn: string;
  /** Left out while the researcher says that the plan's query was run unchanged. */
  ownQuery?: string;
}

function ImportForm({ source, query }: { source: string; query: string }) {
  const { project, planVersion } = useBox();
  const job = useJob("import", `${project} ${source}`);
  const [details, setDetails] = useStored<Details>(`project:${project}:import:${source}:${planVersion}`, {
    hits: "",
    searchedOn: "",
  });
  const withdraw = useAction("withdrawSearch");
  const receipts = useOperation("listReceipts", { project, purposes: ["import"], limit: 1000 }).data?.items;
  const receipt = receipts?.find(({ database, imported }) => database === source && imported?.withdrawn === undefined);
  const send = useMutation({
    async mutationFn(files: File[]) {
      const hits = details.hits === "" ? undefined : Number(details.hits);
      await job.start({
        project,
        source,
        hits,
        searchedOn: details.searchedOn || undefined,
        query: (details.ownQuery ?? query).trim() || undefined,
        files: await Promise.all(files.map(upload)),
      });
    },
  });

  return (
    <>
      <div className="columns narrow">
        <TextField
          label={r.hitsShown}
          type="number"
          min={0}
          value={details.hits}
          onChange={(hits) => setDetails({ ...details, hits })}
        />
        <TextField
          label={r.searchedOn}
          type="date"
          value={details.searchedOn}
          onChange={(searchedOn) => setDetails({ ...details, searchedOn })}
        />
      </div>
      <Checkbox
        checked={details.ownQuery !== undefined}
        onChange={(changed) => setDetails({ ...details, ownQuery: changed ? query : undefined })}
      >
        {r.changedQuery}
      </Checkbox>
      {details.ownQuery !== undefined && (
        <TextArea
          className="mono"
          label={r.queryAsRun}
          value={details.ownQuery}
          onChange={(ownQuery) => setDetails({ ...details, ownQuery })}
        />
      )}
      {details.hits === "0" ? (
        <Button onClick={() => send.mutate([])}>{r.recordNone}</Button>
      ) : (
        !job.running && <FileDrop onFiles={send.mutate} />
      )}
      <JobProgress job={job} />
      <ErrorNote error={send.error ?? withdraw.error} />
      {job.result?.changed === false && <Note>{r.importedBefore}</Note>}
      {job.result && <FileProblems {...job.result} />}
      {receipt && (
        <>
          <ReceiptSummary receipt={receipt} />
          <Warnings warnings={receipt.warnings} />
          <div>
            <Button small busy={withdraw.isPending} onClick={() => withdraw.mutate({ project, receipt: receipt.id })}>
              {r.withdrawImport}
            </Button>
          </div>
        </>
      )}
    </>
  );
}

/** A source that Lumen cannot search: the user takes the query there, and brings the export back. */
export function PlatformCard({ search }: { search: PlannedSearch }) {
  const { database, databaseName, query } = search;
  const progress = useBox().databasesSearched.sources[database] ?? "not-searched";
  const isTool = database.startsWith("tool:");
  return (
    <Card title={databaseName} id={`source-${database}`} actions={<StatusMark status={progress} />}>
      <QueryAndLosses search={search} />
      <div>{query && <CopyButton text={query}>{r.copyQuery}</CopyButton>}</div>
      <p className="hint">{isTool ? g.agentSearches : r.platformSteps}</p>
      {!isTool && <ImportForm source={database} query={query ?? ""} />}
    </Card>
  );
}
