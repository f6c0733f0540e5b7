import { z } from "zod";
import { say } from "../base/phrase.ts";
import { boxSchema, viewBox } from "../review/grounding/box.ts";
import { stageSchema } from "../review/grounding/stage.ts";
import { edit } from "../review/project/edit.ts";
import { AGENT_PROMPTS } from "../review/prompts/prompts.ts";
import { coverage, retrievalSchema } from "../review/stages/retrieval.ts";
import { scope, scopingSchema } from "../review/stages/scoping.ts";
import { synthesise, synthesisSchema } from "../review/stages/synthesis.ts";
import { groupPapers, themesSchema } from "../review/stages/themes.ts";
import { validate, validationSchema } from "../review/stages/validation.ts";
import { projectOperation } from "./operation.ts";

const PRESETS = { scoping: scope, retrieval: coverage, synthesis: synthesise, validation: validate };

export const stageOperations = {
  workOnStage: projectOperation({
    description:
      "Do what the stage calls for. Scoping: count other framings and list term variants. Retrieval: the sources still to search. " +
      "Synthesis: themes, thin areas and, with a model, conflicting findings. Validation: known-paper recall, bias warnings and the steps left.",
    access: "anyone",
    effect: "search",
    input: { stage: stageSchema.optional().describe("First move to this stage.") },
    output: z.object({
      prompt: z.string().describe("Instructions for an agent at this stage."),
      work: z.discriminatedUnion("stage", [scopingSchema, retrievalSchema, synthesisSchema, validationSchema]),
      box: boxSchema,
    }),
    async run(project, { stage = project.state.choices.stage }) {
      await edit(project, () => ({ summary: say`Changed the stage`, reason: "", patch: { set: { stage } } }));
      return { prompt: AGENT_PROMPTS[stage], work: await PRESETS[stage](project), box: await viewBox(project) };
    },
  }),

  listThemes: projectOperation({
    description: "The papers found, grouped into labelled themes by their words.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: {},
    output: themesSchema,
    async run(project) {
      const { basis, counted, themes } = await groupPapers(project);
      return { basis, counted, themes };
    },
  }),
};
