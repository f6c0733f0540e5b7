import { z } from "zod";
import { proseSchema } from "../base/prose-schema.ts";
import { problemListSchema } from "../files/problem-list.ts";
import { ENGINES } from "../library/engine.ts";
import { addToLibrary } from "../review/import/add-to-library.ts";
import { DEFAULT_SOURCES, PLATFORMS } from "../review/plan/source-kinds.ts";
import { REMOTE_SOURCE_IDS } from "../sources/ids.ts";
import { sourceInfoSchema } from "../sources/source.ts";
import { encoding, fileInput, fileSchema } from "./common.ts";
import { operation } from "./operation.ts";

const engine = z.enum(ENGINES);

export const libraryOperations = {
  addLibrary: operation({
    description: "Index files of records as a library, or add them to one. It is all or nothing.",
    access: "owner",
    effect: "search",
    input: z.strictObject({ name: z.string(), files: z.array(fileSchema).min(1), engine: engine.optional(), encoding }),
    output: z.object({
      name: z.string(),
      records: z.number(),
      added: z.number(),
      replaced: z.number(),
      renamed: z.number().describe("Different records that shared an id, each kept under a longer one."),
      ...problemListSchema.shape,
    }),
    run: (context, { name, files, ...options }) =>
      addToLibrary(
        context,
        name,
        files.map((file) => fileInput(context, file)),
        options,
      ),
  }),

  listLibraries: operation({
    description: "List the libraries.",
    access: "anyone",
    effect: "read",
    input: z.strictObject({}),
    output: z.object({
      libraries: z.array(
        z.object({
          name: z.string(),
          records: z.number().nullable(),
          engine: engine.nullable(),
          problem: proseSchema.optional(),
        }),
      ),
    }),
    run: async (context) => ({ libraries: await context.libraries.list() }),
  }),

  removeLibrary: operation({
    description: "Delete a library. Projects keep the records that they retrieved from it.",
    access: "owner",
    effect: "write",
    input: z.strictObject({ name: z.string() }),
    output: z.object({ removed: z.string() }),
    async run(context, { name }) {
      await context.libraries.remove(name);
      return { removed: name };
    },
  }),

  listSources: operation({
    description: "Every source that a plan can name, with its coverage and known biases.",
    access: "anyone",
    effect: "read",
    input: z.strictObject({}),
    output: z.object({
      sources: z.array(sourceInfoSchema),
      platforms: z.array(z.string()).describe("Sources that the user searches and exports from."),
      defaults: z.array(z.string()).describe("The sources used when none is named."),
    }),
    async run(context) {
      const ids = [
        ...(await context.libraries.list()).flatMap(({ name, problem }) => (problem ? [] : [`library:${name}`])),
        ...REMOTE_SOURCE_IDS,
      ];
      return {
        sources: await Promise.all(ids.map(async (id) => (await context.source(id)).info)),
        platforms: [...PLATFORMS],
        defaults: DEFAULT_SOURCES,
      };
    },
  }),
};
