import { LumenError } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import { counted, formatCount } from "../../base/wording.ts";
import { type RecordInput, toRecord } from "../to-record.ts";
import { oneLine } from "./plain-text.ts";
import type { RecordBatch, Sink } from "./reader.ts";
import { uniqueNames } from "./unique-names.ts";

const MAX_RECORDS = 10_000_000;
const MAX_REJECTED = 10_000;
const MAX_WARNINGS = 1000;

const CHECKED = [
  ["doi", "DOI"],
  ["pmid", "PMID"],
  ["year", say`year`],
] as const;

/** Takes what a reader finds in one file, and holds it to the rules that every format shares. */
export class Collector implements Sink {
  #batch: RecordBatch = { records: [], problems: [] };
  readonly #uniqueId = uniqueNames();
  readonly #firstErrors: RecordBatch["problems"] = [];
  #kept = 0;
  #rejected = 0;
  #warnings = 0;

  add(input: RecordInput, line: number): void {
    const record = toRecord(input);
    if (!record.title) {
      if (Object.keys(record).every((name) => name === "id" || name === "type")) {
        this.reject(line, "record-empty", say`This record has no title, nor any other field that can be read.`);
        return;
      }
      this.warn(line, "title-missing", say`This record has no title.`);
    }
    for (const [name, label] of CHECKED) {
      const given = input[name];
      if (record[name] !== undefined || typeof given !== "string" || !given.trim()) continue;
      this.warn(
        line,
        `${name}-unreadable`,
        say`"${oneLine(given).slice(0, 60)}" is not a ${label}, so it is left out.`,
      );
    }
    if (++this.#kept > MAX_RECORDS)
      throw tooMany(say`it holds more than ${formatCount(MAX_RECORDS)} records.`, say`Split the file.`);
    record.id = this.#uniqueId(record.id);
    this.#batch.records.push(record);
  }

  reject(line: number, code: string, message: Prose): void {
    const problem = { code, severity: "error", message, line } as const;
    this.#batch.problems.push(problem);
    if (this.#firstErrors.length < 5) this.#firstErrors.push(problem);
    if (++this.#rejected <= MAX_REJECTED) return;
    throw tooMany(
      say`it holds more than ${formatCount(MAX_REJECTED)} unreadable records.`,
      say`Export it again.`,
      this.#firstErrors,
    );
  }

  warn(line: number, code: string, message: Prose): void {
    if (++this.#warnings <= MAX_WARNINGS) this.#batch.problems.push({ code, severity: "warning", message, line });
  }

  /** What has been found since the last call. */
  take(): RecordBatch {
    const batch = this.#batch;
    this.#batch = { records: [], problems: [] };
    return batch;
  }

  /** The last batch. A file in which every record is broken is a failure, not a search that found nothing. */
  finish(): RecordBatch {
    if (this.#kept === 0 && this.#rejected > 0) {
      throw new LumenError("invalid", "no-readable-record", say`none of its records is whole.`, {
        next: say`Mend the lines named, or export the records again.`,
        diagnostics: this.#firstErrors,
      });
    }
    if (this.#warnings > MAX_WARNINGS) {
      const message = say`${counted(this.#warnings - MAX_WARNINGS, "more warning")} not listed.`;
      this.#batch.problems.push({ code: "warnings-omitted", severity: "note", message });
    }
    return this.take();
  }
}

const tooMany = (message: Prose, next: Prose, diagnostics?: RecordBatch["problems"]) =>
  new LumenError("too-large", "too-many-records", message, { next, diagnostics });
