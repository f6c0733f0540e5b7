import { z } from "zod";
import { journalLines, mergedRecords } from "../review/export-records.ts";
import { RECORD_FILE_TYPES, RECORD_FORMATS, writeRecords } from "../works/formats/write.ts";
import { downloadSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";

export const exportOperations = {
  export: projectOperation({
    description: "The project's papers as a file, or its whole journal as `ndjson`.",
    access: "anyone",
    effect: "read",
    input: { format: z.enum([...RECORD_FORMATS, "ndjson"]) },
    output: downloadSchema,
    async run(project, { format }) {
      if (format === "ndjson") {
        return { fileName: `${project.id}.ndjson`, mediaType: "application/x-ndjson", chunks: journalLines(project) };
      }
      const { extension, mediaType } = RECORD_FILE_TYPES[format];
      return {
        fileName: `${project.id}.${extension}`,
        mediaType,
        chunks: writeRecords(mergedRecords(project), format),
      };
    },
  }),
};
