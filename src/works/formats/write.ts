import { LumenError } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { listOf } from "../../base/wording.ts";
import type { SourceRecord } from "../record.ts";
import { printableJson } from "./plain-text.ts";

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

/** The format that a file's name stands for. */
export function formatNamedBy(path = ""): RecordFormat {
  const format = RECORD_FORMATS.find((each) => path.toLowerCase().endsWith(`.${RECORD_FILE_TYPES[each].extension}`));
  if (format) return format;
  throw new LumenError("invalid", "which-format", say`Say which format to write.`, {
    next: byDoor({ terminal: `Add --format with ${listOf(RECORD_FORMATS, "or")}.`, screen: say`Choose a format.` }),
  });
}

interface Writer {
  start?: string;
  record(record: SourceRecord): string;
  between?: string;
  end?: string;
}

const WRITERS: Record<RecordFormat, () => Promise<Writer>> = {
  jsonl: async () => ({ record: (record) => `${printableJson(record)}\n` }),
  ris: async () => ({ record: (await import("./ris.ts")).writeRis }),
  bibtex: async () => ({ record: (await import("./bibtex-writer.ts")).bibtexWriter() }),
  async csv() {
    const { csvHeader, writeCsvRow } = await import("./csv-writer.ts");
    return { start: csvHeader(), record: writeCsvRow };
  },
  async "csl-json"() {
    const { toCsl } = await import("./csl.ts");
    return { start: "[", record: (record) => `\n${printableJson(toCsl(record))}`, between: ",", end: "\n]\n" };
  },
  "endnote-xml": async () => ({
    start: '<?xml version="1.0" encoding="UTF-8"?>\n<xml><records>\n',
    record: (await import("./endnote-xml.ts")).writeEndnoteXml,
    end: "</records></xml>\n",
  }),
};

const CHUNK_CHARACTERS = 64_000;

/** One file's text, in chunks. */
export async function* writeRecords(
  records: Iterable<SourceRecord> | AsyncIterable<SourceRecord>,
  format: RecordFormat,
): AsyncIterable<string> {
  const { start = "", record: write, between = "", end = "" } = await WRITERS[format]();
  let text = start;
  let separator = "";
  for await (const record of records) {
    text += separator + write(record);
    separator = between;
    if (text.length < CHUNK_CHARACTERS) continue;
    yield text;
    text = "";
  }
  yield text + end;
}
