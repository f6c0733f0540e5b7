import { say } from "../../base/phrase.ts";
import type { Abilities } from "../../query/abilities.ts";
import { adapt } from "../../query/adapt.ts";
import type { Loss } from "../../query/loss.ts";
import { PUBLICATION_TYPES } from "../../query/syntaxes/medline.ts";
import type { Style } from "../../query/syntaxes/syntax.ts";
import type { Query } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";
import { print } from "../../query/writing/printer.ts";
import { languageName } from "../../works/languages.ts";
import { bareWord, daysOf, linkTo, NO_PROXIMITY, quirksIn, quoted, unsearchable } from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";

const TAGS: Record<string, string> = {
  "title,abstract": "TITLE_ABS:",
  title: "TITLE:",
  abstract: "ABSTRACT:",
  keywords: "KW:",
  author: "AUTH:",
  venue: "JOURNAL:",
  affiliation: "AFF:",
  all: "",
};
/** MEDLINE's codes. */
const LANGUAGES =
  "eng fre ger spa ita por chi jpn rus kor dut pol swe dan nor fin cze hun tur gre heb ara per ukr rum".split(" ");

const ABILITIES: Abilities = {
  name: "Europe PMC",
  fields: [
    ["title", "abstract"],
    ["title"],
    ["abstract"],
    ["keywords"],
    ["author"],
    ["venue"],
    ["affiliation"],
    ["all"],
  ],
  phrases: true,
  not: true,
  wildcards: { symbols: "*", minStem: 3, insideWords: false, insidePhrases: false },
  headings: { vocabulary: "mesh", explode: false, major: false, subheadings: false },
  dates: { published: "day", entered: "day" },
  limits: {
    // A getter, because the names take 20 ms to load.
    get language() {
      return LANGUAGES.map(languageName);
    },
    type: PUBLICATION_TYPES,
    doi: true,
    pmid: true,
  },
};

const STYLE: Style = {
  // A wildcard works only outside quotation marks.
  term: (text) => (hasWildcard(text) ? bareWord(text) : quoted(text)),
  tag: (body, fields) => TAGS[fields.join()] + body,
  tagsGroups: true,
  near: NO_PROXIMITY,
  heading: ({ name }) => `(MESH:${quoted(name)} OR KW:${quoted(name)})`,
  date(range) {
    const { from = "1000-01-01", to = "3000-12-31" } = daysOf([range]);
    return `${range.basis === "entered" ? "FIRST_IDATE" : "FIRST_PDATE"}:[${from} TO ${to}]`;
  },
  limit({ name, value }) {
    if (name === "language") return `LANG:${LANGUAGES.find((code) => languageName(code) === value.toLowerCase())}`;
    if (name === "pmid") return `(EXT_ID:${quoted(value)} AND SRC:MED)`;
    return `${name === "doi" ? "DOI" : "PUB_TYPE"}:${quoted(value)}`;
  },
};

function lossOf(clause: Query): Loss | undefined {
  if (clause.kind === "heading") {
    const message = say`Europe PMC's search of MeSH headings is not documented. Pair each heading with words.`;
    return { code: "heading-unconfirmed", message, effect: "narrower" };
  }
  if (clause.kind !== "term" || !clause.fields.includes("all")) return undefined;
  return { code: "full-text", message: say`In Europe PMC, all fields include the full text.`, effect: "broader" };
}

export function renderEuropePmc(given: Query): RenderedQuery {
  const { query, diagnostics } = adapt(given, ABILITIES);
  if (!query) return unsearchable(diagnostics);
  const text = print(query, STYLE);
  const link = linkTo("https://europepmc.org/search", { query: text });
  return { text, filters: [], diagnostics: [...diagnostics, ...quirksIn(query, lossOf)], link };
}
