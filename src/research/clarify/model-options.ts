import { z } from "zod";
import { type Prose, say } from "../../base/phrase.ts";
import { contentTerms } from "../../relevance/terms.ts";
import { AMBIGUITIES, type Clarification } from "../brief.ts";
import type { Logbook } from "../logbook.ts";
import { parametersSchema } from "../request.ts";
import system from "./prompt.md?raw";
import { exampleTitles, MOST_OPTIONS, periodOption, type Sample } from "./sample-options.ts";

const TITLES_SHOWN = 25;
const LONGEST_LABEL = 200;

const year = z.number().nullable();
const replySchema = z.object({
  type: z.enum(["none", ...AMBIGUITIES]),
  question: z.string(),
  options: z.array(z.object({ label: z.string(), from: year, to: year, words: z.string() })),
});

/** The model's clarification, null when it sees no ambiguity, or why its word cannot be taken. */
export async function modelClarification(
  logbook: Logbook,
  question: string,
  { records, wording, today }: Sample,
): Promise<Clarification | null | { failure: Prose }> {
  const sample = records
    .slice(0, TITLES_SHOWN)
    .map(({ title, year }) => ({ title: title?.slice(0, LONGEST_LABEL), year }));
  const outcome = await logbook.consult("clarification", {
    system,
    prompt: JSON.stringify({ question, today, language: wording.language, sample }),
    schema: replySchema,
    timeoutMs: Math.ceil(logbook.project.context.settings.askCriticTimeout * 1000),
  });
  if ("failure" in outcome) return outcome;
  const { type, ...reply } = outcome.reply;
  if (type === "none") return null;

  const options = reply.options
    .map(({ label, from, to, words }) => {
      if (type === "time") return periodOption(label, { from: from?.toString(), to: to?.toString() }, records);
      const terms = contentTerms(words);
      const examples = exampleTitles(
        records.filter(({ title = "" }) => contentTerms(title).some((term) => terms.includes(term))),
      );
      return { label, parameters: { [type]: words }, examples };
    })
    .filter(
      ({ label, parameters }) =>
        label.trim() && label.length <= LONGEST_LABEL && parametersSchema.safeParse(parameters).success,
    )
    .slice(0, MOST_OPTIONS);
  if (options.length < 2) return { failure: say`It gave fewer than two usable options.` };
  return {
    type,
    question: reply.question.trim().slice(0, LONGEST_LABEL) || wording.ask[type],
    options,
    basis: "model",
  };
}
