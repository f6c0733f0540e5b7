import { flatOperands } from "../../query/shape.ts";
import type { Query, Term } from "../../query/tree.ts";
import { daysOf, liftLimits, linkTo } from "../rendering.ts";

/** Keeps the address within about 4 KB. */
const MOST_ROWS = 48;
const FIELDS: Record<string, string> = {
  title: "title",
  abstract: "abstract",
  author: "author",
  venue: "journal_ref",
  all: "all",
};

interface Row {
  operator: "AND" | "OR" | "NOT";
  term: Term;
}

const fitting = (alternatives: Row[][]) => (alternatives.flat().length <= MOST_ROWS ? alternatives : undefined);

/** The form has no brackets, and binds NOT before AND before OR, so the query is multiplied out. */
function alternativesOf(query: Query): Row[][] | undefined {
  if (query.kind === "term") return [[{ operator: "AND", term: query }]];
  if (query.kind === "not") {
    const excluded = flatOperands("or", [query.exclude]);
    const rows = excluded.flatMap((term): Row[] => (term.kind === "term" ? [{ operator: "NOT", term }] : []));
    const included = rows.length === excluded.length ? alternativesOf(query.include) : undefined;
    return included && fitting(included.map((each) => [...each, ...rows]));
  }
  if (query.kind !== "and" && query.kind !== "or") return undefined;
  return query.operands.map(alternativesOf).reduce((sofar, next) => {
    if (!sofar || !next) return undefined;
    return fitting(
      query.kind === "or" ? sofar.concat(next) : sofar.flatMap((left) => next.map((right) => [...left, ...right])),
    );
  });
}

/** The search on arXiv's advanced form, or undefined when the form cannot hold it. */
export function websiteLink(query: Query, textOf: (text: string) => string): string | undefined {
  const { rest, limits } = liftLimits(query, (clause) => clause.kind === "date");
  const { from, to } = daysOf(limits);
  // The form refuses a date before 1991 or after today, which an end date often is.
  const alternatives = rest && !to && (from ?? "1991") >= "1991" ? alternativesOf(rest) : undefined;
  if (!alternatives) return undefined;
  const rows = alternatives.flatMap((each, at) =>
    each.map((row, place) => (at > 0 && place === 0 ? { ...row, operator: "OR" } : row)),
  );
  const terms = rows.flatMap(({ operator, term }, at) => [
    [`terms-${at}-operator`, operator],
    [`terms-${at}-term`, textOf(term.text)],
    [`terms-${at}-field`, FIELDS[term.fields.join()]],
  ]);
  return linkTo("https://arxiv.org/search/advanced", {
    advanced: "1",
    ...Object.fromEntries(terms),
    "date-filter_by": from ? "date_range" : "all_dates",
    ...(from && { "date-from_date": from, "date-date_type": "submitted_date_first" }),
  });
}
