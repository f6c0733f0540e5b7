import { z } from "zod";
import { demand } from "../base/input-problems.ts";
import { say } from "../base/phrase.ts";
import { verificationSchema } from "../report/bundle/format.ts";
import { reportSchema } from "../report/document.ts";
import { ITEM_COUNT } from "../report/formats.ts";
import { answerItem } from "../report/items.ts";
import { buildReport } from "../report/report.ts";
import { momentKindSchema, momentSchema, timeline } from "../report/timeline.ts";
import { updateSchema } from "../report/update/outcome.ts";
import { boxSchema, viewBox } from "../review/grounding/box.ts";
import { projectId } from "../review/project/project.ts";
import { fileInput, fileSchema, pageFields, pageOf, pageSchema } from "./common.ts";
import { operation, projectOperation } from "./operation.ts";

export const reportOperations = {
  getReport: projectOperation({
    description:
      "The report of the search, computed from the journal: its sections, the 16 PRISMA-S items, the flow diagram's numbers and bias warnings.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: {},
    output: reportSchema,
    run: buildReport,
  }),

  answerReportItem: projectOperation({
    description: "Answer a PRISMA-S item that only a person can. The answer is logged, and can be undone.",
    access: "researcher",
    effect: "write",
    input: {
      item: z.number().int().min(1).max(ITEM_COUNT),
      answer: z
        .string()
        .trim()
        .min(1)
        .max(10_000)
        .nullable()
        .describe("Whole sentences, for the methods. Null removes it."),
    },
    output: reportSchema,
    async run(project, { item, answer }) {
      await answerItem(project, item, answer);
      return buildReport(project);
    },
  }),

  timeline: projectOperation({
    description: "Plan versions, tests, approvals, receipts and decisions in words, newest first.",
    access: "anyone",
    effect: "read",
    input: { kinds: z.array(momentKindSchema).optional(), ...pageFields },
    output: pageSchema(momentSchema),
    async run(project, { kinds, ...page }) {
      return pageOf(
        (await timeline(project)).filter(({ kind }) => kinds?.includes(kind) ?? true),
        page,
      );
    },
  }),

  verifyBundle: operation({
    description: "Recompute a bundle's hash chain, records, counts and report, offline. An altered one is not `valid`.",
    access: "researcher",
    effect: "read",
    heavy: true,
    input: z.strictObject({
      file: fileSchema,
      digest: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[0-9a-f]{16,64}$/, demand(say`Give at least its first 16 digits`))
        .optional()
        .describe("The digest that it should have, as a paper quotes it."),
    }),
    output: verificationSchema,
    async run(context, { file, digest }) {
      return (await import("../report/bundle/verify.ts")).verifyBundle(context, fileInput(context, file), digest);
    },
  }),

  openBundle: operation({
    description: "Make a project from a full bundle, all or nothing. Approvals in it are void here.",
    access: "owner",
    effect: "write",
    heavy: true,
    input: z.strictObject({ file: fileSchema, project: projectId.optional().describe("Default: the id that it had.") }),
    output: boxSchema,
    async run(context, { file, project }) {
      const { openBundle } = await import("../report/bundle/open.ts");
      return viewBox(await openBundle(context, fileInput(context, file), project));
    },
  }),

  update: projectOperation({
    description:
      'Run the approved plan again, and say what is new, gone or newly retracted. `export` with `since: "update"` then gives the new papers.',
    access: "anyone",
    effect: "search",
    resumable: true,
    input: {
      skipTest: z.boolean().optional().describe("Waive the test of a plan that has changed. It is logged."),
      checkRetractions: z.boolean().optional().describe("Also ask Crossref about every paper with a DOI."),
    },
    output: updateSchema.extend({ box: boxSchema }),
    async run(project, input) {
      const { update } = await import("../report/update/update.ts");
      return { ...(await update(project, input)), box: await viewBox(project) };
    },
  }),
};
