import type { Diagnostic } from "../base/diagnostic.ts";
import { compileQuery, type Matcher } from "./evaluate.ts";
import { allOf, type Query, term } from "./tree.ts";

/** Whether a source searched words more loosely than written, in a way that the text of its records can put right. */
export const loosensText = ({ code, effect, severity }: Diagnostic): boolean =>
  effect !== "narrower" &&
  (/^(proximity|phrase|wildcard|distance|order)-/.test(code) || (code === "field-widened" && severity === "warning"));

/** The parts of a query that every hit must meet and that were loosened. The rest is left to the source's judgement. */
export function loosenedPart(query: Query, lossesOf: (clause: Query) => Diagnostic[]): Query | undefined {
  const loosenings = (clause: Query) => lossesOf(clause).filter(loosensText).length;
  if (query.kind === "and") {
    const parts = query.operands.flatMap((operand) => loosenedPart(operand, lossesOf) ?? []);
    return parts.length > 0 ? allOf(parts) : undefined;
  }
  if (query.kind !== "not") return loosenings(query) > 0 ? query : undefined;
  const include = loosenedPart(query.include, lossesOf);
  return loosenings(query) > loosenings(query.include) ? { ...query, include: include ?? query.include } : include;
}

/** As `compileQuery`, but where a record cannot show whether it meets a clause, the answer is `inDoubt`. */
export function compileLeniently(query: Query, inDoubt = true): Matcher {
  switch (query.kind) {
    case "and":
    case "or": {
      const operands = query.operands.map((operand) => compileLeniently(operand, inDoubt));
      return (each) => operands[query.kind === "and" ? "every" : "some"]((matches) => matches(each));
    }
    case "not": {
      const [include, exclude] = [compileLeniently(query.include, inDoubt), compileLeniently(query.exclude, !inDoubt)];
      return (each) => include(each) && !exclude(each);
    }
    case "term":
    case "near": {
      // A source may search text that it does not send: a withheld abstract, or the full text.
      const matches = compileQuery(query);
      const isEverywhere = query.kind === "term" && query.fields.includes("all");
      return (each) => matches(each) || (inDoubt && (isEverywhere || !each.record.abstract));
    }
    case "heading": {
      // Any of its headings may lie beneath this one, and a source without headings searched the name.
      const [matches, names] = [
        compileQuery(query),
        compileQuery(allOf(query.name.split(", ").map((part) => term(part)))),
      ];
      return (each) => matches(each) || (inDoubt && (each.record.mesh !== undefined || names(each)));
    }
    default:
      return () => inDoubt;
  }
}
