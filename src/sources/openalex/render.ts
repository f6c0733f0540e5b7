import { say } from "../../base/phrase.ts";
import type { Abilities } from "../../query/abilities.ts";
import { adapt } from "../../query/adapt.ts";
import type { Loss } from "../../query/loss.ts";
import type { Style } from "../../query/syntaxes/syntax.ts";
import { nodesOf, type Query } from "../../query/tree.ts";
import { print } from "../../query/writing/printer.ts";
import { languageCode } from "../../works/languages.ts";
import { daysOf, linkTo, quirksIn, quoted, unsearchable } from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";

const TAGS: Record<string, string> = {
  "title,abstract": "title/abstract",
  title: "title",
  abstract: "abstract",
  author: "byline",
  affiliation: "raw affiliation",
  all: "full text",
};
const TYPES: Record<string, string> = {
  // OpenAlex keeps reviews apart from other articles.
  article: "article or review",
  "journal article": "article or review",
  review: "review",
  "conference-paper": "conference-paper",
  preprint: "preprint",
  book: "book",
  chapter: "book-chapter",
  thesis: "dissertation",
  report: "report",
  dataset: "dataset",
  editorial: "editorial",
  letter: "letter",
};

const ABILITIES: Abilities = {
  name: "OpenAlex",
  fields: [["title", "abstract"], ["title"], ["abstract"], ["author"], ["affiliation"], ["all"]],
  phrases: true,
  not: true,
  wildcards: { symbols: "*?", minStem: 3, insideWords: true, insidePhrases: true },
  proximity: { ordered: "none", operands: "terms", wildcards: true },
  dates: { published: "day" },
};

/** In OQL quotation marks turn stemming off, which is what Lumen's terms mean. */
const styleOf = (stemmed: boolean): Style => ({
  operators: { and: "and", or: "or", not: "and not" },
  term: (text) => (stemmed ? `stemmed ${quoted(text)}` : quoted(text)),
  tag: (body, fields, isGroup) => `${TAGS[fields.join()]} has ${isGroup ? body : `(${body})`}`,
  tagsGroups: true,
  near: {
    phrase(_, near) {
      const operands = nodesOf(near).flatMap((node) => (node.kind === "term" ? quoted(node.text) : []));
      return `within ${near.distance} (${operands.join(", ")})`;
    },
  },
  date(range) {
    const { from, to } = daysOf([range]);
    if (from && to) return `(date >= (${from}) and date <= (${to}))`;
    return from ? `date >= (${from})` : `date <= (${to ?? "3000-12-31"})`;
  },
  limit({ name, value }) {
    if (name === "language") return `language is (${languageCode(value)})`;
    return name === "doi" ? `DOI is (${quoted(value)})` : `type is (${TYPES[value.toLowerCase()]})`;
  },
});

function lossOf(clause: Query): Loss | undefined {
  if (clause.kind !== "term" || !clause.fields.includes("all")) return undefined;
  return {
    code: "full-text",
    message: say`In OpenAlex, all fields are the title, abstract and full text.`,
    effect: "broader",
  };
}

/** The text is one OQL query, to which more conditions can be joined by "and". */
export function renderOpenAlex(given: Query, stemmed: boolean): RenderedQuery {
  const language = nodesOf(given).flatMap((node) =>
    node.kind === "limit" && node.name === "language" && languageCode(node.value) ? node.value : [],
  );
  const limits = { language, type: Object.keys(TYPES), doi: true } as const;
  const { query, diagnostics } = adapt(given, { ...ABILITIES, limits });
  if (!query) return unsearchable(diagnostics);
  const conditions = print(query, styleOf(stemmed));
  const text = `works where ${query.kind === "or" ? `(${conditions})` : conditions}`;
  const link = linkTo("https://openalex.org/q", { oql: text });
  return { text, filters: [], diagnostics: [...diagnostics, ...quirksIn(query, lossOf)], link };
}
