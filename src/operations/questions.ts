import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { inEnglish, say } from "../base/phrase.ts";
import { briefSchema, briefSummarySchema } from "../research/brief.ts";
import { askRequestSchema, BRIEF_FORMATS } from "../research/request.ts";
import type { Context } from "../review/project/context.ts";
import { downloadSchema, pageFields, pageOf, pageSchema } from "./common.ts";
import { operation } from "./operation.ts";

const project = z.string().optional();
const briefId = z.string().max(100);

/** Questions outside any project are out of the reach of a caller who is limited to some. */
function requireReach(context: Context, named: string | undefined): void {
  if (!context.projects || named !== undefined) return;
  throw new LumenError("forbidden", "out-of-reach", say`This token may ask only within its projects.`, {
    next: say`Name the project.`,
  });
}

async function findBrief(context: Context, input: { id: string; project?: string }) {
  requireReach(context, input.project);
  return (await import("../research/past-briefs.ts")).findBrief(context, input.id, input.project);
}

export const questionOperations = {
  ask: operation({
    description:
      "Answer a question with a brief whose every claim quotes a retrieved abstract. " +
      "On `clarification_required`, ask again with an option's `parameters`, or with `answer`.",
    access: "anyone",
    effect: "search",
    resumable: true,
    input: askRequestSchema,
    output: briefSchema,
    async run(context, input) {
      requireReach(context, input.project);
      context.notify({ type: "progress", message: say`Reading the question` });
      return (await import("../research/ask.ts")).ask(context, input);
    },
  }),

  listBriefs: operation({
    description: "List past briefs, newest first: those of a project, or with no project those asked outside any.",
    access: "anyone",
    effect: "read",
    input: z.strictObject({ project, ...pageFields }),
    output: pageSchema(briefSummarySchema),
    async run(context, input) {
      requireReach(context, input.project);
      return pageOf(await (await import("../research/past-briefs.ts")).listBriefs(context, input.project), input);
    },
  }),

  getBrief: operation({
    description: "A past brief, as `ask` returned it.",
    access: "anyone",
    effect: "read",
    input: z.strictObject({ id: briefId, project }),
    output: briefSchema,
    run: findBrief,
  }),

  deleteQuestions: operation({
    description:
      "Delete for good a question asked outside any project, with all its briefs, searches and clarifications. " +
      "This also deletes a clarification that `newProject` left unanswered.",
    access: "owner",
    effect: "write",
    input: z
      .strictObject({
        question: z.string().min(1).optional().describe("Its text, or the id of one of its briefs."),
        all: z.boolean().default(false),
      })
      .refine(({ question, all }) => all === (question === undefined), "Give either a question or `all`"),
    output: z.object({ deleted: z.array(z.string()) }),
    run: async (context, { question }) => ({
      deleted: await (await import("../research/delete-questions.ts")).deleteQuestions(context, question),
    }),
  }),

  exportBrief: operation({
    description: "A past brief as a Markdown, HTML or JSON file, with numbered references.",
    access: "anyone",
    effect: "read",
    input: z.strictObject({ id: briefId, project, format: z.enum(BRIEF_FORMATS).default("markdown") }),
    output: downloadSchema,
    async run(context, input) {
      const { FILE_TYPES, renderBrief } = await import("../research/render/render.ts");
      const brief = await findBrief(context, input);
      const { extension, mediaType } = FILE_TYPES[input.format];
      async function* chunks() {
        yield renderBrief(inEnglish(brief), input.format);
      }
      return { fileName: `${brief.id}.${extension}`, mediaType, chunks: chunks() };
    },
  }),
};
