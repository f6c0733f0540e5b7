import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { listed } from "../base/wording.ts";
import { decidePair, splitWork, workOfRecord } from "../review/duplicates/decide.ts";
import { dedupedFilesSchema, dedupeFiles } from "../review/duplicates/dedupe-files.ts";
import {
  duplicatesSummarySchema,
  linkSchema,
  notedPairs,
  sourceOverlap,
  uncertainPairSchema,
  viewWork,
  withRecords,
  workSchema,
} from "../review/duplicates/list.ts";
import { papersFoundSchema } from "../review/grounding/box.ts";
import { worksOf } from "../review/papers/works.ts";
import type { Project } from "../review/project/project.ts";
import { pairSchema } from "../works/dedupe/pairs.ts";
import { encoding, fileInput, fileSchema, pageFields, pageOf, pageSchema, reason } from "./common.ts";
import { operation, projectOperation } from "./operation.ts";

const recordKey = z.string().describe("A record's source and id, such as pubmed/123.");

const regroupedSchema = z.object({ works: z.array(workSchema), papersFound: papersFoundSchema });
const regrouped = async (project: Project, keys: string[]) => ({
  works: (await worksOf(project, keys)).map(viewWork),
  papersFound: project.state.papersFound,
});

function checkFoundAny({ state }: Project, source: string | undefined): void {
  const sources = Object.keys(state.papersFound.perSource);
  if (source === undefined || sources.includes(source)) return;
  throw new LumenError("not-found", "unknown-source", say`The project has no records from "${source}".`, {
    next: sources.length > 0 ? say`Name ${listed(sources, "or")}.` : say`Run or import a search first.`,
  });
}

export const duplicateOperations = {
  summariseDuplicates: projectOperation({
    description: "Records identified, duplicates and unique works; the overlap between sources; what each found alone.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: {},
    output: duplicatesSummarySchema,
    async run(project) {
      const { uncertain, links } = await notedPairs(project);
      const { setAside = 0 } = project.state.papersFound;
      return { ...(await sourceOverlap(project)), setAside, uncertain: uncertain.length, links: links.length };
    },
  }),

  listWorks: projectOperation({
    description: "The project's works in order of id, each with its records and the reasons they were merged.",
    access: "anyone",
    effect: "read",
    input: {
      merged: z.boolean().optional().describe("Only works with several records."),
      onlyIn: z.string().optional().describe("Only works that this source, and no other, found."),
      ...pageFields,
    },
    output: pageSchema(workSchema),
    async run(project, { offset, limit, ...filter }) {
      checkFoundAny(project, filter.onlyIn);
      const { ids, total } = await project.journal.placements.works(project.id, filter, { offset, limit });
      const items = (await worksOf(project, ids)).map(viewWork);
      return { items, total, nextOffset: offset + limit < total ? offset + limit : null };
    },
  }),

  getWork: projectOperation({
    description: "The work that holds a record, with all its records and links.",
    access: "anyone",
    effect: "read",
    input: { record: recordKey },
    output: workSchema,
    run: async (project, { record }) => viewWork(await workOfRecord(project, record)),
  }),

  listUncertainPairs: projectOperation({
    description: "Pairs of records that may be one publication. They stay apart until the researcher decides.",
    access: "anyone",
    effect: "read",
    input: pageFields,
    output: pageSchema(uncertainPairSchema),
    async run(project, input) {
      const page = pageOf((await notedPairs(project)).uncertain, input);
      return { ...page, items: await withRecords(project, page.items) };
    },
  }),

  listLinks: projectOperation({
    description:
      "Preprints, conference abstracts, errata and retraction notices, each beside its paper. They are not merged.",
    access: "anyone",
    effect: "read",
    input: pageFields,
    output: pageSchema(linkSchema),
    async run(project, input) {
      const page = pageOf((await notedPairs(project)).links, input);
      return { ...page, items: await withRecords(project, page.items) };
    },
  }),

  decidePair: projectOperation({
    description: "Say that two records are, or are not, one publication. The decision lasts, and can be undone.",
    access: "researcher",
    effect: "write",
    input: { pair: pairSchema, same: z.boolean(), reason },
    output: regroupedSchema,
    async run(project, input) {
      await decidePair(project, input);
      return regrouped(project, input.pair);
    },
  }),

  splitWork: projectOperation({
    description: "Undo a merge: take these records out of their work. The decision lasts, and can be undone.",
    access: "researcher",
    effect: "write",
    input: { records: z.array(recordKey).min(1).max(100), reason },
    output: regroupedSchema,
    run: async (project, input) => regrouped(project, await splitWork(project, input)),
  }),

  dedupeFiles: operation({
    description: "Deduplicate exported files without a project. Nothing is stored.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: z.strictObject({ files: z.array(fileSchema).min(1).max(1000), encoding }),
    output: dedupedFilesSchema,
    run: (context, { files, ...options }) =>
      dedupeFiles(
        files.map((file) => fileInput(context, file)),
        options,
      ),
  }),
};
