import { type ReactNode, useSyncExternalStore } from "react";
import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { useSourceName } from "../../api/source-names.ts";
import { purposeNames, t } from "../../messages/common.ts";
import { dateTime } from "../../messages/language.ts";
import { lists } from "../../messages/lists.ts";
import { m } from "../../messages/papers.ts";
import { useAddress } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { byline, Marks } from "../../ui/publication.tsx";
import { ErrorNote, Loaded } from "../../ui/states.tsx";
import { StoredReceipt } from "../../ui/stored-receipt.tsx";
import { Code, ExternalLink, Highlight } from "../../ui/text.tsx";
import { Confidence, reasonOf } from "./paper-summary.tsx";
import { MergedRecords } from "./record-table.tsx";
import "../../ui/trail.css";

type FullPaper = OutputOf<"getPaper">;

function Judging({ paper }: { paper: FullPaper }) {
  const { project } = useBox();
  const judge = useAction("judge");
  const choice = (relevant: boolean) => (
    <Button
      small
      icon={relevant ? "check" : "cross"}
      aria-pressed={paper.judgement === (relevant ? "relevant" : "not-relevant")}
      busy={judge.isPending && judge.variables.judgements[0]?.relevant === relevant}
      onClick={() => judge.mutate({ project, judgements: [{ key: paper.key, relevant }] })}
    >
      {relevant ? m.relevant : m.notRelevant}
    </Button>
  );
  return (
    <>
      <div className="row">
        {choice(true)}
        {choice(false)}
        <span className="hint">{m.judgeHelp}</span>
      </div>
      <ErrorNote error={judge.error} />
    </>
  );
}

function Trail({ trail }: { trail: FullPaper["provenance"][number] }) {
  const { project } = useBox();
  const nameOf = useSourceName();
  return (
    <ol className="plain trail">
      <li>
        <span className="hint">{lists.question}</span>
        <p>{trail.question}</p>
      </li>
      <li>
        <span className="hint">{`${m.query} · ${t.planVersion(trail.planVersion)}`}</span>
        {trail.query ? <Code>{trail.query}</Code> : <p>{t.none}</p>}
      </li>
      <li>
        <span className="hint">{`${purposeNames[trail.purpose]} · ${dateTime(trail.timestamp)}`}</span>
        <p>
          <strong>{nameOf(trail.source)}</strong> <code>{trail.record}</code>
        </p>
        <Disclosure summary={lists.receipt}>
          <StoredReceipt project={project} id={trail.receiptId} />
        </Disclosure>
      </li>
    </ol>
  );
}

function PaperDetails({ paper }: { paper: FullPaper }) {
  const { record, matchedTerms, links, facts, records } = paper;
  const identifiers = [
    record.doi && `DOI ${record.doi}`,
    record.pmid && `PMID ${record.pmid}`,
    facts.citations !== null && m.cited(facts.citations),
  ];
  return (
    <article className="stack paper-details">
      <div className="stack tight">
        <h3 className="lead">
          <Highlight text={record.title ?? t.untitled} terms={matchedTerms} />
        </h3>
        <p className="hint">{byline(record, 12)}</p>
        <p className="hint">{identifiers.filter(Boolean).join(" · ")}</p>
        <div className="row">
          <Marks {...paper} />
          <ExternalLink href={links.page}>{lists.paperPage}</ExternalLink>
          <ExternalLink href={links.openCopy}>{m.openCopy}</ExternalLink>
          <ExternalLink href={links.resolver}>{m.resolver}</ExternalLink>
        </div>
      </div>
      <div className="stack assessment">
        <p>
          <Confidence paper={paper} /> {reasonOf(paper)}
        </p>
        <Judging paper={paper} />
      </div>
      {record.abstract ? (
        <p className="abstract">
          <Highlight text={record.abstract} terms={matchedTerms} />
        </p>
      ) : (
        <p className="hint">{lists.noAbstract}</p>
      )}
      <h4 className="eyebrow">{m.trail}</h4>
      {paper.provenance.map((trail) => (
        <Trail key={`${trail.receiptId} ${trail.record}`} trail={trail} />
      ))}
      {records.length > 1 && (
        <>
          <h4 className="eyebrow">{m.mergedRecords(records.length)}</h4>
          <MergedRecords records={records} />
        </>
      )}
    </article>
  );
}

const WIDE = matchMedia("(width >= 1280px)");
function onWidth(listener: () => void) {
  WIDE.addEventListener("change", listener);
  return () => WIDE.removeEventListener("change", listener);
}

function OpenPaper({ paperKey }: { paperKey: string }) {
  const query = useOperation("getPaper", { project: useBox().project, key: paperKey });
  return <Loaded query={query}>{(paper) => <PaperDetails paper={paper} />}</Loaded>;
}

/** Shows the paper that the address names: beside the content where there is room, else over it. */
export function WithPaper({ children }: { children: ReactNode }) {
  const [{ paper }, go] = useAddress();
  const beside = useSyncExternalStore(onWidth, () => WIDE.matches);
  const close = () => go({ paper: undefined });
  return (
    <div className="with-paper">
      <div className="stack grow">{children}</div>
      {paper &&
        (beside ? (
          <Card
            key={paper}
            title={m.paper}
            actions={<Button small kind="quiet" icon="cross" label={t.close} onClick={close} />}
          >
            <OpenPaper paperKey={paper} />
          </Card>
        ) : (
          <Dialog wide title={m.paper} onClose={close}>
            <OpenPaper paperKey={paper} />
          </Dialog>
        ))}
    </div>
  );
}
