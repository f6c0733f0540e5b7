import type { ReactNode } from "react";
import type { Brief } from "../../../src/operations/shapes.ts";
import type { Claim } from "../../../src/research/brief.ts";
import { citedBy, inReadingOrder } from "../../../src/works/reading-order.ts";
import { download } from "../../api/files.ts";
import { m } from "../../messages/ask.ts";
import { purposeNames, t } from "../../messages/common.ts";
import { dateTime } from "../../messages/language.ts";
import { useAddress } from "../../shell/address.ts";
import { Card } from "../../ui/card.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Downloads } from "../../ui/downloads.tsx";
import { byline, Marks } from "../../ui/publication.tsx";
import { ReceiptDetails } from "../../ui/receipt.tsx";
import { Note, StatusMark } from "../../ui/status.tsx";
import { CitationDialog } from "./citation-dialog.tsx";

const FORMATS = { markdown: "Markdown", html: "HTML", json: "JSON" };

const Section = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="stack">
    <h3 className="eyebrow">{title}</h3>
    {children}
  </section>
);

const Points = ({ texts }: { texts: readonly string[] }) => (
  <ul>
    {[...new Set(texts)].map((text) => (
      <li key={text}>{text}</li>
    ))}
  </ul>
);

function Searches({ receipts }: Pick<Brief, "receipts">) {
  return (
    <Section title={m.searches(receipts.length)}>
      <div>
        {receipts.map((receipt) => (
          <Disclosure
            key={receipt.id}
            summary={
              <>
                {`${purposeNames[receipt.purpose]} · ${receipt.databaseName} `}
                <StatusMark status={receipt.status} />
              </>
            }
          >
            <ReceiptDetails receipt={receipt} />
          </Disclosure>
        ))}
      </div>
    </Section>
  );
}

export function BriefCard({ brief, project }: { brief: Brief; project: string | undefined }) {
  const [address, go] = useAddress();
  const { sections, claims: read, cited } = inReadingOrder(brief.claims);
  const references = cited.flatMap((id) => brief.references.find((each) => each.id === id) ?? []);
  const open = (number: number, claim?: Claim) =>
    go({ citation: String(number), claim: claim && String(read.indexOf(claim) + 1) });
  const opened = references[Number(address.citation) - 1];

  const showClaim = (claim: Claim) => (
    <li key={read.indexOf(claim)}>
      {claim.kind === "quotation" ? <q>{claim.text}</q> : claim.text}
      {citedBy(claim).map((id) => {
        const number = references.findIndex((each) => each.id === id) + 1;
        return (
          <span key={id}>
            {"\u00a0"}
            <button
              type="button"
              className="cite"
              aria-label={m.openCitation(number)}
              onClick={() => open(number, claim)}
            >
              {number}
            </button>
            <Marks retracted={references[number - 1]?.retracted ?? false} access="unknown" />
          </span>
        );
      })}
    </li>
  );

  const downloads = (
    <Downloads formats={FORMATS} save={(format) => download("exportBrief", { id: brief.id, project, format })} />
  );
  return (
    <Card title={`${m.brief} · ${dateTime(brief.createdAt)}`} actions={downloads}>
      <article className="brief">
        <header className="stack tight" lang={brief.language}>
          <h3>{brief.question}</h3>
          <p className="hint">{brief.basis}</p>
        </header>
        {brief.status === "insufficient_evidence" && (
          <Note tone={brief.complete ? "neutral" : "bad"}>
            <strong>{brief.complete ? m.insufficient : m.unanswered}</strong>
          </Note>
        )}
        {brief.warnings.length > 0 && (
          <Note tone="warn">
            <strong>{m.warnings}</strong>
            <Points texts={brief.warnings.map(({ message }) => message)} />
          </Note>
        )}
        {sections.map(({ heading, themes }) => (
          <Section key={heading} title={m[heading]}>
            {themes.map(({ theme, claims }) => (
              <div key={theme ?? ""} className="stack tight">
                {themes.some((each) => each.theme) && <h4>{theme ?? m.other}</h4>}
                <ul className="claims" lang={brief.language}>
                  {claims.map(showClaim)}
                </ul>
              </div>
            ))}
          </Section>
        ))}
        {brief.gaps.length > 0 && (
          <Note tone="info">
            <strong>{m.gaps}</strong>
            <Points texts={brief.gaps} />
          </Note>
        )}
        {brief.caveats.length > 0 && (
          <Section title={m.caveats}>
            <Points texts={brief.caveats} />
          </Section>
        )}
        {references.length > 0 && (
          <Section title={m.references}>
            <ol className="references">
              {references.map((reference, index) => (
                <li key={reference.id}>
                  <button type="button" onClick={() => open(index + 1)}>
                    {reference.title ?? t.untitled}
                  </button>
                  <p className="hint">
                    {byline(reference)} <Marks {...reference} />
                  </p>
                </li>
              ))}
            </ol>
          </Section>
        )}
        <Section title={m.assumptions}>
          <Points texts={brief.assumptions} />
        </Section>
        <Searches receipts={brief.receipts} />
      </article>
      {opened && (
        <CitationDialog
          title={m.citation(references.indexOf(opened) + 1)}
          reference={opened}
          claims={read.filter(
            (claim, index) => citedBy(claim).includes(opened.id) && Number(address.claim ?? index + 1) === index + 1,
          )}
          receipts={brief.receipts}
          project={project}
          onClose={() => go({ citation: undefined, claim: undefined })}
        />
      )}
    </Card>
  );
}
