import { describeDiagnostic } from "../../base/describe-diagnostic.ts";
import { plural } from "../../base/wording.ts";
import type { ProblemSummary } from "../../files/problem-list.ts";
import { bullets } from "./layout.ts";

export function presentProblems({ problems, moreProblems, unreadable }: ProblemSummary): string {
  const lines = problems.map((problem) => `${problem.file}: ${describeDiagnostic(problem)}`);
  if (moreProblems > 0) lines.push(`and ${plural(moreProblems, "more problem")}`);
  if (unreadable > 0) lines.push(`${plural(unreadable, "record")} left out.`);
  return bullets(lines, "! ");
}
