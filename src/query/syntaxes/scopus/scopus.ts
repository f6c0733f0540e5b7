import { say } from "../../../base/phrase.ts";
import { tidy } from "../../reading/characters.ts";
import { dateRange } from "../../reading/dates.ts";
import { excerpt } from "../../reading/findings.ts";
import type { LimitName, Query } from "../../tree.ts";
import {
  clause,
  fieldTags,
  HASH_REFERENCE,
  inFields,
  limitOf,
  nearRule,
  platformLimit,
  platformOnly,
  platformText,
  quoted,
  quotedName,
  roughly,
  SUBSTANCES,
  tagTable,
  unknownField,
} from "../parts.ts";
import type { Place, Syntax, ValueReader } from "../syntax.ts";

// KEY holds the index terms as well as the authors' keywords.
const FIELDS = fieldTags({
  "TITLE-ABS-KEY": ["title", "abstract", "keywords", "headings"],
  "TITLE-ABS": ["title", "abstract"],
  KEY: ["keywords", "headings"],
  TITLE: ["title"],
  ABS: ["abstract"],
  AUTHKEY: ["keywords"],
  INDEXTERMS: ["headings"],
  AUTH: ["author"],
  SRCTITLE: ["venue"],
  AFFIL: ["affiliation"],
  ALL: ["all"],
});

const TYPE_CODES = new Map([
  ["article", "ar"],
  ["review", "re"],
  ["letter", "le"],
  ["editorial", "ed"],
  ["note", "no"],
  ["erratum", "er"],
  ["book", "bk"],
  ["chapter", "ch"],
  ["conference-paper", "cp"],
]);
const typeName = (text: string) =>
  [...TYPE_CODES].find(([, code]) => code === text.toLowerCase())?.[0] ?? text.toLowerCase();
const OTHER_TYPE_CODES = /^(?:ab|bz|cr|dp|ip|mm|pr|rp|sh|tb)$/;

const readType: ValueReader = (text, { span, findings }) => {
  const value = typeName(tidy(text));
  if (OTHER_TYPE_CODES.test(value)) return { kind: "limit", name: "platform", value: `scopus:DOCTYPE(${value})`, span };
  if (!value) return findings.error("empty-term", say`The limit has no value.`, span);
  const message = say`DOCTYPE takes codes such as ar and re, so in Scopus “${excerpt(text)}” finds nothing. It is read as a publication type.`;
  const loss = TYPE_CODES.has(value) ? undefined : ({ code: "unknown-type", message, effect: "broader" } as const);
  return findings.approximate({ kind: "limit", name: "type", value, span }, loss);
};
const OWN_TAGS = [
  "SUBJAREA",
  "SRCTYPE",
  "ISSN",
  "ISBN",
  "EID",
  "AF-ID",
  "AU-ID",
  "INDEX",
  "PUBSTAGE",
  "REF",
  "FUND-ALL",
  "FUND-SPONSOR",
  "OA",
  "CONF",
  "PUBLISHER",
];

const TAGS = tagTable({
  ...FIELDS.scopes,
  "title-abs-key-auth": inFields("title", "abstract", "keywords", "headings", "author"),
  "author-name|authlastname": inFields("author"),
  exactsrctitle: roughly(say`An exact source title is read as words of the title.`, "broader", "venue"),
  "affilcountry|affilcity|affilorg": roughly(say`It is read as any part of the affiliation.`, "broader", "affiliation"),
  "chem|chemname|casregnumber|tradename": SUBSTANCES,
  language: limitOf("language"),
  doctype: { values: [readType] },
  doi: limitOf("doi"),
  pmid: limitOf("pmid"),
  ...Object.fromEntries(
    OWN_TAGS.map((tag) => [tag.toLowerCase(), platformOnly("scopus", (text) => `${tag}(${quotedName(text)})`)]),
  ),
});

/** The website's refinements. Those that the tree has become clauses, since the API ignores LIMIT-TO. */
function refinement(written: string, verb: string, field: string, value: string, place: Place): Query | undefined {
  if (verb === "limit-to" && field === "pubyear") return dateRange("published", value, value, place);
  const read = verb === "limit-to" && (field === "language" || field === "doctype") && TAGS.get(field)?.values?.[0];
  return read ? read(value, place) : platformLimit("scopus", written, place);
}

function yearBound(comparison: string, year: number, place: Place) {
  if (comparison === ">" || comparison === "aft") return dateRange("published", String(year + 1), undefined, place);
  if (comparison === "<" || comparison === "bef") return dateRange("published", undefined, String(year - 1), place);
  return dateRange("published", String(year), String(year), place);
}

const LIMIT_TAGS: Partial<Record<LimitName, string>> = { language: "LANGUAGE", doi: "DOI", pmid: "PMID" };
const PLURALS = say`Scopus also finds plurals and other spellings of a word, even in quotes.`;

export const scopus: Syntax = {
  name: "Scopus",
  example: "TITLE-ABS-KEY(gout OR (uric W/2 acid*)) AND PUBYEAR > 2014",
  marks: [
    [/\b(?:TITLE-ABS(?:-KEY)?|AUTHKEY|INDEXTERMS|LIMIT-TO|SRCTITLE|DOCTYPE)\s*\(|\bPUBYEAR\b/gi, 5],
    [/\b(?:TITLE|ABS|KEY)\s?\(|\sW\/\d/g, 3],
  ],
  findsVariants: true,
  grammar: {
    rules: [
      HASH_REFERENCE,
      [
        /(LIMIT-TO|EXCLUDE)\s*\(\s*([A-Z-]+)\s*,\s*(?:"([^"]*)"|([^()\s"]+))\s*\)/iy,
        ([written, verb = "", field = "", inQuotes, bare], place) =>
          clause(refinement(written, verb.toLowerCase(), field.toLowerCase(), inQuotes ?? bare ?? "", place)),
      ],
      [
        /PUBYEAR\s*([<>=]|AFT|BEF|IS)\s*(\d+)/iy,
        ([, comparison = "", year], place) => clause(yearBound(comparison.toLowerCase(), Number(year), place)),
      ],
      [
        /(?!(?:AND|OR|NOT)\b)([A-Z][A-Z-]{1,24})(\s*)(?=\()/iy,
        ([, tag = "", space], place) => {
          const scope = TAGS.get(tag.toLowerCase());
          // In lower case and apart from the bracket, "key (a OR b)" is a search word.
          if (scope && (!space || tag === tag.toUpperCase() || tag.includes("-"))) return { type: "prefix", scope };
          return /^[A-Z-]+$/.test(tag) && (!space || tag.includes("-"))
            ? { type: "prefix", scope: unknownField(tag, place) }
            : undefined;
        },
      ],
      nearRule(/W\/(\d+)/iy),
      nearRule(/PRE\/(\d+)/iy, { ordered: true }),
      [/\{([^{}]*)\}/y, ([, text = ""]) => ({ type: "phrase", text: text.replace(/[*?$]/g, " ") })],
    ],
    word: /[^\s()"[\]{}]+/y,
    lowerCaseOperators: "accepted",
    precedence: [["or"], ["near"], ["and"], ["not"]],
    precedenceDoubt: say`Scopus took OR first, then proximity, AND and AND NOT, and announced another order for 2026.`,
    uniformChains: true,
    adjacent: "and",
    untagged: inFields("all"),
    foreignWildcards: /\$/,
    wildcards: (text) => text.replace(/\$(?!\w)/g, "*"),
    remark: { when: /\S/, message: say`${PLURALS} Elsewhere they may need truncation.` },
  },
  abilities: {
    name: "Scopus",
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*?", minStem: 0, insideWords: true, insidePhrases: true },
    proximity: { ordered: "any", operands: "groups", wildcards: true, maxDistance: 255 },
    dates: { published: "year" },
    limits: { language: true, type: [...TYPE_CODES.keys()], doi: true, pmid: true },
    platform: "scopus",
  },
  style: {
    operators: { and: "AND", or: "OR", not: "AND NOT" },
    term: quoted,
    tag: (body, fields, isGroup) => `${FIELDS.tagOf(fields)}${isGroup ? body : `(${body})`}`,
    tagsGroups: true,
    near: { operator: ({ ordered, distance }) => `${ordered ? "PRE" : "W"}/${distance}` },
    date({ from, to }) {
      if (from && from === to) return `PUBYEAR = ${from}`;
      const [after, before] = [`PUBYEAR > ${Number(from ?? 1001) - 1}`, `PUBYEAR < ${Number(to) + 1}`];
      if (!to) return after;
      return from ? `(${after} AND ${before})` : before;
    },
    limit({ name, value }) {
      if (name === "platform") return platformText(value);
      return name === "type"
        ? `DOCTYPE(${TYPE_CODES.get(value.toLowerCase()) ?? quotedName(value)})`
        : `${LIMIT_TAGS[name]}(${quotedName(value)})`;
    },
    reference: (number) => `#${number}`,
    lineStart: (number) => `#${number} `,
    remark: PLURALS,
    caveat: (query) =>
      query.kind === "limit" && query.name === "type"
        ? {
            code: "type-differs",
            message: say`Scopus assigns its own document types, and may not give “${query.value}” to the same records.`,
            effect: "narrower",
            severity: "note",
          }
        : undefined,
  },
};
