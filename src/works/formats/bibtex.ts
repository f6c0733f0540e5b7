import { latex2unicode } from "unicode2latex";
import { say } from "../../base/phrase.ts";
import type { RecordInput } from "../to-record.ts";
import { parseEntries } from "./bibtex-syntax.ts";
import { columnName, fromColumns, isKnownColumn } from "./columns.ts";
import { Fields } from "./fields.ts";
import { decodeLatex } from "./latex.ts";
import { oneLine } from "./plain-text.ts";
import { blockReader, type Reader, type Sink } from "./reader.ts";

const ENTRY_START = /^[ \t]{0,20}@(?:[a-z]{1,30}[ \t]{0,9}[{(][^,={}]{0,300},|string ?[{(])/im;

/** Fields whose names mean something else as a spreadsheet's column. */
const COLUMNS = new Map(
  Object.entries({ number: "issue", type: "publicationtype", source: "", key: "", eid: "articlenumber" }),
);
const VERBATIM = new Set(["url", "doi", "fulltexturl"]);

const decode = (value: string): string => oneLine(decodeLatex(value, latex2unicode));

/** Names are parted by "and", except within braces. */
function splitNames(value: string): string[] {
  const names: string[] = [];
  let depth = 0;
  let from = 0;
  for (const { 0: mark, index } of value.matchAll(/\\.|[{}]|(?<= )and(?= )/gi)) {
    depth += mark === "{" ? 1 : mark === "}" ? -1 : 0;
    if (mark.length < 3 || depth > 0) continue;
    names.push(value.slice(from, index));
    from = index + mark.length;
  }
  return [...names, value.slice(from)].filter((name) => name.trim() !== "others").map(decode);
}

function fromEntry(type: string, entry: [string, string][]): RecordInput {
  const fields = new Fields();
  const raw = new Map(entry);
  fields.add("formattype", type);
  for (const [name, value] of entry) {
    const column = COLUMNS.get(name) ?? columnName(name);
    // EBSCO writes "null" for what it does not know.
    if (!isKnownColumn(column) || column === "author" || value === "null") continue;
    fields.add(column, VERBATIM.has(column) ? value.replace(/\\url|\\(?=[_%&#])|[{}]/g, "") : decode(oneLine(value)));
  }
  if (/arxiv/i.test(raw.get("archiveprefix") ?? raw.get("eprinttype") ?? ""))
    fields.add("arxivid", raw.get("eprint") ?? "");
  // Scopus gives the count within a note.
  fields.add("citedby", raw.get("note")?.match(/^cited by:? (\d+)/i)?.[1] ?? "");
  return { ...fromColumns(fields), authors: splitNames(oneLine(raw.get("author") ?? raw.get("editor") ?? "")) };
}

export function readBibtex(sink: Sink): Reader {
  const macros = new Map<string, string>();
  return blockReader(ENTRY_START, (block, firstLine) => {
    for (const { type, line, fields, lastField } of parseEntries(block, firstLine, macros)) {
      if (fields) sink.add(fromEntry(type, fields), line);
      else {
        const message = lastField
          ? say`This entry breaks off in or after its "${oneLine(lastField)}" field: a brace or quotation mark is unmatched.`
          : say`This entry breaks off before its first field: a brace or quotation mark is unmatched.`;
        sink.reject(line, "bibtex-invalid", message);
      }
    }
  });
}
