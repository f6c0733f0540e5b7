import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import { sentences } from "../base/wording.ts";
import type { Context } from "../review/project/context.ts";
import { Project } from "../review/project/project.ts";
import { questionKey } from "./clarify/clarify.ts";
import { journalOfBrief, QUESTION_JOURNAL, WAITING_JOURNAL } from "./question-journal.ts";

/**
 * Removes the journals of questions asked outside any project, and of those whose project was never started.
 * `wanted` is a brief's id or a question's text; without it, all go. Returns the questions.
 */
export async function deleteQuestions(context: Context, wanted: string | undefined): Promise<string[]> {
  const journal = await context.journal();
  const deleted = new Set<string>();
  for (const id of await journal.projects()) {
    if (!id.startsWith(QUESTION_JOURNAL) && !id.startsWith(WAITING_JOURNAL)) continue;
    const { question } = (await Project.open(context, id)).state.choices;
    if (wanted !== undefined && id !== journalOfBrief(wanted) && questionKey(question) !== questionKey(wanted))
      continue;
    if (deleted.size === 0) await context.forgetReplies();
    await journal.remove(id);
    deleted.add(question);
  }
  if (wanted === undefined || deleted.size > 0) return [...deleted];
  throw new LumenError("not-found", "unknown-question", say`"${wanted}" is no question or brief outside a project.`, {
    next: sentences(
      byDoor({ terminal: "List them with `lumen briefs`.", screen: say`Choose one of the past briefs.` }),
      say`A project's briefs are deleted with the project.`,
    ),
  });
}
