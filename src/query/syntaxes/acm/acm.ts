import { say } from "../../../base/phrase.ts";
import {
  fieldTags,
  inFields,
  limitOf,
  quoted,
  quotedName,
  roughly,
  tagTable,
  unconfirmedWildcard,
  unknownField,
  wordForms,
} from "../parts.ts";
import type { Syntax } from "../syntax.ts";

const NAME = "ACM Digital Library";

const FIELDS = fieldTags({
  Title: ["title"],
  Abstract: ["abstract"],
  Keyword: ["keywords"],
  ContribAuthor: ["author"],
  Affiliation: ["affiliation"],
  AllField: ["all"],
});
const TAGS = tagTable({
  ...FIELDS.scopes,
  author: inFields("author"),
  fulltext: roughly(say`Full text is read as all fields.`, "dropped", "all"),
  doi: limitOf("doi"),
});
const wildcardCaveat = unconfirmedWildcard(NAME);

export const acm: Syntax = {
  name: NAME,
  example: 'Title:(gout) OR Abstract:("uric acid"~2)',
  marks: [
    [/\b(?:AllField|Keyword|ContribAuthor|Fulltext):\(|"~\d/g, 4],
    [/\b(?:Title|Abstract):\(/g, 1],
  ],
  grammar: {
    rules: [
      [
        /([a-z]{3,20}):(?=[("\w*?])/iy,
        ([, tag = ""], place) => ({
          type: "prefix",
          scope: { ...(TAGS.get(tag.toLowerCase()) ?? unknownField(tag, place)), looseLoss: wordForms(NAME) },
        }),
      ],
      [/"([^"]*)"~(\d+)/y, ([, text = "", slop]) => ({ type: "phrase", text, slop: Number(slop) })],
    ],
    lowerCaseOperators: "flagged",
    precedence: [["near"], ["not"], ["and"], ["or"]],
    precedenceDoubt: say`ACM's order is not documented.`,
    adjacent: "or",
    prefixReach: "word",
    untagged: { ...inFields("all"), looseLoss: wordForms(NAME) },
    foreignWildcards: /\$/,
    wildcards: (text) => text.replaceAll("$", "*"),
  },
  abilities: {
    name: NAME,
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*?", minStem: 1, insideWords: true, insidePhrases: false },
    proximity: { ordered: "none", operands: "loose", wildcards: false },
    limits: { doi: true },
  },
  style: {
    term: quoted,
    tag: (body, fields, isGroup) => `${FIELDS.tagOf(fields)}:${isGroup ? body : `(${body})`}`,
    tagsGroups: true,
    near: { phrase: (words, { distance }) => `${quoted(words)}~${distance}` },
    limit: ({ value }) => `DOI:(${quotedName(value)})`,
    expandsBareWords: () => true,
    caveat: (query) =>
      query.kind === "near"
        ? {
            code: "distance-uncertain",
            message: say`ACM may count words in the other order as further apart.`,
            effect: "narrower",
            severity: "note",
          }
        : wildcardCaveat(query),
  },
};
