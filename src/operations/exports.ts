import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { demand } from "../base/input-problems.ts";
import { say } from "../base/phrase.ts";
import { REPORT_FORMATS } from "../report/formats.ts";
import { exportRecords, journalLines } from "../review/papers/export-records.ts";
import { heldBefore } from "../review/papers/held.ts";
import { RECORD_FORMATS } from "../works/formats/write.ts";
import { downloadSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";

const isAmong = <Name extends string>(names: readonly Name[], name: string): name is Name =>
  names.some((each) => each === name);

/** The formats that each option means something for. */
const TAKEN_BY = {
  source: [...RECORD_FORMATS, "search-record"],
  perSource: RECORD_FORMATS,
  split: RECORD_FORMATS,
  since: RECORD_FORMATS,
  full: ["bundle"],
};

export const exportOperations = {
  export: projectOperation({
    description:
      "A file: the project's papers, its PRISMA-S report, flow diagram or search records, its journal as `ndjson`, or a `bundle` that anyone can verify.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: {
      format: z.enum([...RECORD_FORMATS, ...REPORT_FORMATS, "ndjson", "bundle"]),
      source: z.string().optional().describe("Only this source's records, as it gave them, not merged."),
      perSource: z.boolean().optional().describe("A file of each source's own records, in a ZIP archive."),
      split: z.number().int().min(1).optional().describe("At most this many records in a file, in a ZIP archive."),
      since: z
        .union([z.literal("update"), z.iso.date(demand(say`Give "update", or a date such as 2026-03-31`))])
        .optional()
        .describe("Only papers first found since the latest update began, or on or after this date (UTC)."),
      full: z.boolean().optional().describe("A bundle with abstracts and transcripts: a backup, not for publishing."),
    },
    output: downloadSchema,
    async run(project, input) {
      const { format, source, since, full = false } = input;
      for (const [option, formats] of Object.entries(TAKEN_BY)) {
        if (!Reflect.get(input, option) || isAmong(formats, format)) continue;
        throw new LumenError(
          "invalid",
          "bad-input",
          say`The option "${option}" does not apply to the format ${format}.`,
        );
      }
      if (format === "ndjson") {
        return { fileName: `${project.id}.ndjson`, mediaType: "application/x-ndjson", chunks: journalLines(project) };
      }
      if (format === "bundle") return (await import("../report/bundle/write.ts")).writeBundle(project, full);
      if (isAmong(REPORT_FORMATS, format)) {
        return (await import("../report/export-report.ts")).exportReport(project, format, source);
      }
      return exportRecords(project, format, { ...input, held: since ? await heldBefore(project, since) : undefined });
    },
  }),
};
