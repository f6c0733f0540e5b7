import type { SourceRecord } from "../record.ts";
import { Fields } from "./fields.ts";
import { oneLine } from "./plain-text.ts";
import { lineReader, type Reader, type Sink, warnUnfinished } from "./reader.ts";
import { fromRisTags, toRisTags } from "./ris-tags.ts";

const TAG = /^[A-Z][A-Z0-9][ \xa0]{2}[-–]/;
/** As a file looks after a web page or an editor has changed its spaces. */
const LOOSE_TAG = /^\s*([A-Z][A-Z0-9])\s{1,3}-(?:\s|$)/;
const LOOSE_START = /^\s*TY\s{1,3}-\s+[A-Za-z]+\s*$/;
/** EndNote puts further items of these on lines of their own, with no tag and no indent. */
const LISTS = new Set(["KW", "AD", "N1", "UR", "L1", "L2", "LA", "DB"]);

export function readRis(sink: Sink): Reader {
  let tags = new Fields();
  let start = 0;
  let lastTag = "";
  // Only in a record that starts loosely is "AB - x" a tag; elsewhere it is a wrapped line.
  let isLoose = false;

  function finish(hasEnd: boolean): void {
    if (tags.isEmpty) return;
    if (!hasEnd) warnUnfinished(sink, start);
    sink.add(fromRisTags(tags), start);
    tags = new Fields();
  }

  function readTag(tag: string, value: string, line: number): void {
    if (tag === "TY" && tags.has("TY")) finish(false);
    if (tags.isEmpty) start = line;
    tags.add(tag, value);
    lastTag = tag;
  }

  function readLine(text: string, line: number): void {
    const isStrict = TAG.test(text);
    if (!isStrict && tags.isEmpty && LOOSE_START.test(text)) isLoose = true;
    else if (isStrict && text.startsWith("TY")) isLoose = false;
    const tag = isStrict ? text.slice(0, 2) : isLoose ? text.match(LOOSE_TAG)?.[1] : undefined;
    const value = tag ? text.slice(isStrict ? 5 : text.indexOf("-") + 1).trimStart() : "";
    if (tag === "ER" && (!value || TAG.test(value))) {
      finish(true);
      // Files that were joined with no line break between them.
      if (value) readLine(value, line);
    } else if (tag && tag !== "ER" && (tag !== "TY" || /^\S*\s*$/.test(value) || !tags.has("TY"))) {
      readTag(tag, value, line);
    } else if (!tags.isEmpty) {
      tags.extend(`${LISTS.has(lastTag) && !text.startsWith(" ") ? "\n" : " "}${text}`);
    }
  }

  return lineReader(readLine, () => finish(false));
}

export function writeRis(record: SourceRecord): string {
  let text = "";
  for (const [tag, values] of Object.entries(toRisTags(record))) {
    for (const value of values) {
      const range = tag === "SP" && value.match(/^(\w+)-(?!\1$)(\w+)$/);
      // On one line and with single spaces, a value cannot pass for a tag.
      text += range ? `SP  - ${range[1]}\r\nEP  - ${range[2]}\r\n` : `${tag}  - ${oneLine(value)}\r\n`;
    }
  }
  return `${text}ER  - \r\n\r\n`;
}
