import { z } from "zod";
import { demand } from "../base/input-problems.ts";
import { say } from "../base/phrase.ts";
import { problemListSchema } from "../files/problem-list.ts";
import { boxSchema, viewBox } from "../review/grounding/box.ts";
import { importDetailsSchema } from "../review/import/import-details.ts";
import { receiptSchema } from "../review/search/receipt.ts";
import { encoding, fileInput, fileSchema } from "./common.ts";
import { projectOperation } from "./operation.ts";

export const importOperations = {
  import: projectOperation({
    description:
      "Add the files exported from a search that was run on a vendor's site. Further batches join the same search, " +
      "and a file imported before changes nothing.",
    access: "researcher",
    effect: "search",
    input: {
      source: z
        .string()
        .trim()
        .regex(
          /^[\p{L}\p{N}][\p{L}\p{N} _.-]{0,63}$/u,
          demand(say`Use up to 64 letters, digits, spaces, dots, dashes and underscores`),
        )
        .describe('One of the plan\'s platforms, such as "embase", or any other name.'),
      files: z.array(fileSchema).max(1000).default([]).describe("None for a search with 0 hits, or to add details."),
      ...importDetailsSchema.shape,
      encoding,
      newSearch: z.boolean().optional().describe("Another search, even if it looks like an earlier one."),
      correct: z.boolean().optional().describe("The details replace those given before."),
    },
    output: problemListSchema.extend({
      receipt: receiptSchema,
      box: boxSchema,
      changed: z.boolean(),
      continued: z.boolean().describe("The receipt is that of an earlier import, brought up to date."),
      repeatedFiles: z.array(z.string()).describe("Files passed over because they were imported before."),
    }),
    async run(project, { files, database, platform, kind, searchedOn, query, hits, ...request }) {
      const { importFiles } = await import("../review/import/import.ts");
      const result = await importFiles(project, {
        ...request,
        files: files.map((file) => fileInput(project.context, file)),
        details: { database, platform, kind, searchedOn, query, hits },
      });
      return { ...result, box: await viewBox(project) };
    },
  }),
};
