import { say } from "../../../base/phrase.ts";
import { dateRange, FIRST_YEAR, LAST_YEAR } from "../../reading/dates.ts";
import type { LimitName } from "../../tree.ts";
import { PUBLICATION_TYPES, SUBHEADINGS, subheadingName } from "../medline.ts";
import {
  clause,
  datesOf,
  eachSubheading,
  FLOATING_SUBHEADING,
  fieldTags,
  HASH_REFERENCE,
  headingOf,
  inFields,
  limitOf,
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
import type { Place, Scope, Syntax } from "../syntax.ts";

const FIELDS = fieldTags({
  ti: ["title"],
  tiab: ["title", "abstract", "keywords"],
  tw: ["title", "abstract", "keywords", "headings"],
  ot: ["keywords"],
  au: ["author"],
  ta: ["venue"],
  ad: ["affiliation"],
  all: ["all"],
});

const ALL_FIELDS: Scope = {
  fields: ["all"],
  looseLoss: {
    code: "term-mapping",
    message: say`PubMed adds headings and synonyms to words without a field tag. A translation holds only the words.`,
    effect: "narrower",
    severity: "note",
  },
};

const mesh = (explode: boolean, major: boolean): Scope => ({
  values: [
    (written, place) => {
      const text = written.replace(/^exp /i, "");
      if (text !== written)
        place.findings.warn(
          "foreign-syntax",
          say`“exp” is Ovid's. PubMed explodes a heading unasked, so it is left out.`,
          place.span,
        );
      const slash = text.lastIndexOf("/");
      const subheading = subheadingName(text.slice(slash + 1));
      if (slash < 0 || !SUBHEADINGS.includes(subheading)) return headingOf("mesh", text, { explode, major }, place);
      return headingOf("mesh", text.slice(0, slash), { explode, major, subheadings: [subheading] }, place);
    },
  ],
});
const MESH = "mh|mesh|mesh terms|mesh term|mesh heading|mesh headings";
const MAJOR = "majr|mesh major topic";
const unexploded = (tags: string) => tags.replace(/\||$/g, ":noexp$&");
const SUBHEADING = "sh|subheading|mesh subheading";
const TYPE = "pt|ptyp|publication type";
const PUBLISHED = "dp|pdat|publication date|date - publication|ppdat|epdat";
const ENTERED = "edat|crdt|entry date|entrez date|create date|date - entry|date - entrez|date - create";
const OWN_TAGS =
  "mhda|date - mesh|dcom|lr|gr|grant number|si|date - completion|date - modification|pl|ip|vi|pg|is|cois|pubn|ps";

const TAGS = tagTable({
  ...FIELDS.scopes,
  title: inFields("title"),
  "ab|abstract": inFields("abstract"),
  "title/abstract|title abstract|ti/ab|ti,ab": inFields("title", "abstract", "keywords"),
  "text word|text words|text": inFields("title", "abstract", "keywords", "headings"),
  "other term|kw|keyword": inFields("keywords"),
  "author|fau|auth|full author name": inFields("author"),
  "1au|lastau|cn|author - first|author - last|author - corporate": roughly(
    say`It is read as any author.`,
    "broader",
    "author",
  ),
  "jour|journal|so": inFields("venue"),
  "affiliation|affl": inFields("affiliation"),
  "all|all fields": ALL_FIELDS,
  "tt|transliterated title": roughly(say`The title in its original language is read as the title.`, "dropped", "title"),
  "nm|supplementary concept|substance name|rn|ec/rn number": SUBSTANCES,
  "pa|pharmacological action": {
    ...mesh(true, false),
    loss: {
      code: "field-approximated",
      message: say`A pharmacological action is read as a heading, without the substances that have it.`,
      effect: "narrower",
    },
  },
  [MESH]: mesh(true, false),
  [unexploded(MESH)]: mesh(false, false),
  [MAJOR]: mesh(true, true),
  [unexploded(MAJOR)]: mesh(false, true),
  [`${SUBHEADING}|${unexploded(SUBHEADING)}`]: FLOATING_SUBHEADING,
  [`${TYPE}|${unexploded(TYPE)}`]: limitOf("type"),
  "la|lang|language": limitOf("language"),
  "sb|filter|subset": limitOf("subset"),
  "pmid|uid": limitOf("pmid"),
  "aid|doi|lid": limitOf("doi"),
  [PUBLISHED]: datesOf("published"),
  [ENTERED]: datesOf("entered"),
  ...Object.fromEntries(
    OWN_TAGS.split("|").map((tag) => [tag, platformOnly("pubmed", (text) => `${quotedName(text)}[${tag}]`)]),
  ),
});

const plainTag = (tag: string) =>
  tag
    .toLowerCase()
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?([:/]) ?/g, "$1")
    .replace(/[: ]no ?exp$/, ":noexp");

function scopeOf(written: string, place: Place): Scope {
  const [, tag = "", slop] = /^(.*?)(?::~ ?(\d+))?$/.exec(plainTag(written)) ?? [];
  const scope = TAGS.get(tag) ?? unknownField(`[${written}]`, place);
  if (slop === undefined) return scope;
  if (PROXIMITY_FIELDS.some((fields) => fields.join() === scope.fields?.join()))
    return { ...scope, slop: Number(slop) };
  place.findings.error("bad-proximity", say`PubMed allows proximity only in [ti], [tiab] and [ad].`, place.span);
  return scope;
}

const PROXIMITY_FIELDS = FIELDS.sets.filter((fields) => ["ti", "tiab", "ad"].includes(FIELDS.tagOf(fields)));
const LIMIT_TAGS: Partial<Record<LimitName, string>> = {
  language: "language",
  type: "pt",
  subheading: "sh",
  subset: "sb",
  pmid: "pmid",
  doi: "aid",
};
const DATE = String.raw`"?(\d{4}[\d/]{0,6})"?\s*`;

export const pubmed: Syntax = {
  name: "PubMed",
  example: '"Gout"[mh] AND (diet*[tiab] OR "weight loss"[tiab:~2])',
  marks: [
    [
      /[^\s(]\s?\[(?:tiab|tw|ti|mh|mesh|majr|pt|ptyp|sh|sb|la|dp|pdat|au|ta|jour|ad|nm|all|title|text word|publication type|supplementary concept|date - )(?:[:/ ]?[\w :~]{0,20})\](?<!\[mh [^\]]*\])/gi,
      3,
    ],
  ],
  grammar: {
    rules: [
      HASH_REFERENCE,
      [
        /and(?<=[a-z,] and)(?=(?: (?!AND |OR |NOT )[\w,-]+){1,4} ?\[(?:[Mm][Hh]|[Mm][Ee][Ss][Hh]|[Mm][Aa][Jj][Rr]))/y,
        ([text], { span, findings }) => {
          findings.warn(
            "lower-case-operator",
            say`This “and” is read as part of the heading. Put the heading in quotes, or write AND.`,
            span,
          );
          return { type: "word", text };
        },
      ],
      [/\[([^[\]]{1,60})\]/y, ([, tag = ""], place) => ({ type: "suffix", scope: scopeOf(tag, place) })],
      [
        new RegExp(String.raw`${DATE}(?:\[[^\]]{1,30}\])?\s*:\s*${DATE}\[([^\]]{1,30})\]`, "y"),
        ([written, from, to, tag = ""], place) => {
          const hasTag = (tags: string) => tags.split("|").includes(plainTag(tag));
          if (hasTag(PUBLISHED) || hasTag(ENTERED))
            return clause(dateRange(hasTag(ENTERED) ? "entered" : "published", from, to, place));
          return clause(platformLimit("pubmed", `(${written})`, place));
        },
      ],
    ],
    lowerCaseOperators: "flagged",
    precedence: [["and", "or", "not", "near"]],
    adjacent: "concept",
    tagsTermsOnly: true,
    untagged: ALL_FIELDS,
    clutter: [
      /(?<=^[ \t]{0,8}(?:#?\d{1,6}\.?\s{1,8})?)Search(?::|(?=\s+(?!AND\b|OR\b|NOT\b)[^\s[]))(?<=\d\.?\s+Search:?|:)/gm,
    ],
    foreignWildcards: /[$?]/,
    wildcards: (text) => text.replace(/\$\d*/g, "*").replaceAll("?", "$"),
  },
  abilities: {
    name: "PubMed",
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*", minStem: 4, stemSpansPhrase: true, insideWords: true, insidePhrases: true },
    proximity: { ordered: "none", operands: "loose", wildcards: false, fields: PROXIMITY_FIELDS },
    headings: { vocabulary: "mesh", explode: true, major: true, subheadings: SUBHEADINGS },
    dates: { published: "day", entered: "day" },
    limits: { language: true, type: PUBLICATION_TYPES, subheading: SUBHEADINGS, subset: true, pmid: true, doi: true },
    platform: "pubmed",
  },
  style: {
    term: quoted,
    tag: (body, fields) => `${body}[${FIELDS.tagOf(fields)}]`,
    tagsGroups: false,
    near: {
      phrase: (words, { distance, left }) =>
        `${quoted(words)}[${FIELDS.tagOf(left.kind === "term" ? left.fields : [])}:~${distance}]`,
    },
    heading: (heading) =>
      eachSubheading(heading, (subheading) => {
        const name = subheading ? `${heading.name}/${subheading.replace("&", "and")}` : heading.name;
        return `${quotedName(name)}[${heading.major ? "majr" : "mh"}${heading.explode ? "" : ":noexp"}]`;
      }),
    date({ basis, from = FIRST_YEAR, to = LAST_YEAR }) {
      const bound = (date: string) => `"${date.replaceAll("-", "/")}"[${basis === "entered" ? "edat" : "dp"}]`;
      return from === to ? bound(from) : `(${bound(from)} : ${bound(to)})`;
    },
    limit({ name, value }) {
      if (name === "platform") return platformText(value);
      const text = name === "subheading" ? value.replace("&", "and") : value;
      return `${/^\w+$/.test(text) ? text : quotedName(text)}[${LIMIT_TAGS[name]}]`;
    },
    reference: (number) => `#${number}`,
    lineStart: (number) => `#${number} `,
    expandsBareWords: (fields) => fields.includes("all"),
    ceilings: [{ count: /\*/g, most: 256, what: "wildcards" }],
  },
};
