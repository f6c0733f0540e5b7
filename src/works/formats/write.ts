import { LumenError } from "../../base/errors.ts";
import type { SourceRecord } from "../record.ts";

export const RECORD_FORMATS = ["jsonl", "ris", "bibtex", "csv", "csl-json", "endnote-xml"] as const;
export type RecordFormat = (typeof RECORD_FORMATS)[number];

export const RECORD_FILE_TYPES: Record<RecordFormat, { extension: string; mediaType: string }> = {
  jsonl: { extension: "jsonl", mediaType: "application/jsonl" },
  ris: { extension: "ris", mediaType: "application/x-research-info-systems" },
  bibtex: { extension: "bib", mediaType: "application/x-bibtex" },
  csv: { extension: "csv", mediaType: "text/csv" },
  "csl-json": { extension: "json", mediaType: "application/vnd.citationstyles.csl+json" },
  "endnote-xml": { extension: "xml", mediaType: "application/xml" },
};

export async function* writeRecords(
  records: Iterable<SourceRecord> | AsyncIterable<SourceRecord>,
  format: RecordFormat,
): AsyncIterable<string> {
  if (format !== "jsonl" && format !== "ris") throw new LumenError("invalid", "format-unknown", `No ${format} writer.`);
  const tag = (name: string, value?: string | number) =>
    value === undefined ? "" : `${name}  - ${String(value).replace(/\p{Cc}+/gu, " ")}\r\n`;
  for await (const record of records) {
    if (format === "jsonl") yield `${JSON.stringify(record)}\n`;
    else {
      const { id, title, authors = [], year, venue, abstract, doi } = record;
      yield `TY  - JOUR\r\n${tag("AN", id)}${tag("TI", title)}${authors.map((name) => tag("AU", name)).join("")}${tag("PY", year)}${tag("T2", venue)}${tag("AB", abstract)}${tag("DO", doi)}ER  - \r\n\r\n`;
    }
  }
}
