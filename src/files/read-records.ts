import { diagnosticInEnglish } from "../base/describe-diagnostic.ts";
import type { Worded } from "../base/phrase.ts";
import type { RecordBatch } from "../works/formats/reader.ts";
import { type FileInput, nameOf, openText } from "./open-text.ts";

export type { FileInput };

export interface ReadOptions {
  /** For a file that is not UTF-8 and does not name its own encoding, such as "windows-1252". */
  encoding?: string;
}

/** A file's records in batches, whatever its format. No two have the same id. Throws if it cannot be read at all. */
export async function* streamRecords(file: FileInput, { encoding }: ReadOptions = {}): AsyncIterable<RecordBatch> {
  const { parseRecords } = await import("../works/formats/read.ts");
  yield* parseRecords(openText(file, encoding), nameOf(file));
}

/** Every record in a file, and the problems of those that could not be read. */
export async function readRecords(file: FileInput, options?: ReadOptions): Promise<Worded<RecordBatch>> {
  const batches = await Array.fromAsync(streamRecords(file, options));
  return {
    records: batches.flatMap(({ records }) => records),
    problems: batches.flatMap(({ problems }) => problems.map(diagnosticInEnglish)),
  };
}
