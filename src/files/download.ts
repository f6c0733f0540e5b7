import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { RECORD_FILE_TYPES, type RecordFormat, writeRecords } from "../works/formats/write.ts";
import type { SourceRecord } from "../works/record.ts";

export interface Download {
  fileName: string;
  mediaType: string;
  chunks: AsyncIterable<string | Uint8Array>;
  /** The files in an archive, for a caller that would rather have them one by one. Read these or `chunks`. */
  parts?: AsyncIterable<Download>;
}

type Records = Iterable<SourceRecord> | AsyncIterable<SourceRecord>;

export function recordFile(name: string, records: Records, format: RecordFormat): Download {
  const { extension, mediaType } = RECORD_FILE_TYPES[format];
  const fileName = `${name.replace(/[^\p{L}\p{N}_.-]/gu, "-")}.${extension}`;
  return { fileName, mediaType, chunks: writeRecords(records, format) };
}

/** Files of at most `size` records, numbered from 1. With no size there is one file. */
export async function* recordFiles(
  name: string,
  records: Records,
  format: RecordFormat,
  size?: number,
): AsyncGenerator<Download> {
  if (size === undefined) return yield recordFile(name, records, format);
  let part: SourceRecord[] = [];
  let number = 1;
  for await (const record of records) {
    if (part.length === size) {
      yield recordFile(`${name}-${number++}`, part, format);
      part = [];
    }
    part.push(record);
  }
  yield recordFile(`${name}-${number}`, part, format);
}

/** The format holds no more without an extension that fflate does not write. */
const MOST_ZIP_FILES = 65_535;

async function* zip(parts: AsyncIterable<Download>): AsyncGenerator<Uint8Array> {
  const { Zip, ZipDeflate } = await import("fflate");
  const ready: Uint8Array[] = [];
  const archive = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  let count = 0;
  for await (const { fileName, chunks } of parts) {
    if (++count > MOST_ZIP_FILES) {
      throw new LumenError("too-large", "too-many-files", say`That is too many files for one archive.`, {
        next: say`Split into larger files.`,
      });
    }
    const file = new ZipDeflate(fileName, { level: 1 });
    archive.add(file);
    for await (const chunk of chunks) {
      file.push(Buffer.from(chunk));
      yield* ready.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  archive.end();
  yield* ready;
}

export const archiveOf = (name: string, parts: AsyncIterable<Download>): Download => ({
  fileName: `${name}.zip`,
  mediaType: "application/zip",
  chunks: zip(parts),
  parts,
});
