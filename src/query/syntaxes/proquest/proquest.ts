import { say } from "../../../base/phrase.ts";
import { dateRange, dayBounds } from "../../reading/dates.ts";
import type { Vocabulary } from "../../tree.ts";
import {
  datesOf,
  fieldTags,
  headingsOf,
  inFields,
  limitOf,
  nearRule,
  quoted,
  quotedName,
  referenceRule,
  tagTable,
  unionOf,
  unknownField,
  wordForms,
} from "../parts.ts";
import type { Place, Scope, Syntax } from "../syntax.ts";

const FIELDS = fieldTags({
  tiab: ["title", "abstract"],
  ti: ["title"],
  ab: ["abstract"],
  if: ["keywords"],
  su: ["headings"],
  au: ["author"],
  pub: ["venue"],
  af: ["affiliation"],
  noft: ["all"],
});

const published: Scope = {
  values: [
    (text, place) => {
      const [, sign, date] = /^([<>])=(.*)$/.exec(text) ?? [];
      if (!sign) return datesOf("published").values?.[0]?.(text, place);
      return sign === ">"
        ? dateRange("published", date, undefined, place)
        : dateRange("published", undefined, date, place);
    },
  ],
};

const TAGS = tagTable({
  ...FIELDS.scopes,
  title: inFields("title"),
  "abstract|summary": inFields("abstract"),
  "mainsubject|subject": inFields("headings"),
  "all|ft": inFields("all"),
  "la|la.exact": limitOf("language"),
  "dtype|rtype|dtype.exact|rtype.exact": limitOf("type"),
  "pd|yr": published,
});
const THESAURI: Record<string, Vocabulary> = { mainsubject: "subject", su: "subject", mesh: "mesh", emb: "emtree" };

function scopeOf(tag: string, place: Place): Scope {
  const [, major, thesaurus = "", explode] = /^(mj)?(mainsubject|su|mesh|emb)\.exact(\.explode)?$/.exec(tag) ?? [];
  const vocabulary = THESAURI[thesaurus];
  if (vocabulary) return headingsOf(vocabulary, { explode: Boolean(explode), major: Boolean(major) });
  const scope = unionOf(tag.split(",").map((each) => TAGS.get(each) ?? unknownField(each, place)));
  return { ...scope, looseLoss: wordForms("ProQuest") };
}

const CAP = say`ProQuest's * stands for at most five characters`;

export const proquest: Syntax = {
  name: "ProQuest",
  example: 'MAINSUBJECT.EXACT.EXPLODE("Gout") OR tiab(uric NEAR/2 acid*)',
  marks: [[/\b(?:(?:MJ)?(?:MAINSUBJECT|SU|MESH)\.EXACT|tiab\(|noft\(|(?:ti|ab)(?:,[a-z]{2}){0,4}\()|\[S\d+\]/gi, 4]],
  grammar: {
    rules: [
      referenceRule(/\[S(\d+)\]/iy),
      referenceRule(/[S#](\d+)(?![^\s()])/y),
      nearRule(/(?:(?:NEAR|N)\/(\d+)|NEAR(?![^\s("]))/iy, { bare: 4 }),
      nearRule(/(?:(?:PRE|P)\/(\d+)|PRE(?![^\s("]))/iy, { bare: 4, ordered: true }),
      [
        /(?!(?:AND|OR|NOT)\()([a-z][a-z.,]{1,40})(?=\()/iy,
        ([, tag = ""], place) => ({ type: "prefix", scope: scopeOf(tag.toLowerCase(), place) }),
      ],
    ],
    word: /(?:[^\s()"[\]]|\[\*\d{1,2}\])+/y,
    lowerCaseOperators: "accepted",
    precedence: [["near"], ["and"], ["or"], ["not"]],
    precedenceDoubt: say`ProQuest is said to take proximity first, then AND, OR and NOT.`,
    adjacent: "and",
    untagged: { ...inFields("all"), looseLoss: wordForms("ProQuest") },
    linePrefix: "S",
    wildcards: (text) =>
      text
        .replace(/[{}]/g, "")
        .replace(/\[\*(\d+)\]|\$(\d{1,2})/g, (_, bracketed?: string, plain?: string) =>
          "$".repeat(Math.min(99, Number(bracketed ?? plain))),
        ),
    remark: { when: /\w\*/, message: say`${CAP}. It is read as any number, which is broader.` },
  },
  abilities: {
    name: "ProQuest",
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*?", minStem: 1, insideWords: true, insidePhrases: true },
    proximity: { ordered: "any", operands: "groups", wildcards: true },
    headings: { vocabulary: "subject", explode: true, major: true, subheadings: false },
    dates: { published: "day" },
    limits: { language: true },
  },
  style: {
    term: quoted,
    tag: (body, fields, isGroup) => `${FIELDS.tagOf(fields)}${isGroup ? body : `(${body})`}`,
    tagsGroups: true,
    near: { operator: ({ ordered, distance }) => `${ordered ? "PRE" : "NEAR"}/${distance}` },
    heading({ vocabulary, name, explode, major }) {
      const thesaurus = Object.keys(THESAURI).find((each) => THESAURI[each] === vocabulary) ?? "mainsubject";
      return `${major ? "MJ" : ""}${thesaurus.toUpperCase()}.EXACT${explode ? ".EXPLODE" : ""}(${quotedName(name)})`;
    },
    date: (range) => `pd(${dayBounds(range).join("-")})`,
    limit: ({ value }) => `la(${quotedName(value)})`,
    reference: (number) => `[S${number}]`,
    lineStart: (number) => `S${number} `,
    expandsBareWords: () => true,
    caveat: (query) =>
      query.kind === "term" && query.text.includes("*")
        ? {
            code: "truncation-capped",
            message: say`${CAP}. Where endings are longer, try [*20] in its place.`,
            effect: "narrower",
          }
        : undefined,
  },
};
