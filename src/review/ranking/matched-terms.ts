import { compilePlaces, Searchable } from "../../query/evaluate.ts";
import { parseQuery } from "../../query/read.ts";
import { withFields } from "../../query/shape.ts";
import { anyOf, childrenOf, DEFAULT_FIELDS, type Query } from "../../query/tree.ts";
import { isUnspaced } from "../../text/tokenize.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Plan } from "../plan/plan.ts";

function wantedTerms(query: Query, found = new Set<Query>()): Set<Query> {
  if (query.kind === "term" && !query.fields.every((field) => ["author", "venue", "affiliation"].includes(field))) {
    found.add(query);
  }
  for (const child of query.kind === "not" ? [query.include] : childrenOf(query)) wantedTerms(child, found);
  return found;
}

/** Finds the words and phrases of a record that the plan's strategy asks for, as the record has them but in lower case. */
export function termMatcher(plan: Plan): (record: SourceRecord) => string[] {
  const terms = [plan.strategy, ...Object.values(plan.overrides)].flatMap((text) => [...wantedTerms(parseQuery(text))]);
  if (terms.length === 0) return () => [];
  const find = compilePlaces(withFields(anyOf(terms), DEFAULT_FIELDS));
  return (record) => {
    const searchable = new Searchable(record);
    const matched = (["title", "abstract", "keywords"] as const).flatMap((field) =>
      searchable.tokens(field).flatMap((tokens) =>
        find(field, tokens).map(({ from, to }) => {
          const words = tokens.slice(from, to);
          return words.join(words.every(isUnspaced) ? "" : " ");
        }),
      ),
    );
    return [...new Set(matched)];
  };
}
