import { say } from "../../../base/phrase.ts";
import { languageName } from "../../../works/languages.ts";
import { plainCharacters, tidy } from "../../reading/characters.ts";
import { dateRange } from "../../reading/dates.ts";
import { fieldSet } from "../../shape.ts";
import { DEFAULT_FIELDS, FIELDS, LIMITS, type LimitName, VOCABULARIES, type Vocabulary } from "../../tree.ts";
import type { Scope, Syntax, ValueReader } from "../syntax.ts";

const DATES = { year: "published", date: "published", entered: "entered" } as const;
const TAGS = [...FIELDS, ...VOCABULARIES, ...Object.keys(DATES), ...LIMITS];

const unescaped = (text: string) => (text.includes("\\") ? text.replace(/\\(.)/g, "$1") : text);
const escaped = (text: string) => tidy(plainCharacters(text)).replace(/["\\]/g, "\\$&");
const BARE = /^(?!(?:and|or|not|\d+)$)[\p{L}\p{N}*?$][\p{L}\p{N}\p{M}*?$-]*$/iu;
const literal = (text: string) => (BARE.test(text) && !/^(?:NEAR|PRE)$/.test(text) ? text : `"${escaped(text)}"`);

const heading =
  (vocabulary: Vocabulary, options: readonly string[]): ValueReader =>
  (text, { span, findings }) => {
    const [name, ...rest] = (text.match(/(?:[^/\\]|\\.)+/g) ?? []).map((part) => unescaped(part).trim());
    if (!name) return findings.error("empty-term", say`The heading has no name.`, span);
    const subheadings = rest.filter(Boolean).map((part) => part.toLowerCase());
    const [explode, major] = [!options.includes("noexp"), options.includes("major")];
    return { kind: "heading", vocabulary, name, explode, major, subheadings, span };
  };

const limit =
  (name: LimitName): ValueReader =>
  (text, { span, findings }) => {
    if (!text) return findings.error("empty-term", say`The limit has no value.`, span);
    const value = unescaped(text);
    return { kind: "limit", name, value: name === "language" ? languageName(value) : value, span };
  };

function scopeOf(tag: string): Scope | undefined {
  const names = tag.split(",");
  const fields = FIELDS.filter((field) => names.includes(field));
  if (fields.length === new Set(names).size) return { fields: fieldSet(fields) };
  const [first, ...options] = tag.split(".");
  const vocabulary = VOCABULARIES.find((each) => each === first);
  if (vocabulary && options.every((option) => option === "noexp" || option === "major")) {
    return { values: [heading(vocabulary, options)] };
  }
  const name = LIMITS.find((each) => each === tag);
  if (name) return { values: [limit(name)] };
  const basis = Object.entries(DATES).find(([each]) => each === tag)?.[1];
  if (!basis) return undefined;
  const range: ValueReader = (text, place) => {
    const [, from = text, to = text] = /^(.*?)\.\.(.*)$/.exec(text) ?? /^(\d{4})-(\d{4})$/.exec(text) ?? [];
    return dateRange(basis, from, to, place);
  };
  return { values: [range] };
}

export const lumen: Syntax = {
  name: "Lumen",
  example: 'title:(nudg* OR "choice architecture") AND year:2015..',
  marks: [[new RegExp(`(?<![\\w"'\\[:])(?:${TAGS.join("|")})(?:[,.][a-z]+){0,7}:(?=\\S)`, "g"), 3]],
  grammar: {
    rules: [
      [
        /#(\d+)(?![^\s()])/y,
        ([, number], { span }) => ({ type: "clause", query: { kind: "line", number: Number(number), span } }),
      ],
      [
        /(NEAR|PRE)\/(\d+)(?![^\s()"])/iy,
        ([, name = "", distance]) => ({
          type: "near",
          distance: Number(distance),
          ordered: name.toUpperCase() === "PRE",
        }),
      ],
      [
        /(?:NEAR|PRE)(?:\/[^\s()"]*)?(?![^\s()"])/y,
        (_, { span, findings }) => {
          findings.error("bad-proximity", say`Say how many words may stand between, as in NEAR/2.`, span);
          return { type: "near", distance: 0, ordered: false };
        },
      ],
      [
        /([a-z][a-z,.]{0,80}):(?!\/\/)(\s?)/iy,
        ([, tag = "", space], { span, findings }) => {
          const scope = scopeOf(tag.toLowerCase());
          if (scope) return { type: "prefix", scope };
          if (space) return undefined;
          findings.error(
            "unknown-field",
            say`There is no field “${tag}”. Use one of ${TAGS.join(", ")}, or put the text in quotes.`,
            span,
          );
          return { type: "prefix", scope: { fields: DEFAULT_FIELDS } };
        },
      ],
    ],
    phrase: /"((?:[^"\\]|\\.)*)"/y,
    lowerCaseOperators: "accepted",
    precedence: [["near"], ["and", "not", "or"]],
    strict: { mixing: true, proximity: true },
    adjacent: "and",
    prefixReach: "word",
    untagged: { fields: DEFAULT_FIELDS },
    wildcards: unescaped,
    comments: true,
  },
  style: {
    term: literal,
    tag: (body, fields) => `${fieldSet(fields).join(",")}:${body}`,
    untagged: DEFAULT_FIELDS,
    tagsGroups: true,
    near: { operator: ({ ordered, distance }) => `${ordered ? "PRE" : "NEAR"}/${distance}` },
    heading({ vocabulary, name, explode, major, subheadings }) {
      const parts = [name, ...subheadings].map((part) => escaped(part).replaceAll("/", "\\/"));
      return `${vocabulary}${major ? ".major" : ""}${explode ? "" : ".noexp"}:"${parts.join("/")}"`;
    },
    date({ basis, from = "", to = "" }) {
      const published = from.length > 4 || to.length > 4 ? "date" : "year";
      return `${basis === "entered" ? basis : published}:${from && from === to ? from : `${from}..${to}`}`;
    },
    limit: ({ name, value }) => `${name}:${literal(value)}`,
    reference: (number) => `#${number}`,
    lineStart: (number) => `${number}. `,
  },
};
