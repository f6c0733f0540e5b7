import type { Brief, Claim, Reference } from "../brief.ts";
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

/** Numbers the cited works in the order in which the reader meets them. */
class Citer {
  readonly cited: Reference[] = [];
  readonly #references: readonly Reference[];
  readonly #wording: Wording;

  constructor(references: readonly Reference[], wording: Wording) {
    this.#references = references;
    this.#wording = wording;
  }

  entry({ text, kind, citations }: Claim): Entry {
    const marks = [...new Set(citations.map(({ id }) => id))].flatMap((id) => this.#mark(id));
    if (kind === "quotation") return { spans: [`“${text}”`, ...marks] };
    return { spans: [text, ...marks], quotes: citations.map(({ id, quote }) => [`“${quote}”`, ...this.#mark(id)]) };
  }

  #mark(id: string): Span[] {
    const reference = this.#references.find((each) => each.id === id);
    if (!reference) throw new RangeError(`The brief cites ${id}, which is not among its references.`);
    const number = this.cited.indexOf(reference) + 1 || this.cited.push(reference);
    const mark = [" ", { text: `[${number}]`, href: `#ref-${number}` }];
    return reference.retracted ? [...mark, " ", { strong: this.#wording.retracted }] : mark;
  }
}

function claimSections({ claims }: Brief, citer: Citer, { headings }: Wording): Block[] {
  const listed = (some: readonly Claim[]) => (some.length > 0 ? [list(some.map((claim) => citer.entry(claim)))] : []);
  const main = claims.filter(({ kind }) => kind === "quotation" || kind === "finding");
  const themes = [...new Set(main.flatMap(({ theme }) => theme ?? []))];
  const themed = [...themes, undefined].flatMap((theme) => {
    const blocks = listed(main.filter((claim) => claim.theme === theme));
    return blocks.length > 0 && themes.length > 0 ? [heading(3, theme ?? headings.other), ...blocks] : blocks;
  });
  return [
    ...section(main.some(({ kind }) => kind === "finding") ? headings.findings : headings.quotations, themed),
    ...(["conflict", "against-premise"] as const).flatMap((kind) =>
      section(headings[kind], listed(claims.filter((claim) => claim.kind === kind))),
    ),
  ];
}

function referenceEntry(reference: Reference, index: number, { receipts }: Brief, wording: Wording): Entry {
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

function searchEntries({ receipts }: Brief, wording: Wording): Entry[] {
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
export function outline(brief: Brief): Block[] {
  const wording = wordingFor(brief.language);
  const { headings } = wording;
  const citer = new Citer(brief.references, wording);
  const claims = claimSections(brief, citer, wording);
  const references = citer.cited.map((reference, index) => referenceEntry(reference, index, brief, wording));
  const verdict = brief.complete ? wording.insufficient : wording.unanswered;
  return [
    heading(1, brief.question),
    ...(brief.status === "insufficient_evidence" ? [{ kind: "paragraph" as const, spans: [{ strong: verdict }] }] : []),
    { kind: "paragraph", spans: [brief.basis] },
    ...section(headings.warnings, bullets(brief.warnings.map(({ message }) => message))),
    ...claims,
    ...section(headings.gaps, bullets(brief.gaps)),
    ...section(headings.caveats, bullets(brief.caveats)),
    ...section(
      headings.references,
      references.length > 0 ? [list(references, true), ...unknowns(citer.cited, wording)] : [],
    ),
    ...section(headings.assumptions, bullets(brief.assumptions)),
    ...section(headings.searches, [
      { kind: "paragraph", spans: [wording.tally(brief.counts)] },
      list(searchEntries(brief, wording)),
    ]),
  ];
}
