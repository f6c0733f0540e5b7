import { say } from "../../../base/phrase.ts";
import { dateRange, yearRange } from "../../reading/dates.ts";
import type { LimitName } from "../../tree.ts";
import {
  clause,
  datesOf,
  fieldTags,
  HASH_REFERENCE,
  inFields,
  limitOf,
  nearRule,
  platformOnly,
  platformText,
  quoted,
  quotedName,
  roughly,
  tagTable,
  unconfirmedWildcard,
  unknownField,
  wordForms,
} from "../parts.ts";
import type { Scope, Syntax } from "../syntax.ts";

const NAME = "Web of Science";

const FIELDS = fieldTags({
  TS: ["title", "abstract", "keywords"],
  TI: ["title"],
  AB: ["abstract"],
  AK: ["keywords"],
  AU: ["author"],
  SO: ["venue"],
  AD: ["affiliation"],
  ALL: ["all"],
});
const PLUS = say`TS= also searches Keywords Plus, which other platforms lack.`;
const TOPIC: Scope = {
  ...inFields("title", "abstract", "keywords"),
  loss: { code: "extra-fields", message: PLUS, effect: "narrower", severity: "note" },
  looseLoss: wordForms(NAME),
};
const OWN_TAGS = [
  "WC",
  "SU",
  "CU",
  "CI",
  "PS",
  "FO",
  "FG",
  "FT",
  "FD",
  "IS",
  "UT",
  "AI",
  "CF",
  "ED",
  "PUBL",
  "SDG",
  "EDN",
];
const days = (basis: "published" | "entered"): Scope => ({
  values: [(text, place) => dateRange(basis, text.split("/")[0], text.split("/").at(-1), place)],
});

const TAGS = tagTable({
  ...FIELDS.scopes,
  "ts|topic": TOPIC,
  "ti|title": { ...inFields("title"), looseLoss: wordForms(NAME) },
  "ab|abstract": { ...inFields("abstract"), looseLoss: wordForms(NAME) },
  "all fields": inFields("all"),
  "author keywords": inFields("keywords"),
  kp: roughly(say`Keywords Plus is read as keywords.`, "dropped", "keywords"),
  "og|oo": inFields("affiliation"),
  "py|publication years": datesOf("published"),
  dop: days("published"),
  ld: days("entered"),
  "la|languages": limitOf("language"),
  "dt|document types": limitOf("type", (text) =>
    text.toLowerCase().replace("review article", "review").replace("editorial material", "editorial"),
  ),
  do: limitOf("doi"),
  pmid: limitOf("pmid"),
  ...Object.fromEntries(
    OWN_TAGS.map((tag) => [tag.toLowerCase(), platformOnly("wos", (text) => `${tag}=(${quotedName(text)})`)]),
  ),
});
const LIMIT_TAGS: Partial<Record<LimitName, string>> = { language: "LA", type: "DT", doi: "DO", pmid: "PMID" };
const wildcardCaveat = unconfirmedWildcard(NAME);

export const wos: Syntax = {
  name: NAME,
  example: "TS=(gout OR (uric NEAR/2 acid*)) AND PY=(2015-2020)",
  marks: [
    [/\b(?:TS|TI|AB|AK|ALL|PY|SO|AU|DT|LA)\s?=/g, 4],
    [/\((?:Topic|Document Types|Languages)\)/g, 4],
  ],
  grammar: {
    rules: [
      HASH_REFERENCE,
      [
        /([a-z]{2,5})\s*=/iy,
        ([, tag = ""], place) => ({
          type: "prefix",
          scope: TAGS.get(tag.toLowerCase()) ?? unknownField(`${tag}=`, place),
        }),
      ],
      nearRule(/NEAR(?:\/(\d+)|(?![^\s("]))/iy, { bare: 15 }),
      // Outside an address, SAME is AND.
      [/SAME(?![^\s("])/y, () => ({ type: "operator", operator: "and" })],
      [
        // The search history names a refinement after its value.
        /(?!(?:and|or|not) )(\w+(?: (?!(?:and|or|not) )\w+){0,2}) \((Document Types|Languages|Publication Years)\)/iy,
        ([, value = "", name = ""], place) => clause(TAGS.get(name.toLowerCase())?.values?.[0]?.(value, place)),
      ],
      [
        /\((Topic|Title|Abstract|All Fields|Author Keywords)\)(?<!(?:=|\b(?:AND|OR|NOT))\s?\([^()]*\))/y,
        (match, place) => {
          if (
            /\b(?:AND|OR|NOT)\s[^()]*$/i.test(
              match.input
                .slice(Math.max(0, match.index - 200), match.index)
                .replace(/.*\((?:Topic|Title|Abstract|All Fields|Author Keywords)\)\s*\w+/, ""),
            )
          ) {
            place.findings.error("unknown-field", say`Put brackets around all that ${match[0]} covers.`, place.span);
          }
          return { type: "suffix", scope: TAGS.get(match[1]?.toLowerCase() ?? "") ?? TOPIC };
        },
      ],
    ],
    lowerCaseOperators: "accepted",
    precedence: [["near"], ["not"], ["and"], ["or"]],
    strict: { proximity: true },
    adjacent: "and",
    prefixReach: "onwards",
    untagged: TOPIC,
  },
  abilities: {
    name: NAME,
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*?$", minStem: 3, stemOnEitherSide: true, insideWords: true, insidePhrases: true },
    proximity: {
      ordered: "none",
      operands: "groups",
      wildcards: true,
      fields: FIELDS.sets.filter((fields) => !fields.includes("all")),
    },
    dates: { published: "year" },
    limits: {
      language: true,
      type: ["article", "review", "letter", "editorial", "proceedings paper", "meeting abstract", "book chapter"],
      doi: true,
      pmid: true,
    },
    platform: "wos",
  },
  style: {
    term: quoted,
    tag: (body, fields, isGroup) => `${FIELDS.tagOf(fields)}=${isGroup ? body : `(${body})`}`,
    tagsGroups: true,
    near: { operator: ({ distance }) => `NEAR/${distance}` },
    date: (range) => `PY=(${yearRange(range)})`,
    limit: ({ name, value }) =>
      name === "platform"
        ? platformText(value)
        : `${LIMIT_TAGS[name]}=(${quotedName(value === "editorial" ? "editorial material" : value)})`,
    reference: (number) => `#${number}`,
    lineStart: (number) => `#${number} `,
    expandsBareWords: (fields) => fields.includes("title") || fields.includes("abstract"),
    caveat: (query) =>
      wildcardCaveat(query) ??
      (query.kind === "term" && FIELDS.tagOf(query.fields) === "TS"
        ? { code: "extra-fields", message: PLUS, effect: "broader", severity: "note" }
        : undefined),
    ceilings: [{ when: /\bALL=/, count: / (?:AND|OR|NOT) /g, most: 49, what: say`operators in All Fields` }],
  },
};
