import { type ClaimSection, citedBy, inReadingOrder } from "../../works/reading-order.ts";
import type { Claim, Reference, WordedBrief } from "../brief.ts";
import { UNCLASSIFIED } from "../evidence/policy.ts";
import { type Wording, wordingFor } from "../wording/wording.ts";

/** Text is always plain: each format escapes it. */
export type Span = string | { text: string; href: string } | { strong: string };

export interface Entry {
  spans: Span[];
  /** What links to this entry point at. */
  anchor?: string;
  /** Shown beneath it. */
  quotes?: Span[][];
}

export type Block =
  | { kind: "heading"; level: 1 | 2 | 3; text: string }
  | { kind: "paragraph"; spans: Span[] }
  | { kind: "list"; numbered: boolean; entries: Entry[] };

const heading = (level: 1 | 2 | 3, text: string): Block => ({ kind: "heading", level, text });
const list = (entries: Entry[], numbered = false): Block => ({ kind: "list", numbered, entries });
const section = (title: string, blocks: Block[]): Block[] => (blocks.length > 0 ? [heading(2, title), ...blocks] : []);
const bullets = (texts: readonly string[]): Block[] =>
  texts.length > 0 ? [list(texts.map((text) => ({ spans: [text] })))] : [];

function claimEntry(claim: Claim, cited: readonly Reference[], wording: Wording): Entry {
  const mark = (id: string): Span[] => {
    const index = cited.findIndex((each) => each.id === id);
    const link = [" ", { text: `[${index + 1}]`, href: `#ref-${index + 1}` }];
    return cited[index]?.retracted ? [...link, " ", { strong: wording.retracted }] : link;
  };
  const { text, kind, citations } = claim;
  const marks = citedBy(claim).flatMap(mark);
  if (kind === "quotation") return { spans: [`“${text}”`, ...marks] };
  return { spans: [text, ...marks], quotes: citations.map(({ id, quote }) => [`“${quote}”`, ...mark(id)]) };
}

function claimSection({ heading: title, themes }: ClaimSection<Claim>, cited: Reference[], wording: Wording): Block[] {
  const { headings } = wording;
  const isThemed = themes.some(({ theme }) => theme !== undefined);
  const blocks = themes.flatMap(({ theme, claims }) => [
    ...(isThemed ? [heading(3, theme ?? headings.other)] : []),
    list(claims.map((claim) => claimEntry(claim, cited, wording))),
  ]);
  return section(headings[title], blocks);
}

function referenceTo(id: string, { references }: WordedBrief): Reference {
  const reference = references.find((each) => each.id === id);
  if (!reference) throw new RangeError(`The brief cites ${id}, which is not among its references.`);
  return reference;
}

function referenceEntry(reference: Reference, index: number, { receipts }: WordedBrief, wording: Wording): Entry {
  const { authors = [], title = wording.untitled, venue, link } = reference;
  const byline = authors.length > 3 ? `${authors.slice(0, 3).join("; ")} et al` : authors.join("; ");
  const parts = [byline, title, venue, reference.date ?? reference.year?.toString()];
  const described = parts.flatMap((part) => (part ? part.replace(/(?<![.?!。？！])$/, ".") : [])).join(" ");
  const trail = reference.receipts.flatMap((id): Span[] => [
    " ",
    receipts.some((each) => each.id === id) ? { text: id, href: `#${id}` } : id,
  ]);
  const labels = [
    reference.kind !== UNCLASSIFIED && wording.kind(reference.kind),
    reference.access !== "unknown" && wording.access[reference.access],
  ].filter(Boolean);
  return {
    anchor: `ref-${index + 1}`,
    spans: [
      ...(reference.retracted ? [{ strong: wording.retracted }, " "] : []),
      described,
      ...(link ? [" ", { text: link, href: link }] : []),
      ` (${[...labels, reference.records.join(", "), wording.receipt].join("; ")}`,
      ...trail,
      ")",
    ],
  };
}

/** Said once, and not on every reference. */
function unknowns(references: readonly Reference[], wording: Wording): Block[] {
  const isUnknown = references.some(({ kind, access }) => kind === UNCLASSIFIED || access === "unknown");
  return isUnknown ? [{ kind: "paragraph", spans: [wording.unlabelled] }] : [];
}

function searchEntries({ receipts }: WordedBrief, wording: Wording): Entry[] {
  return receipts
    .filter(({ purpose }) => purpose !== "preview")
    .map(({ id, databaseName, purpose, query, filtersApplied, status, retrieved, timestamp }) => {
      const kind = purpose === "gap" ? wording.supplementarySearch : wording.firstSearch;
      const asked = [...query.split("\n").map((sent) => `“${sent}”`), ...filtersApplied].join(", ");
      return {
        anchor: id,
        spans: [
          `${id}: ${databaseName}, ${kind}, ${timestamp.slice(0, 10)}: ${asked} → ${wording.outcome(status, retrieved)}`,
        ],
      };
    });
}

/** A brief as headings, paragraphs and lists in its own language. Every format prints this. */
export function outline(brief: WordedBrief): Block[] {
  const wording = wordingFor(brief.language);
  const { headings } = wording;
  const order = inReadingOrder(brief.claims);
  const cited = order.cited.map((id) => referenceTo(id, brief));
  const claims = order.sections.flatMap((each) => claimSection(each, cited, wording));
  const references = cited.map((reference, index) => referenceEntry(reference, index, brief, wording));
  const verdict = brief.complete ? wording.insufficient : wording.unanswered;
  return [
    heading(1, brief.question),
    ...(brief.status === "insufficient_evidence" ? [{ kind: "paragraph" as const, spans: [{ strong: verdict }] }] : []),
    { kind: "paragraph", spans: [brief.basis] },
    ...section(headings.warnings, bullets(brief.warnings.map(({ message }) => message))),
    ...claims,
    ...section(headings.gaps, bullets(brief.gaps)),
    ...section(headings.caveats, bullets(brief.caveats)),
    ...section(headings.references, references.length > 0 ? [list(references, true), ...unknowns(cited, wording)] : []),
    ...section(headings.assumptions, bullets(brief.assumptions)),
    ...section(headings.searches, [
      { kind: "paragraph", spans: [wording.tally(brief.counts)] },
      list(searchEntries(brief, wording)),
    ]),
  ];
}
