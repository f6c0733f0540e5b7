import { say } from "../../../base/phrase.ts";
import { SUBHEADINGS, subheadingCode, subheadingName } from "../medline.ts";
import {
  clause,
  fieldTags,
  HASH_REFERENCE,
  headingOf,
  inFields,
  limitOf,
  lineRange,
  quoted,
  quotedName,
  tagTable,
  uncertainNear,
  unconfirmedWildcard,
  unionOf,
  unknownField,
  wordForms,
} from "../parts.ts";
import type { Rule, Scope, Syntax } from "../syntax.ts";

const NAME = "Cochrane Library";

// Its keywords hold the words of MeSH and Emtree headings too.
const FIELDS = fieldTags({
  "ti,ab,kw": ["title", "abstract", "keywords", "headings"],
  "ti,ab": ["title", "abstract"],
  ti: ["title"],
  ab: ["abstract"],
  kw: ["keywords", "headings"],
  au: ["author"],
  so: ["venue"],
  "": ["all"],
});
const CODES = tagTable({ ...FIELDS.scopes, pt: limitOf("type"), doi: limitOf("doi"), la: limitOf("language") });
const withForms = (scope: Scope): Scope => ({ ...scope, looseLoss: wordForms(NAME) });
const TAG = String.raw`:\s?([a-z]{2,3}(?:,\s?[a-z]{2,3}(?![a-z]))*)(?![^\s)])`;

const HEADING_RULES: Rule[] = [
  [
    /\[mh\s+(\^?)\s?(?:"([^"]*)"|([^[\]/"]*))\s?(\[mj\])?\s?(?:\/([a-z, ]+))?\s?(\[mj\])?\]/iy,
    ([, only, inQuotes, bare, major, codes, majorAfter], place) => {
      const subheadings = codes?.split(",") ?? [];
      const name = inQuotes ?? bare ?? "";
      if (name.trim() || subheadings.length !== 1) {
        return clause(
          headingOf("mesh", name, { explode: !only, major: Boolean(major ?? majorAfter), subheadings }, place),
        );
      }
      return clause({ kind: "limit", name: "subheading", value: subheadingName(codes ?? ""), span: place.span });
    },
  ],
  [
    /MeSH descriptor:?\s\[?([^[\]\n]{1,200}?)\]?,?\s(explode (?:all trees|trees? [\d, ]*\d)|\d+ tree\(s\) exploded|this term only)(?:\s(?:and )?with qualifier(?:s|\(s\))?:\s?(?:\[([^\]]*)\]|((?:[A-Z]{2}\b,? ?)+)))?/iy,
    ([, name = "", reach = "", named, codes], place) => {
      const subheadings =
        (named ?? codes)
          ?.split(",")
          .map((each) => each.replace(/.* - /, ""))
          .filter((each) => each.trim()) ?? [];
      return clause(headingOf("mesh", name, { explode: !/only/i.test(reach), subheadings }, place));
    },
  ],
];

export const cochrane: Syntax = {
  name: NAME,
  example: "[mh Gout] OR (uric NEAR/3 acid*):ti,ab,kw",
  marks: [
    [/MeSH descriptor|\[mh [\^"\w/]|Word variations have been searched|\{(?:OR|AND) #|^Title abstract keyword\b/gi, 20],
    [/\sNEXT\s/g, 4],
    [/[\w*]:(?:ti|ab|kw)\b/g, 2],
    [/[)"]:(?:ti|ab|kw)\b/g, 3],
  ],
  grammar: {
    rules: [
      HASH_REFERENCE,
      ...HEADING_RULES,
      [
        new RegExp(TAG, "iy"),
        ([, list = ""], place) => ({
          type: "suffix",
          scope: withForms(
            unionOf(
              list
                .toLowerCase()
                .split(/,\s?/)
                .map((code) => CODES.get(code) ?? unknownField(`:${code}`, place)),
            ),
          ),
        }),
      ],
      [
        /\{(or|and)\s+(#\d+(?:\s?[-,]\s?#\d+)*)\}/iy,
        ([, operator = "", list = ""], place) => clause(lineRange(operator, list, place)),
      ],
      [
        /Title Abstract Keyword:?(?=\s)/iy,
        (_, { span, findings }) => {
          const message = say`This names a box of the search form, which is taken to cover the rest of the line.`;
          findings.diagnostics.push({
            code: "field-approximated",
            severity: "note",
            message,
            span,
            effect: "narrower",
          });
          return { type: "prefix", scope: withForms(inFields("title", "abstract", "keywords", "headings")) };
        },
      ],
      [/NEXT(?![^\s("])/iy, () => ({ type: "near", distance: 0, ordered: true })],
      uncertainNear(/NEXT\/(\d+)/iy, NAME, { ordered: true }),
      uncertainNear(/NEAR(?:\/(\d+)|(?![^\s("]))/iy, NAME, { bare: 6 }),
    ],
    word: new RegExp(String.raw`(?:[^\s()"[\]{}:]|(?!${TAG}):)+`, "iy"),
    lowerCaseOperators: "accepted",
    precedence: [["near"], ["not"], ["and"], ["or"]],
    precedenceDoubt: say`The Cochrane Library is said to take NOT first, then AND, then OR.`,
    adjacent: "and",
    prefixReach: "onwards",
    untagged: withForms(inFields("all")),
    wildcards(text, { span, findings }) {
      if (/[*?].* | .*[*?]/.test(text)) {
        findings.warn(
          "wildcard-in-phrase",
          say`${NAME} ignores wildcards inside quotes. Join the words with NEXT.`,
          span,
        );
      }
      return text.replaceAll("$", "*").replaceAll("?", "$");
    },
    foreignWildcards: /\$/,
    clutter: [/\(Word variations have been searched\)/gi],
    filterNote:
      /(?<=\s)(?:with (?:Publication Year|Cochrane Library publication date)|in (?:Trials|Cochrane (?:Reviews|Protocols)))\b/,
  },
  abilities: {
    name: NAME,
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*$", minStem: 0, insideWords: true, insidePhrases: false },
    proximity: { ordered: "any", operands: "groups", wildcards: true, uncertain: true },
    headings: { vocabulary: "mesh", explode: true, major: true, subheadings: SUBHEADINGS },
    limits: { subheading: SUBHEADINGS, doi: true },
  },
  style: {
    term: (text) => quoted(text).replaceAll("$", "?"),
    tag: (body, fields) => `${body}:${FIELDS.tagOf(fields)}`,
    untagged: ["all"],
    tagsGroups: true,
    near: {
      operator: ({ ordered, distance }) =>
        ordered && distance === 0 ? "NEXT" : `${ordered ? "NEXT" : "NEAR"}/${distance}`,
    },
    heading({ name, explode, major, subheadings }) {
      const codes = subheadings.map((each) => subheadingCode(each).toUpperCase()).join(",");
      return `[mh ${explode ? "" : "^"}${quotedName(name)}${major ? "[mj]" : ""}${codes && `/${codes}`}]`;
    },
    limit: ({ name, value }) =>
      name === "subheading" ? `[mh /${subheadingCode(value).toUpperCase()}]` : `${quotedName(value)}:doi`,
    reference: (number) => `#${number}`,
    lineStart: (number) => `#${number} `,
    expandsBareWords: () => true,
    caveat: unconfirmedWildcard(NAME),
  },
};
