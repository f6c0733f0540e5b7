import type { z } from "zod";
import { byDoor, english, type Phrase, type Prose, say } from "./phrase.ts";
import { formatCount, joined, listed } from "./wording.ts";

const demands = new Map<string, Phrase>();

/** A schema's own error message. Zod takes only strings, so the phrase is kept here, to be found by its English. */
export function demand(phrase: Phrase): string {
  demands.set(english(phrase), phrase);
  return english(phrase);
}

function tooSmall({ origin, minimum, inclusive }: z.core.$ZodIssueTooSmall): Prose {
  const least = formatCount(Number(minimum));
  if (origin !== "number") return least === "1" ? say`It must not be empty` : say`Give at least ${least}`;
  return inclusive ? say`It must be at least ${least}` : say`It must be more than ${least}`;
}

function tooBig({ origin, maximum }: z.core.$ZodIssueTooBig): Prose {
  const most = formatCount(Number(maximum));
  if (origin === "string") return say`Use at most ${most} characters`;
  return origin === "array" ? say`Give at most ${most}` : say`It must be at most ${most}`;
}

/** Zod's own messages speak of types, which a person at a form does not see. */
function forScreen(issue: z.core.$ZodIssue): Prose {
  if (issue.code === "too_small") return tooSmall(issue);
  if (issue.code === "too_big") return tooBig(issue);
  if (issue.code === "invalid_value") return say`Choose ${listed(issue.values.map(String), "or")}`;
  if (issue.code === "invalid_type" && issue.expected === "number") return say`Give a number`;
  if (issue.code === "invalid_type" && issue.expected === "int") return say`Give a whole number`;
  if (issue.code === "invalid_format" && issue.format === "email") return say`Give an email address`;
  if (issue.code === "invalid_format" && issue.format === "url") return say`Give an http or https address`;
  return say`This value cannot be used`;
}

/** What is wrong with some input, with no full stop. `fieldAt` names the place of each problem, or gives "". */
export function inputProblems(issues: readonly z.core.$ZodIssue[], fieldAt: (path: PropertyKey[]) => Prose): Prose {
  const problems = issues.map((issue) => {
    const problem = demands.get(issue.message) ?? byDoor({ terminal: issue.message, screen: forScreen(issue) });
    const field = fieldAt(issue.path);
    return field ? say`${field}: ${problem}` : problem;
  });
  return joined(problems, say`; `);
}
