import { say } from "../../../base/phrase.ts";
import { dayBounds } from "../../reading/dates.ts";
import { SUBHEADINGS, subheadingCode } from "../medline.ts";
import {
  datesOf,
  eachSubheading,
  fieldTags,
  headingOf,
  headingsOf,
  inFields,
  limitOf,
  nearRule,
  quoted,
  quotedName,
  referenceRule,
  roughly,
  tagTable,
} from "../parts.ts";
import type { Scope, Syntax } from "../syntax.ts";

const FIELDS = fieldTags({
  TI: ["title"],
  AB: ["abstract"],
  KW: ["keywords"],
  SU: ["headings"],
  AU: ["author"],
  SO: ["venue"],
  AF: ["affiliation"],
  TX: ["all"],
});

/** "Gout+/DT/SU": exploded, with either subheading. */
const cinahl = (major: boolean): Scope => ({
  values: [
    (text, place) => {
      const [, name = "", plus, codes = ""] = /^(.*?)(\+?)((?:\/[A-Z]{2})*)$/.exec(text) ?? [];
      return headingOf(
        "cinahl",
        name,
        { explode: Boolean(plus), major, subheadings: codes.split("/").slice(1) },
        place,
      );
    },
  ],
});

const TAGS = tagTable({
  ...FIELDS.scopes,
  xb: inFields("title", "abstract"),
  mw: inFields("headings"),
  mj: roughly(say`Words of major headings are read as words of any heading.`, "broader", "headings"),
  jn: inFields("venue"),
  mh: cinahl(false),
  mm: cinahl(true),
  de: headingsOf("apa"),
  ma: headingsOf("mesh"),
  "pt|zt": limitOf("type"),
  la: limitOf("language"),
  "py|dt": datesOf("published"),
  em: datesOf("entered"),
});
const TAG = [...TAGS.keys()].join("|").toUpperCase();

export const ebsco: Syntax = {
  name: "EBSCO",
  example: '(MH "Gout+") OR TI (uric N2 acid*) OR AB (uric N2 acid*)',
  marks: [
    [/\b(?:MH|MM|DE|MA) ?"|\b(?:TI|AB|TX|SU|XB) [("\w]/g, 3],
    [/[)*"] [NW]\d+ | [NW]\d+ [("]|\bS\d+ (?:AND|OR|NOT) S\d/g, 2],
  ],
  grammar: {
    rules: [
      referenceRule(/[S#](\d+)(?![^\s()])/iy),
      nearRule(/N(\d{1,3})(?=[\s("])(?!\s*(?:AND|OR|NOT)\b|\s*\))(?<=[^\s(]\s*\w+)(?<!\b(?:AND|OR|NOT)\s+\w+)/iy),
      nearRule(/W(\d{1,3})(?=[\s("])/iy, { ordered: true }),
      [
        new RegExp(String.raw`(${TAG})(?=[("]|\s+(?!AND\b|OR\b|NOT\b|[NW]\d+\b)[^\s)])`, "y"),
        ([, tag = ""]) => ({ type: "prefix", scope: TAGS.get(tag.toLowerCase()) ?? {} }),
      ],
    ],
    lowerCaseOperators: "accepted",
    precedence: [["near"], ["and", "not"], ["or"]],
    adjacent: "and",
    prefixReach: "words",
    untagged: roughly(
      say`Without a field code, EBSCO searches fields that vary by database. They are read as title, abstract, keywords and headings.`,
      "narrower",
      "title",
      "abstract",
      "keywords",
      "headings",
    ),
    linePrefix: "S",
    foreignWildcards: /\$/,
    wildcards: (text) =>
      text
        .replace(/\?+(?!\S)/g, "")
        .replaceAll("$", "*")
        .replaceAll("#", "$"),
    clutter: [/\(?(?:Search modes|Expanders) - .*/g],
    remark: {
      when: /[a-z*] [a-z]/,
      message: say`Words side by side without quotes are read as AND. EBSCO's search mode may hold them closer.`,
    },
  },
  abilities: {
    name: "EBSCO",
    fields: FIELDS.sets,
    phrases: true,
    not: true,
    wildcards: { symbols: "*?$", minStem: 1, insideWords: true, insidePhrases: true, ignoresFinalOne: true },
    proximity: { ordered: "any", operands: "groups", wildcards: true, maxDistance: 255 },
    headings: { vocabulary: "cinahl", explode: true, major: true, subheadings: SUBHEADINGS },
    dates: { published: "day" },
    limits: {
      language: true,
      type: [
        "randomized controlled trial",
        "clinical trial",
        "systematic review",
        "meta analysis",
        "review",
        "editorial",
        "letter",
        "journal article",
      ],
    },
  },
  style: {
    term: (text) => (/^[A-Z]{2}$/.test(text) ? `"${text}"` : quoted(text).replaceAll("$", "#")),
    tag: (body, fields) => `${FIELDS.tagOf(fields)} ${body}`,
    tagsGroups: true,
    near: { operator: ({ ordered, distance }) => `${ordered ? "W" : "N"}${distance}` },
    heading: (heading) =>
      eachSubheading(heading, (subheading) => {
        const { vocabulary, name, explode, major } = heading;
        if (vocabulary !== "cinahl") return `${vocabulary === "mesh" ? "MA" : "DE"} ${quotedName(name)}`;
        const code = subheading ? `/${subheadingCode(subheading).toUpperCase()}` : "";
        return `(${major ? "MM" : "MH"} ${quotedName(`${name}${explode ? "+" : ""}${code}`)})`;
      }),
    date: (range) => `DT ${dayBounds(range).join("-")}`,
    limit: ({ name, value }) => `${name === "type" ? "PT" : "LA"} ${quotedName(value)}`,
    reference: (number) => `S${number}`,
    lineStart: (number) => `S${number} `,
    remark: say`Field codes and headings are written for CINAHL, and differ in other EBSCO databases. Turn off the expanders.`,
  },
};
