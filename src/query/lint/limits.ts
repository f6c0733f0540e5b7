import { say } from "../../base/phrase.ts";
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
      subject.report("warning", "future-date", range, say`The range starts in ${range.from}, so it finds nothing.`);
  }
  const known = new Map<Query, Query | undefined>();
  const limitWithin = (query: Query): Query | undefined => {
    if (query.kind !== "and") return isNarrowing(query) ? query : undefined;
    if (!known.has(query))
      known.set(query, query.operands.map((each) => limitWithin(subject.resolved(each))).find(Boolean));
    return known.get(query);
  };
  const reported = new Set<Query>();
  for (const { operands } of subject.all("or")) {
    // A journal's name on its own is one more way to find the subject.
    const branches = operands.map((each) => subject.resolved(each));
    const limits = branches.map((branch) => (branch.kind === "term" ? undefined : limitWithin(branch)));
    const limit = limits.find(Boolean);
    if (!limit || reported.has(limit) || limits.every(Boolean)) continue;
    reported.add(limit);
    subject.report(
      "warning",
      "limit-on-one-branch",
      limit,
      say`This limit holds for one branch of an OR, and not for the others.`,
    );
  }
  if (subject.syntax.abilities?.limits?.type !== PUBLICATION_TYPES) return;
  for (const limit of subject.all("limit")) {
    if (limit.name !== "type" || PUBLICATION_TYPES.includes(limit.value)) continue;
    subject.report(
      "warning",
      "unknown-type",
      limit,
      say`“${limit.value}” is not among the usual publication types of MEDLINE, and may find nothing.`,
    );
  }
}
