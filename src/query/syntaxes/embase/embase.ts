import { say } from "../../../base/phrase.ts";
import { dateRange, yearRange } from "../../reading/dates.ts";
import type { Field, LimitName } from "../../tree.ts";
import { subheadingName } from "../medline.ts";
import {
  clause,
  datesOf,
  eachSubheading,
  FLOATING_SUBHEADING,
  HASH_REFERENCE,
  headingOf,
  headingsOf,
  inFields,
  LANGUAGES,
  limitOf,
  nearRule,
  platformLimit,
  platformText,
  quoted,
  roughly,
  SUBSTANCES,
  tagTable,
  unconfirmedWildcard,
  unionOf,
  unknownField,
} from "../parts.ts";
import type { Place, Scope, Syntax } from "../syntax.ts";

const WRITTEN: Record<Field, string> = {
  title: "ti",
  abstract: "ab",
  keywords: "kw",
  headings: "de",
  author: "au",
  venue: "jt",
  affiliation: "ff",
  all: "",
};

const CODES = tagTable({
  ...Object.fromEntries(Object.entries(WRITTEN).map(([field, code]) => [code, inFields(field as Field)])),
  ta: inFields("venue"),
  "ad|ca": roughly(say`An author's address is read as the affiliation.`, "dropped", "affiliation"),
  tt: roughly(say`The title in its original language is read as the title.`, "dropped", "title"),
  "tn|dn|rn|mn|df": SUBSTANCES,
  it: limitOf("type"),
  la: limitOf("language"),
  lnk: FLOATING_SUBHEADING,
  py: datesOf("published"),
  do: limitOf("doi"),
  ui: limitOf("pmid"),
});

/** Emtree's links to diseases and drugs that MeSH has too. */
const LINKS: Record<string, string> = {
  complications: "dm_co",
  congenital: "dm_cn",
  diagnosis: "dm_di",
  "drug therapy": "dm_dt",
  epidemiology: "dm_ep",
  etiology: "dm_et",
  "prevention & control": "dm_pc",
  radiotherapy: "dm_rt",
  rehabilitation: "dm_rh",
  surgery: "dm_su",
  therapy: "dm_th",
  "adverse effects": "dd_ae",
  pharmacokinetics: "dd_pk",
  pharmacology: "dd_pd",
  toxicity: "dd_to",
};
const TYPES = [
  "article",
  "article in press",
  "chapter",
  "conference abstract",
  "conference paper",
  "conference review",
  "editorial",
  "erratum",
  "letter",
  "note",
  "preprint",
  "review",
  "short survey",
];
const SUFFIX = "(?:/(?:exp|de|mj|syn|br|lnk|d[dmv]_[a-z]{2}(?:,d[dmv]_[a-z]{2})*))+(?![a-z])";
const TAG = String.raw`:\s?([a-z]{2,3}(?:,\s?[a-z]{2,3}(?![a-z]))*)(?![^\s)])`;

function headingScope(suffix: string): Scope {
  const parts = suffix.toLowerCase().split(/[/,]/);
  if (parts.includes("lnk")) return FLOATING_SUBHEADING;
  const subheadings = parts
    .filter((part) => part.includes("_"))
    .map((link) => (Object.values(LINKS).includes(link) ? subheadingName(link.slice(3)) : link));
  const withText = parts.includes("syn") || parts.includes("br");
  const heading = headingsOf("emtree", {
    explode: withText || parts.includes("exp"),
    major: parts.includes("mj"),
    subheadings,
  });
  return withText
    ? unionOf([roughly(say`Emtree's synonyms of this term are left out.`, "narrower", "all"), heading])
    : heading;
}

function bracketLimit(written: string, value: string, kind: string, place: Place) {
  const { span } = place;
  const [from, to = from] = value.split("-");
  if (kind === "py") return dateRange("published", from, to, place);
  if (kind === "lim" && LANGUAGES.includes(value)) return { kind: "limit", name: "language", value, span } as const;
  if (kind === "lim" && TYPES.includes(value)) return { kind: "limit", name: "type", value, span } as const;
  if (kind === "lim" && value === "humans") return headingOf("emtree", "human", { explode: true }, place);
  return platformLimit("embase", written, place);
}

const inQuotes = (text: string) => `'${text.replace(/['"]/g, " ").trim()}'`;
const LIMIT_CODES: Partial<Record<LimitName, string>> = {
  language: "la",
  type: "it",
  subheading: "lnk",
  doi: "do",
  pmid: "ui",
};

export const embase: Syntax = {
  name: "Embase.com",
  example: "'gout'/exp OR (uric NEAR/3 acid*):ti,ab,kw",
  marks: [
    [/['"]\/(?:exp|de|mj)\b|\]\/(?:lim|py)\b/g, 5],
    [/':(?:ti|ab|kw|it)\b/g, 4],
    [/[\w*)"]:(?:ti|ab|kw)\b/g, 2],
  ],
  grammar: {
    rules: [
      HASH_REFERENCE,
      [
        new RegExp(TAG, "iy"),
        ([, list = ""], place) => ({
          type: "suffix",
          scope: unionOf(
            list
              .toLowerCase()
              .split(/,\s?/)
              .map((code) => CODES.get(code) ?? unknownField(`:${code}`, place)),
          ),
        }),
      ],
      [new RegExp(SUFFIX, "iy"), ([suffix]) => ({ type: "suffix", scope: headingScope(suffix) })],
      [
        /\[([^[\]]{1,60})\]\/(lim|py|sd|aip)/iy,
        ([written, value = "", kind = ""], place) =>
          clause(bracketLimit(written, value.toLowerCase(), kind.toLowerCase(), place)),
      ],
      nearRule(/NEAR\/(\d+)/iy, { offset: 1 }),
      nearRule(/NEXT\/(\d+)/iy, { offset: 1, ordered: true }),
    ],
    phrase: /'((?:[^']|(?<=\p{L})'(?=\p{L})){0,2000}?)'(?!\p{L})|"([^"]*)"/uy,
    word: new RegExp(String.raw`(?!')(?:[^\s()"[\]:/]|(?!${TAG}|${SUFFIX})[:/])+`, "iy"),
    lowerCaseOperators: "accepted",
    precedence: [["near"], ["and", "or", "not"]],
    proximityDoubt: say`Embase.com says that no operator outranks another, which may include NEAR and NEXT.`,
    adjacent: "and",
    untagged: inFields("all"),
  },
  abilities: {
    name: "Embase.com",
    fields: "any",
    phrases: true,
    not: true,
    wildcards: { symbols: "*?$", minStem: 1, insideWords: true, insidePhrases: true },
    proximity: { ordered: "any", operands: "groups", wildcards: true },
    headings: { vocabulary: "emtree", explode: true, major: true, subheadings: Object.keys(LINKS) },
    dates: { published: "year" },
    limits: { language: true, type: TYPES, subheading: Object.keys(LINKS), doi: true, pmid: true },
    platform: "embase",
  },
  style: {
    term: (text) => (quoted(text).startsWith('"') ? inQuotes(quoted(text)) : quoted(text)),
    tag: (body, fields) => `${body}:${fields.map((field) => WRITTEN[field]).join(",")}`,
    untagged: ["all"],
    tagsGroups: true,
    near: { operator: ({ ordered, distance }) => `${ordered ? "NEXT" : "NEAR"}/${distance + 1}` },
    heading: (heading) =>
      eachSubheading(heading, (subheading) => {
        const parts = [
          heading.explode && "exp",
          heading.major && "mj",
          subheading && (LINKS[subheading] ?? subheading),
        ].filter(Boolean);
        return `${inQuotes(heading.name)}/${parts.join("/") || "de"}`;
      }),
    date: (range) => `[${yearRange(range)}]/py`,
    limit: ({ name, value }) => (name === "platform" ? platformText(value) : `${inQuotes(value)}:${LIMIT_CODES[name]}`),
    reference: (number) => `#${number}`,
    lineStart: (number) => `#${number} `,
    caveat: unconfirmedWildcard("Embase.com"),
  },
};
