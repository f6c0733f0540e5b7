import { useEffect, useRef } from "react";
import type { Receipt } from "../../../src/operations/shapes.ts";
import type { Claim, Reference } from "../../../src/research/brief.ts";
import { m } from "../../messages/ask.ts";
import { t } from "../../messages/common.ts";
import { lists } from "../../messages/lists.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { byline, Marks } from "../../ui/publication.tsx";
import { ReceiptDetails } from "../../ui/receipt.tsx";
import { StoredReceipt } from "../../ui/stored-receipt.tsx";
import { ExternalLink } from "../../ui/text.tsx";

/** A brief's quotations are the source's own characters, so they are found as they stand. */
function Quoted({ text, quotes }: { text: string; quotes: readonly string[] }) {
  const spans = quotes
    .map((quote) => ({ from: text.indexOf(quote), length: quote.length }))
    .filter(({ from }) => from >= 0)
    .sort((a, b) => a.from - b.from);
  let done = 0;
  const pieces = spans.flatMap(({ from, length }) => {
    const [start, end] = [Math.max(from, done), from + length];
    if (end <= done) return [];
    const before = text.slice(done, start);
    done = end;
    return [before, <mark key={start}>{text.slice(start, end)}</mark>];
  });
  return [...pieces, text.slice(done)];
}

interface CitationProps {
  title: string;
  reference: Reference;
  /** Those whose quotations of it are marked. */
  claims: readonly Claim[];
  /** The brief's own. Any other that the reference names is the project's. */
  receipts: readonly Receipt[];
  project: string | undefined;
  onClose(): void;
}

export function CitationDialog({ title, reference, claims, receipts, project, onClose }: CitationProps) {
  const quotes = claims.flatMap(({ citations }) =>
    citations.flatMap(({ id, quote }) => (id === reference.id ? quote : [])),
  );
  const paper = useRef<HTMLElement>(null);
  useEffect(() => {
    paper.current?.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  }, []);
  function receiptOf(id: string) {
    const own = receipts.find((receipt) => receipt.id === id);
    return own ? <ReceiptDetails receipt={own} /> : project && <StoredReceipt project={project} id={id} />;
  }
  return (
    <Dialog wide title={title} onClose={onClose}>
      {claims
        .filter(({ kind }) => kind !== "quotation")
        .map(({ text }) => (
          <p key={text} className="cited-claim">
            <span className="eyebrow">{m.claim}</span> {text}
          </p>
        ))}
      <article ref={paper} className="stack">
        <div className="stack tight">
          <h3 className="lead">
            <Quoted text={reference.title ?? t.untitled} quotes={quotes} />
          </h3>
          <p className="hint">{byline(reference, 12)}</p>
          <div className="row">
            <Marks {...reference} />
            <ExternalLink href={reference.link}>{lists.paperPage}</ExternalLink>
          </div>
        </div>
        <p className="abstract">
          {reference.abstract ? <Quoted text={reference.abstract} quotes={quotes} /> : lists.noAbstract}
        </p>
      </article>
      <h3 className="eyebrow">{m.foundBy}</h3>
      {[...new Set(reference.receipts)].map((id) => (
        <div key={id} className="card card-body">
          {receiptOf(id)}
        </div>
      ))}
    </Dialog>
  );
}
