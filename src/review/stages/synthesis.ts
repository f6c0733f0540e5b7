import { z } from "zod";
import { say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import type { SourceRecord } from "../../works/record.ts";
import { modelCalled } from "../project/model-calls.ts";
import type { Project } from "../project/project.ts";
import instructions from "../prompts/conflicts.md?raw";
import { groupPapers, themesSchema } from "./themes.ts";

const CONTEXT_CHARACTERS = 20_000;
const TIMEOUT_MS = 60_000;
const SHORTEST_QUOTE = 20;

const findingSchema = z.object({ id: z.string(), quote: z.string() });
const conflictsSchema = z.array(z.object({ about: z.string(), one: findingSchema, other: findingSchema }));

export const synthesisSchema = themesSchema.extend({
  stage: z.literal("synthesis"),
  /** Proposed by the model, each with quotations that code has found in the abstracts. Null when they were not sought. */
  conflicts: conflictsSchema.nullable(),
  conflictsNote: proseSchema,
});
type Synthesis = z.infer<typeof synthesisSchema>;

async function findConflicts(
  project: Project,
  typical: SourceRecord[],
): Promise<Pick<Synthesis, "conflicts" | "conflictsNote">> {
  const { model, signal } = project.context;
  if (!model)
    return {
      conflicts: null,
      conflictsNote: say`Conflicting findings need a model: word overlap cannot tell them from agreement.`,
    };
  let room = CONTEXT_CHARACTERS;
  const papers = typical.flatMap(({ id, title, abstract }) => {
    if (!abstract || abstract.length > room) return [];
    room -= abstract.length;
    return [{ id, title, abstract }];
  });
  if (papers.length < 2) return { conflicts: null, conflictsNote: say`There are too few abstracts to compare.` };
  const prompt = JSON.stringify({ question: project.state.choices.question, papers });
  const outcome = await model.generate({
    system: instructions,
    prompt,
    schema: z.object({ conflicts: conflictsSchema }),
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  const { event, blob } = modelCalled("conflicting findings", outcome);
  await project.append([event], { blobs: [blob] });
  if (!outcome.ok) return { conflicts: null, conflictsNote: say`The model failed: ${outcome.reason}` };
  const isQuoted = ({ id, quote }: z.infer<typeof findingSchema>) =>
    quote.length >= SHORTEST_QUOTE && papers.some((paper) => paper.id === id && paper.abstract.includes(quote));
  const conflicts = outcome.reply.conflicts.filter(
    ({ one, other }) => one.id !== other.id && isQuoted(one) && isQuoted(other),
  );
  const refused = outcome.reply.conflicts.length - conflicts.length;
  return {
    conflicts,
    conflictsNote: say`${model.name} read ${papers.length} typical abstracts; ${refused} of its proposals failed the check of their quotations.`,
  };
}

export async function synthesise(project: Project): Promise<Synthesis> {
  const { typical, ...themes } = await groupPapers(project);
  return { stage: "synthesis", ...themes, ...(await findConflicts(project, typical)) };
}
