import { sha256 } from "../base/hash.ts";
import { say } from "../base/phrase.ts";
import { term } from "../query/tree.ts";
import { printQuery } from "../query/write.ts";
import { DEFAULT_BUDGET } from "../review/plan/plan.ts";
import type { Context } from "../review/project/context.ts";
import { OWN_PREFIX, Project } from "../review/project/project.ts";
import { tokenize } from "../text/tokenize.ts";
import { questionKey } from "./clarify/clarify.ts";

/** With a question's hash, the id of the journal that it has when asked outside any project. */
export const QUESTION_JOURNAL = `${OWN_PREFIX}ask-`;

/** With a project's id, the journal that holds the clarification of its question until the project is started. */
export const WAITING_JOURNAL = `${OWN_PREFIX}new-`;

/** The journal that holds a brief, if it was asked outside any project. */
export const journalOfBrief = (id: string): string => QUESTION_JOURNAL + /^b-(\w+)-/.exec(id)?.[1];

export const questionHash = (question: string): string => sha256(questionKey(question)).slice(0, 12);

/** Opens a journal that Lumen keeps for a question with no project, and creates it if need be. */
export function openOwnJournal(context: Context, id: string, question: string): Promise<Project> {
  const strategy = printQuery(term(tokenize(question).join(" ")));
  const plan = { strategy, sources: [], overrides: {}, limits: {}, budget: DEFAULT_BUDGET };
  const choices = {
    question,
    stage: "scoping" as const,
    assumptions: [],
    openQuestions: [],
    due: null,
    advisedRange: null,
    plan,
  };
  return Project.create(context, id, { choices, reason: say`A question was asked outside any project.` }, "created");
}
