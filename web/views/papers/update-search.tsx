import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { hasCode } from "../../api/client.ts";
import { download } from "../../api/files.ts";
import { useJob } from "../../api/jobs.ts";
import { useBox } from "../../api/live-box.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { count } from "../../messages/language.ts";
import { lists } from "../../messages/lists.ts";
import { m } from "../../messages/papers.ts";
import { useDialog } from "../../shell/address.ts";
import { Button, CopyButton } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Downloads } from "../../ui/downloads.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import { Badge, Note, StatusMark } from "../../ui/status.tsx";
import { Table } from "../../ui/table.tsx";
import { Code } from "../../ui/text.tsx";
import { PaperLinks } from "./paper-links.tsx";
import { UpdateApproval } from "./update-approval.tsx";

function Outcome({ update }: { update: OutputOf<"update"> }) {
  const { project } = useBox();
  const changes = [
    [m.newPapers, update.new],
    [m.gonePapers, update.gone],
    [m.newlyRetracted, update.retracted],
  ] as const;
  return (
    <>
      <Note role="status" tone={update.complete ? "good" : "warn"}>
        <strong>{changes.map(([name, papers]) => `${name} ${count(papers.count)}`).join(" · ")}</strong>
        {!update.complete && <p>{m.updateIncomplete}</p>}
      </Note>
      <Table columns={[lists.source, { number: lists.records }, { number: m.newPapers }, { number: m.gonePapers }]}>
        {update.sources.map(({ source, name, status, queryChanged, retrieved, added, gone }) => (
          <tr key={source}>
            <th scope="row">
              {name} <StatusMark status={status} /> {queryChanged && <Badge tone="warn">{m.queryChanged}</Badge>}
            </th>
            <td className="number">{count(status === "failed" ? null : retrieved)}</td>
            <td className="number">{count(added?.total)}</td>
            <td className="number">{count(gone?.total)}</td>
          </tr>
        ))}
      </Table>
      {changes.map(
        ([name, { count: all, papers }]) =>
          all > 0 && (
            <Disclosure key={name} summary={`${name} (${count(all)})`}>
              <PaperLinks papers={papers} />
              {all > papers.length && <p className="hint">{t.andMore(all - papers.length)}</p>}
            </Disclosure>
          ),
      )}
      {update.searchAgain.map(({ source, name, query }) => (
        <div key={`${source} ${query}`} className="stack tight">
          <div className="row between">
            <strong>{m.searchAgain(name)}</strong>
            {query && <CopyButton text={query} />}
          </div>
          {query && <Code>{query}</Code>}
        </div>
      ))}
      {update.new.count > 0 && (
        <Downloads
          formats={{ ris: m.exportNew }}
          save={(format) => download("export", { project, format, since: "update" })}
        />
      )}
    </>
  );
}

export function UpdateSearch() {
  const { project, approval, running, papersFound } = useBox();
  const [checkRetractions, setCheckRetractions] = useStored(`project:${project}:update-retractions`, false);
  const update = useJob("update", project);
  const approving = useDialog("update");
  const skipTest = hasCode(update.error, "test-required");
  const start = () => update.start({ project, checkRetractions, skipTest });
  if (papersFound.identified === 0) return null;
  return (
    <Card title={m.update}>
      <p>{m.updateHelp}</p>
      <div className="row between">
        <Checkbox checked={checkRetractions} onChange={setCheckRetractions}>
          {m.alsoRetractions}
        </Checkbox>
        <Button
          busy={update.running}
          disabled={running && !update.running}
          onClick={() => (approval?.mode === "full" ? start() : approving.open())}
        >
          {skipTest ? m.runUntested : m.update}
        </Button>
      </div>
      <ErrorNote error={update.error} />
      {update.result && <Outcome update={update.result} />}
      {approving.isOpen && <UpdateApproval onApproved={start} onClose={approving.close} />}
    </Card>
  );
}
