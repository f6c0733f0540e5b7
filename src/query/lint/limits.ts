import { PUBLICATION_TYPES } from "../syntaxes/medline.ts";
import type { Query } from "../tree.ts";
import type { Subject } from "./subject.ts";

const isNarrowing = (query: Query): boolean =>
  query.kind === "date" ||
  (query.kind === "limit" && query.name === "language") ||
  (query.kind === "term" && query.fields.join() === "venue") ||
  (query.kind === "or" && query.operands.every(isNarrowing));

export function checkLimits(subject: Subject): void {
  const nextYear = String(new Date().getFullYear() + 1);
  for (const range of subject.all("date")) {
    if (range.from && range.from.slice(0, 4) > nextYear)
      subject.report("warning", "future-date", range, `The range starts in ${range.from}, so it finds nothing.`);
  }
  const limitsOf = (branch: Query): Query[] => {
    const query = subject.resolved(branch);
    if (query.kind === "and") return query.operands.flatMap(limitsOf);
    return isNarrowing(query) && (query.kind !== "term" || query !== branch) ? [query] : [];
  };
  const reported = new Set<Query>();
  for (const { operands } of subject.all("or")) {
    const limits = operands.map((branch) =>
      branch.kind === "and" ? branch.operands.filter(isNarrowing) : limitsOf(branch),
    );
    const [limit] = limits.flat();
    if (!limit || reported.has(limit) || limits.every((each) => each.length > 0) || operands.every(isNarrowing))
      continue;
    reported.add(limit);
    subject.report(
      "warning",
      "limit-on-one-branch",
      limit,
      "This limit holds for one branch of an OR, and not for the others.",
    );
  }
  if (subject.syntax.abilities?.limits?.type !== PUBLICATION_TYPES) return;
  for (const limit of subject.all("limit")) {
    if (limit.name !== "type" || PUBLICATION_TYPES.includes(limit.value)) continue;
    subject.report(
      "warning",
      "unknown-type",
      limit,
      `“${limit.value}” is not among the usual publication types of MEDLINE, and may find nothing.`,
    );
  }
}
