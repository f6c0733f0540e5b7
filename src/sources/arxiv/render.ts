import type { Abilities } from "../../query/abilities.ts";
import { adapt } from "../../query/adapt.ts";
import type { Style } from "../../query/syntaxes/syntax.ts";
import type { Query } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";
import { print } from "../../query/writing/printer.ts";
import {
  bareWord,
  daysOf,
  linkTo,
  NO_PROXIMITY,
  quirksIn,
  quoted,
  stemmingLoss,
  unsearchable,
  withStemmedForms,
} from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";
import { websiteLink } from "./website-link.ts";

/** Some papers are dated before arXiv opened in 1991. */
export const FIRST_DAY = "1980-01-01";
export const LAST_DAY = "2999-12-31";

const PREFIXES: Record<string, string> = { title: "ti", abstract: "abs", author: "au", venue: "jr", all: "all" };

const ABILITIES: Abilities = {
  name: "arXiv",
  fields: [["title"], ["abstract"], ["author"], ["venue"], ["all"]],
  phrases: true,
  not: true,
  wildcards: { symbols: "*", minStem: 3, insideWords: false, insidePhrases: false },
  dates: { published: "day", entered: "day" },
};

export const submitted = (from: string, to: string): string =>
  `submittedDate:[${from.replaceAll("-", "")}0000 TO ${to.replaceAll("-", "")}2359]`;

const termText = (text: string): string => (hasWildcard(text) ? bareWord(text) : quoted(text));

/** The server rewrites loose input without complaint, so every term has its own prefix. */
const STYLE: Style = {
  operators: { and: "AND", or: "OR", not: "ANDNOT" },
  term: termText,
  tag: (body, fields) => `${PREFIXES[fields.join()]}:${body}`,
  tagsGroups: false,
  near: NO_PROXIMITY,
  date(range) {
    const { from = FIRST_DAY, to = LAST_DAY } = daysOf([range]);
    return submitted(from, to);
  },
};

export function renderArxiv(given: Query): RenderedQuery {
  const { query, diagnostics } = adapt(given, ABILITIES);
  if (!query) return unsearchable(diagnostics);
  const sent = withStemmedForms(query);
  const text = print(sent, STYLE);
  return {
    text,
    filters: [],
    diagnostics: [...diagnostics, ...quirksIn(query, (clause) => stemmingLoss("arXiv", clause))],
    link:
      websiteLink(sent, termText) ??
      linkTo("https://export.arxiv.org/api/query", { search_query: text, max_results: "100" }),
  };
}
