import { sha256 } from "../base/hash.ts";
import { term } from "../query/tree.ts";
import { printQuery } from "../query/write.ts";
import { tokenize } from "../text/tokenize.ts";
import type { Context } from "../review/context.ts";
import { DEFAULT_BUDGET } from "../review/plan.ts";
import { OWN_PREFIX, Project } from "../review/project.ts";
import { questionKey } from "./clarify/clarify.ts";

export const QUESTION_JOURNAL = `${OWN_PREFIX}ask-`;

export const questionHash = (question: string): string => sha256(questionKey(question)).slice(0, 12);

/** The journal of a question that is asked outside any project. Asking it again adds to the same one. */
export function openQuestionJournal(context: Context, question: string): Promise<Project> {
  const strategy = printQuery(term(tokenize(question).join(" ")));
  const plan = { strategy, sources: [], overrides: {}, limits: {}, budget: DEFAULT_BUDGET };
  const choices = { question, stage: "scoping" as const, assumptions: [], openQuestions: [], due: null, advisedRange: null, plan };
  const start = { choices, reason: "A question was asked outside any project." };
  return Project.create(context, QUESTION_JOURNAL + questionHash(question), start, "created");
}
