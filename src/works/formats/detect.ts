import { LumenError } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import type { Reader, Sink } from "./reader.ts";

type Open = (sink: Sink) => Promise<Reader>;

/** How much of a file's start is needed to tell its format. */
export const HEAD_CHARACTERS = 64_000;

/** Each format's first sign. The earliest in the file wins, since an abstract may quote any of them. */
const SIGNS: [sign: RegExp, open: Open][] = [
  [
    /^[ \t]{0,20}TY\s{1,3}[-–]\s|^(?:TI|T1|AU|A1) {2}- (?=[\s\S]*?^ER {2}-)/m,
    async (sink) => (await import("./ris.ts")).readRis(sink),
  ],
  [/^PMID[-–]\s/m, async (sink) => (await import("./medline.ts")).readMedline(sink)],
  [/^(?:FN .*\nVR |PT [A-Z] *$)/m, async (sink) => (await import("./web-of-science.ts")).readWosText(sink)],
  [/^%0 |^%[A-Z] .*\n%[A-Z0-9] /m, async (sink) => (await import("./endnote-tagged.ts")).readEndnoteTagged(sink)],
  [/^[ \t]{0,20}@[a-z]+[ \t]*[{(]/im, async (sink) => (await import("./bibtex.ts")).readBibtex(sink)],
  [
    /^ {0,20}(?:\[\s*(?:\{|\]\s*$)|\{ *$|\{ *"items" *: *\[)/m,
    async (sink) => (await import("./json.ts")).readJsonObjects(sink),
  ],
  [/^[ \t]{0,20}\{ *["}]/m, async (sink) => (await import("./json.ts")).readJsonLines(sink)],
];

const refusal = (message: Prose, next: Prose) => new LumenError("invalid", "format-unknown", message, { next });

async function openXml(head: string, sink: Sink): Promise<Reader> {
  if (/<Pubmed(?:Book)?Article/.test(head)) {
    const { PUBMED_RECORD_ELEMENTS, pubmedRecord } = await import("./pubmed-xml.ts");
    return (await import("./xml-records.ts")).xmlRecordReader(PUBMED_RECORD_ELEMENTS, pubmedRecord, sink);
  }
  if (/<records\s*\/?>/.test(head)) return (await import("./endnote-xml.ts")).readEndnoteXml(sink);
  if (/<html|<!doctype html/i.test(head)) {
    throw refusal(
      say`it is a web page, not an export.`,
      say`The site may have signed you out. Export the records again.`,
    );
  }
  throw refusal(say`it is XML, but not PubMed's or EndNote's.`, say`Export the records as RIS.`);
}

/** The reader for a file that starts with `head`. Its name plays no part: vendors call MEDLINE ".ris" and RIS ".txt". */
export async function openReader(head: string, sink: Sink): Promise<Reader> {
  if (!head.trim()) throw refusal(say`it is empty.`, say`Export the records again.`);
  if (/^\s*<[?!a-z]/i.test(head)) return openXml(head, sink);
  const found = SIGNS.map(([sign, open]) => ({ at: head.search(sign), open })).filter(({ at }) => at >= 0);
  const [earliest] = found.sort((a, b) => a.at - b.at);
  const above = head.slice(0, earliest?.at);
  if (earliest && !above.trim()) return earliest.open(sink);
  const { findHeader, MAX_LINES_ABOVE_HEADER } = await import("./table-header.ts");
  const header = findHeader(above);
  if (header?.isSideways) {
    throw refusal(
      say`its fields run down the rows.`,
      say`Give each record a row and each field a column, or export as RIS.`,
    );
  }
  if (header) return (await import("./table.ts")).readTable(header, sink);
  if (earliest) return earliest.open(sink);
  throw refusal(
    say`it is not RIS, MEDLINE, BibTeX, EndNote, Web of Science or JSON, and no row names a Title, DOI or PMID column.`,
    say`Export the records as RIS, or give a spreadsheet a header within its first ${MAX_LINES_ABOVE_HEADER} lines.`,
  );
}
