import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { request } from "../../api/client.ts";
import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { useRetrieval } from "../../api/retrieval.ts";
import { useSourceName } from "../../api/source-names.ts";
import { t } from "../../messages/common.ts";
import { listOf, outOf } from "../../messages/language.ts";
import { m } from "../../messages/papers.ts";
import { useAddress } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { ReceiptSummary } from "../../ui/receipt.tsx";
import { ErrorNote, JobProgress } from "../../ui/states.tsx";
import { Note, StatusMark } from "../../ui/status.tsx";

const RETRIEVALS = ["run", "runCitations", "update"];

/** Finds the job on the server, since another tab or an agent may have started it. */
async function cancelRetrieval(project: string): Promise<void> {
  const { jobs }: { jobs: { id: string; operation: string; project: string | null }[] } = await (
    await request("/api/jobs", {})
  ).json();
  const job = jobs.find((each) => each.project === project && RETRIEVALS.includes(each.operation));
  if (!job) throw new Error(m.runsElsewhere);
  await request(`/api/jobs/${job.id}`, { method: "DELETE" });
}

function Received() {
  const nameOf = useSourceName();
  return (
    <div className="received">
      {useBox()
        .unfinished.filter(({ received }) => received > 0)
        .map(({ database, received, total }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a citation search asks one source twice
          <div key={index}>
            <span>{nameOf(database)}</span>
            <progress aria-label={nameOf(database)} value={total ? received : 0} max={total || 1} />
            <span className="number">{outOf(received, total)}</span>
          </div>
        ))}
    </div>
  );
}

/** Why the papers on show may not be all that the plan finds. */
function Shortfalls() {
  const nameOf = useSourceName();
  const { project, databasesSearched } = useBox();
  const sources = Object.entries(databasesSearched.sources);
  const short = sources.filter(([, progress]) => progress === "failed" || progress === "partial");
  const purposes = ["search", "short-run", "update", "import", "reported"] as const;
  const receipts = useOperation("listReceipts", { project, purposes: [...purposes] }, { enabled: short.length > 0 })
    .data?.items;
  const named = (wanted: string) =>
    sources.flatMap(([source, progress]) => (progress === wanted ? nameOf(source) : []));
  const outdated = named("out-of-date");
  return (
    <>
      {short.length > 0 && (
        <Note tone="warn">
          <p>{m.incomplete}</p>
          {short.map(([source, progress]) => (
            <p key={source}>
              <strong>{nameOf(source)}</strong> <StatusMark status={progress} />{" "}
              {receipts?.find(({ database }) => database === source)?.warnings.join(" ")}
            </p>
          ))}
        </Note>
      )}
      {named("short-run").length > 0 && <Note tone="info">{m.shortRun}</Note>}
      {outdated.length > 0 && <Note tone="warn">{m.outOfDate(listOf(outdated))}</Note>}
    </>
  );
}

/** The project's retrieval, whoever started it: running, stopped, or approved and not begun. */
export function RunProgress() {
  const { project, running, unfinished, approval } = useBox();
  const { run, update, citations, own, skipTest, start: begin } = useRetrieval();
  const [{ tab }] = useAddress();
  const cancel = useMutation({ mutationFn: () => cancelRetrieval(project) });

  if (own) return <JobProgress job={own} />;
  if (running) {
    const stop = (
      <Button small busy={cancel.isPending} onClick={() => cancel.mutate()}>
        {t.cancel}
      </Button>
    );
    return (
      <Card title={m.searching} actions={stop}>
        <Received />
        <ErrorNote error={cancel.error} />
      </Card>
    );
  }

  const start = (label: string) => (
    <Button small kind="primary" icon="play" onClick={begin}>
      {label}
    </Button>
  );
  return (
    <>
      {unfinished.length > 0 ? (
        <Card title={m.stopped} actions={start(m.resume)}>
          <Shortfalls />
          <Received />
          <p className="hint">{m.stoppedHelp}</p>
        </Card>
      ) : (
        approval && !approval.standing && <Card title={m.approved} actions={start(skipTest ? m.runUntested : m.run)} />
      )}
      {/* Under "Search further" an update has its own card. */}
      <ErrorNote error={run.error ?? citations.error ?? (tab !== "further" && update.error)} />
      {update.result && tab !== "further" && (
        <Note tone="info">
          <Link to="." search={{ tab: "further" }}>
            {m.seeUpdate}
          </Link>
        </Note>
      )}
      {citations.result && (
        <Card
          title={m.citations}
          actions={<Button small kind="quiet" icon="cross" label={t.close} onClick={citations.reset} />}
        >
          <div className="columns">
            {citations.result.receipts.map((receipt) => (
              <ReceiptSummary key={receipt.id} receipt={receipt} />
            ))}
          </div>
        </Card>
      )}
      {unfinished.length === 0 && <Shortfalls />}
    </>
  );
}
