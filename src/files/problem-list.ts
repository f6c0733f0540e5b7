import { z } from "zod";
import { type Diagnostic, diagnosticSchema } from "../base/diagnostic.ts";
import type { SourceRecord } from "../works/record.ts";
import { nameOf } from "./open-text.ts";
import { type FileInput, type ReadOptions, streamRecords } from "./read-records.ts";

const MOST_LISTED = 100;

export const problemListSchema = z.object({
  problems: z.array(diagnosticSchema.extend({ file: z.string() })),
  moreProblems: z.number().describe("Problems beyond those listed."),
  unreadable: z.number().describe("Records that were left out."),
});
export type ProblemSummary = z.infer<typeof problemListSchema>;

/** Reads files and keeps what was wrong in them. */
export class ProblemList {
  readonly #errors: ProblemSummary["problems"] = [];
  readonly #warnings: ProblemSummary["problems"] = [];
  #count = 0;
  unreadable = 0;

  async *read(files: readonly FileInput[], options?: ReadOptions): AsyncGenerator<SourceRecord[]> {
    for (const file of files) {
      for await (const { records, problems } of streamRecords(file, options)) {
        for (const problem of problems) this.#add(problem, nameOf(file));
        yield records;
      }
    }
  }

  /** Lost records come first, so that warnings cannot crowd them out. */
  summary(): ProblemSummary {
    const problems = [...this.#errors, ...this.#warnings].slice(0, MOST_LISTED);
    return { problems, moreProblems: this.#count - problems.length, unreadable: this.unreadable };
  }

  #add(problem: Diagnostic, file: string): void {
    const list = problem.severity === "error" ? this.#errors : this.#warnings;
    if (list.length < MOST_LISTED) list.push({ ...problem, file });
    if (list === this.#errors) this.unreadable++;
    this.#count++;
  }
}
