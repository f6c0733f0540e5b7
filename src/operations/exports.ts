import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { REPORT_FORMATS } from "../report/formats.ts";
import { exportRecords, journalLines } from "../review/export-records.ts";
import { RECORD_FORMATS } from "../works/formats/write.ts";
import { downloadSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";

const isAmong = <Name extends string>(names: readonly Name[], name: string): name is Name =>
  names.some((each) => each === name);

export const exportOperations = {
  export: projectOperation({
    description: "The project's papers as a file, or its whole journal as `ndjson`.",
    access: "anyone",
    effect: "read",
    input: {
      format: z.enum([...RECORD_FORMATS, ...REPORT_FORMATS, "ndjson"]),
      source: z.string().optional().describe("Only this source's records, as it gave them, not merged."),
      perSource: z.boolean().optional().describe("A file of each source's own records, in a ZIP archive."),
      split: z.number().int().min(1).optional().describe("At most this many records in a file, in a ZIP archive."),
    },
    output: downloadSchema,
    async run(project, { format, ...options }) {
      if (!RECORD_FORMATS.some((each) => each === format) && (options.source || options.perSource || options.split)) {
        throw new LumenError("invalid", "bad-input", `Only papers can be split or exported by source, not ${format}.`);
      }
      if (format === "ndjson") {
        return { fileName: `${project.id}.ndjson`, mediaType: "application/x-ndjson", chunks: journalLines(project) };
      }
      if (isAmong(RECORD_FORMATS, format)) return exportRecords(project, format, options);
      return (await import("../report/export-report.ts")).exportReport(project, format, options.source);
    },
  }),
};
