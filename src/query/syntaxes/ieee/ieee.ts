import { say } from "../../../base/phrase.ts";
import {
  fieldTags,
  HASH_REFERENCE,
  inFields,
  limitOf,
  quoted,
  quotedName,
  roughly,
  tagTable,
  uncertainNear,
  unconfirmedWildcard,
  unknownField,
  wordForms,
} from "../parts.ts";
import type { Syntax } from "../syntax.ts";

const NAME = "IEEE Xplore";

const FIELDS = fieldTags({
  "Document Title": ["title"],
  Abstract: ["abstract"],
  "Author Keywords": ["keywords"],
  "Index Terms": ["keywords", "headings"],
  Authors: ["author"],
  "Publication Title": ["venue"],
  "Author Affiliations": ["affiliation"],
  "All Metadata": ["all"],
});
const TAGS = tagTable({
  ...FIELDS.scopes,
  "ieee terms|mesh_terms|inspec controlled terms": inFields("headings"),
  "full text & metadata|full text only": roughly(say`Full text is read as all fields.`, "dropped", "all"),
  doi: limitOf("doi"),
});
const wildcardCaveat = unconfirmedWildcard(NAME);

export const ieee: Syntax = {
  name: NAME,
  example: '"Document Title":gout OR ("Abstract":uric NEAR/3 "Abstract":acid)',
  marks: [
    [
      /"(?:Document Title|Abstract|All Metadata|Author Keywords|Index Terms|IEEE Terms|Publication Title|Authors|Author Affiliations)":|\sONEAR\/\d/gi,
      6,
    ],
  ],
  grammar: {
    rules: [
      HASH_REFERENCE,
      [
        /"([A-Za-z &_]{3,30})"\s?:/y,
        ([, tag = ""], place) => ({
          type: "prefix",
          scope: { ...(TAGS.get(tag.toLowerCase()) ?? unknownField(tag, place)), looseLoss: wordForms(NAME) },
        }),
      ],
      uncertainNear(/NEAR\/(\d+)/y, NAME),
      uncertainNear(/ONEAR\/(\d+)/y, NAME, { ordered: true }),
    ],
    lowerCaseOperators: "flagged",
    precedence: [["near"], ["not"], ["and"], ["or"]],
    precedenceDoubt: say`${NAME} is said to take proximity first, then NOT, AND and OR.`,
    adjacent: "and",
    prefixReach: "words",
    untagged: { ...inFields("all"), looseLoss: wordForms(NAME) },
    foreignWildcards: /\$/,
    wildcards: (text) => text.replaceAll("$", "*"),
  },
  abilities: {
    name: NAME,
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*?", minStem: 3, stemOnEitherSide: true, insideWords: true, insidePhrases: true },
    proximity: { ordered: "any", operands: "groups", wildcards: true, uncertain: true },
    limits: { doi: true },
  },
  style: {
    term: quoted,
    tag: (body, fields) => `"${FIELDS.tagOf(fields)}":${body}`,
    tagsGroups: false,
    near: { operator: ({ ordered, distance }) => `${ordered ? "ONEAR" : "NEAR"}/${Math.max(1, distance)}` },
    limit: ({ value }) => `"DOI":${quotedName(value)}`,
    expandsBareWords: () => true,
    caveat: (query) =>
      query.kind === "near" && query.distance === 0
        ? {
            code: "distance-uncertain",
            message: say`${NAME}'s least distance may allow one word between.`,
            effect: "broader",
            severity: "note",
          }
        : wildcardCaveat(query),
    ceilings: [
      { count: /[*?]/g, most: 10, what: "wildcards" },
      { count: /":/g, most: 25, what: "terms" },
    ],
  },
};
