import { z } from "zod";
import { diagnosticSchema } from "../base/diagnostic.ts";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { readText } from "../files/read-text.ts";
import { MAX_STRATEGY_CHARACTERS } from "../query/limits.ts";
import { SYNTAX_IDS } from "../query/syntaxes/registry.ts";
import { editPlan, readForPlan, strategyChange } from "../review/plan/edit-plan.ts";
import { changeKnownPapers, knownPapers } from "../review/plan/known-papers.ts";
import { budgetSchema, limitsSchema, planSchema } from "../review/plan/plan.ts";
import { planHistory, planVersionSchema } from "../review/plan/plan-history.ts";
import type { Project } from "../review/project/project.ts";
import { fileInput, fileSchema, pageFields, pageOf, pageSchema, reason } from "./common.ts";
import { projectOperation } from "./operation.ts";

export const editFields = {
  reason,
  expectedVersion: z.number().int().optional().describe("The plan version that you edited. A stale edit is refused."),
};
const currentPlanSchema = z.object({ version: z.number(), plan: planSchema });
export const editedPlanSchema = currentPlanSchema.extend({ changed: z.boolean() });
export const currentPlan = ({ state }: Project) => ({ version: state.planVersion, plan: state.choices.plan });

const knownSchema = z.object({
  known: z.array(z.object({ scheme: z.enum(["doi", "pmid", "arxiv", "id"]), value: z.string() })),
});

const knownOperation = (change: "add" | "remove", description: string) =>
  projectOperation({
    description,
    access: change === "add" ? "anyone" : "researcher",
    effect: "write",
    input: { ids: z.array(z.string().trim().min(1).max(500)).min(1).max(2000) },
    output: knownSchema,
    async run(project, { ids }) {
      await changeKnownPapers(project, change, ids);
      return { known: knownPapers(project.state) };
    },
  });

export const planOperations = {
  getPlan: projectOperation({
    description: "The plan as it stands: strategy, sources, limits and budget.",
    access: "anyone",
    effect: "read",
    input: {},
    output: currentPlanSchema,
    run: async (project) => currentPlan(project),
  }),

  setStrategy: projectOperation({
    description:
      "Replace the strategy, for all sources or for one. It makes a new plan version and voids any approval.",
    access: "anyone",
    effect: "write",
    input: {
      text: z.string().optional().describe("Numbered lines in any readable syntax."),
      file: fileSchema.optional(),
      syntax: z.enum(SYNTAX_IDS).optional().describe("Detected when left out."),
      source: z.string().optional().describe("Only for this source. With no text, it gets the common strategy again."),
      ...editFields,
    },
    output: editedPlanSchema.extend({ syntax: z.string().nullable(), diagnostics: z.array(diagnosticSchema) }),
    async run(project, input) {
      if (input.file !== undefined && input.text !== undefined) {
        throw new LumenError("invalid", "bad-input", say`Give the strategy either as text or as a file.`);
      }
      const given = input.file
        ? await readText(fileInput(project.context, input.file), MAX_STRATEGY_CHARACTERS)
        : input.text;
      const read = given === undefined ? undefined : readForPlan(given, input.syntax);
      const change = strategyChange(project.state.choices.plan, read?.text ?? null, input.source);
      const changed = await editPlan(project, change, { ...input, original: read?.original });
      return { ...currentPlan(project), changed, syntax: read?.syntax ?? null, diagnostics: read?.diagnostics ?? [] };
    },
  }),

  editPlan: projectOperation({
    description: "Replace the plan's sources, limits or budget. It makes a new plan version and voids any approval.",
    access: "anyone",
    effect: "write",
    input: {
      sources: z.array(z.string()).min(1).max(50).optional(),
      limits: limitsSchema.optional(),
      budget: budgetSchema.optional(),
      ...editFields,
    },
    output: editedPlanSchema,
    async run(project, { sources, limits, budget, ...options }) {
      const changes = { ...(sources && { sources }), ...(limits && { limits }), ...(budget && { budget }) };
      const changed = await editPlan(project, changes, options);
      return { ...currentPlan(project), changed };
    },
  }),

  planHistory: projectOperation({
    description: "Every version of the plan with its reason, newest first.",
    access: "anyone",
    effect: "read",
    input: pageFields,
    output: pageSchema(planVersionSchema),
    run: async (project, input) => pageOf((await planHistory(project)).reverse(), input),
  }),

  listKnown: projectOperation({
    description: "The papers that the search ought to find.",
    access: "anyone",
    effect: "read",
    input: {},
    output: knownSchema,
    run: async (project) => ({ known: knownPapers(project.state) }),
  }),
  addKnown: knownOperation(
    "add",
    "Name papers that the search ought to find, by DOI, PMID, arXiv id or a library's id.",
  ),
  removeKnown: knownOperation("remove", "Take papers off the list of known papers."),
};
