import { z } from "zod";
import { diagnosticSchema } from "../base/diagnostic.ts";
import { demand } from "../base/input-problems.ts";
import { say } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { listed } from "../base/wording.ts";
import { SYNTAX_IDS } from "../query/syntaxes/registry.ts";
import { clarificationSchema } from "../research/brief.ts";
import { clarifyFields } from "../research/request.ts";
import { boxOf, boxSchema, viewBox } from "../review/grounding/box.ts";
import { stageSchema } from "../review/grounding/stage.ts";
import { applyDecisions } from "../review/papers/works.ts";
import { limitsSchema, planSchema } from "../review/plan/plan.ts";
import { asStored } from "../review/plan/plan-assumptions.ts";
import { requireResearcher } from "../review/project/context.ts";
import { type Edit, edit, retrace } from "../review/project/edit.ts";
import { listProjects, Project, projectId } from "../review/project/project.ts";
import type { ProjectState } from "../review/project/state.ts";
import { rangeSchema } from "../review/testing/broadness.ts";
import { pageFields, pageOf, pageSchema, reason, sentence } from "./common.ts";
import { operation, projectOperation } from "./operation.ts";

const retraceOperation = (direction: "undo" | "redo", description: string) =>
  projectOperation({
    description,
    access: "researcher",
    effect: "write",
    input: {},
    output: z.object({ summary: proseSchema, box: boxSchema }),
    run: async (project) => ({ summary: (await retrace(project, direction)).summary, box: await viewBox(project) }),
  });

const FIELD_NAMES = {
  question: say`question`,
  stage: say`stage`,
  assumptions: say`assumptions`,
  openQuestions: say`open questions`,
  due: say`due date`,
  advisedRange: say`advised range`,
};

export const projectOperations = {
  newProject: operation({
    description:
      "Start a project from a research question, with a drafted strategy or your own. " +
      "On `clarification_required`, call again with an option's `parameters`, or with `answer`.",
    access: "anyone",
    effect: "search",
    input: z.strictObject({
      project: projectId,
      question: sentence,
      sources: z.array(z.string()).max(50).optional(),
      limits: limitsSchema.optional(),
      strategy: z.string().optional().describe("A strategy in any readable syntax, in place of the draft."),
      syntax: z.enum(SYNTAX_IDS).optional(),
      ...clarifyFields,
    }),
    output: z.object({
      status: z.enum(["created", "clarification_required"]),
      /** With this there is no project yet, and so no plan or box. */
      clarification: clarificationSchema.optional(),
      plan: planSchema.optional(),
      diagnostics: z.array(diagnosticSchema),
      box: boxSchema.optional(),
    }),
    async run(context, input) {
      const started = await (await import("../research/clarify-start.ts")).clarifyAndStart(context, input);
      if ("clarification" in started) return { status: "clarification_required" as const, ...started, diagnostics: [] };
      const { project, diagnostics } = started;
      return { status: "created" as const, plan: project.state.choices.plan, diagnostics, box: await viewBox(project) };
    },
  }),

  createSample: operation({
    description: "Make the fictional sample library and a project on it, unless they are there.",
    access: "owner",
    effect: "search",
    input: z.strictObject({}),
    output: boxSchema,
    run: async (context) => viewBox(await (await import("../review/sample/sample-project.ts")).createSample(context)),
  }),

  listProjects: operation({
    description: "List the projects.",
    access: "anyone",
    effect: "read",
    input: z.strictObject(pageFields),
    output: pageSchema(
      z.object({ id: z.string(), question: z.string(), stage: stageSchema, papers: z.number(), updatedAt: z.string() }),
    ),
    async run(context, input) {
      const page = pageOf(await listProjects(context), input);
      const projects = await Promise.all(page.items.map((id) => Project.open(context, id)));
      const items = projects.map(({ id, state: { choices, papersFound, updatedAt } }) => ({
        id,
        question: choices.question,
        stage: choices.stage,
        papers: papersFound.unique,
        updatedAt,
      }));
      return { ...page, items };
    },
  }),

  deleteProject: operation({
    description: "Delete a project with its journal and records, for good.",
    access: "researcher",
    effect: "write",
    input: z.strictObject({ project: z.string() }),
    output: z.object({ deleted: z.string() }),
    async run(context, { project }) {
      await context.forgetReplies();
      await (await context.journal()).remove(project);
      return { deleted: project };
    },
  }),

  status: projectOperation({
    description: "The grounding box: question, stage, assumptions, next action, papers found and the latest receipt.",
    access: "anyone",
    effect: "read",
    isPolled: true,
    input: {
      since: z.number().int().optional().describe("Mark what changed after this `seq`, not since your last view."),
    },
    output: boxSchema,
    async run(project, { since }) {
      if (since !== undefined) return boxOf(project, since);
      // A full recount would hold up a server's other requests. A home that cannot be written to can still be looked at.
      if (project.context.local || !project.state.toRecount) await applyDecisions(project).catch(() => {});
      return viewBox(project);
    },
  }),

  editBox: projectOperation({
    description:
      "Set the question, stage, assumptions, open questions, due date or advised range of hits. A list replaces the one before.",
    access: "anyone",
    effect: "write",
    input: {
      question: sentence.optional(),
      stage: stageSchema.optional(),
      assumptions: z.array(sentence).max(200).optional(),
      openQuestions: z.array(sentence).max(200).optional(),
      due: z.iso.date().nullable().optional(),
      advisedRange: rangeSchema
        .refine(({ low, high }) => low >= 0 && low <= high, demand(say`The range must run upwards from 0 or more`))
        .nullable()
        .optional(),
      reason,
      expectedSeq: z
        .number()
        .int()
        .optional()
        .describe("The `seq` of the box that you edited. A stale edit is refused."),
    },
    output: boxSchema,
    async run(project, input) {
      // Widening the range would let an agent turn an adverse verdict into a good one.
      if (input.advisedRange !== undefined)
        requireResearcher(project.context, say`Only a researcher may change the advised range.`);
      const fields = Object.entries(FIELD_NAMES).filter(([field]) => Reflect.get(input, field) !== undefined);
      const set = Object.fromEntries(fields.map(([field]) => [field, Reflect.get(input, field)]));
      const summary = say`Changed the ${listed(fields.map(([, name]) => name))}`;
      const decide = ({ choices }: ProjectState): Edit => {
        const kept = input.assumptions && { assumptions: asStored(input.assumptions, choices.assumptions) };
        return { summary, reason: input.reason ?? "", patch: { set: { ...set, ...kept } } };
      };
      await edit(project, decide, { expectedSeq: input.expectedSeq });
      return viewBox(project);
    },
  }),

  undo: retraceOperation("undo", "Undo the latest edit. It is a new event, and a voided approval stays void."),
  redo: retraceOperation("redo", "Make the edit that was last undone again."),
};
