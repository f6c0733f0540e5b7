import { say } from "../../../base/phrase.ts";
import type { Field } from "../../tree.ts";
import {
  FLOATING_SUBHEADING,
  headingsOf,
  inFields,
  limitOf,
  platformOnly,
  quotedName,
  roughly,
  SUBSTANCES,
  tagTable,
  unionOf,
  unknownField,
} from "../parts.ts";
import type { Place, Scope } from "../syntax.ts";
import { datesByPrefix } from "./dates.ts";

export const WRITTEN_CODES: Record<Field, string> = {
  title: "ti",
  abstract: "ab",
  keywords: "kf",
  headings: "hw",
  author: "au",
  venue: "jw",
  affiliation: "in",
  all: "af",
};

export const MULTIPURPOSE: Scope = {
  ...inFields("title", "abstract", "keywords", "headings"),
  loss: {
    code: "extra-fields",
    message: say`Ovid's .mp. also searches substance names and original titles, which a translation leaves out.`,
    effect: "narrower",
    severity: "note",
  },
};

const OWN_CODES = ["em", "rd", "up", "dd", "is", "cp", "cc", "md", "sb", "st", "an", "gr", "gi"];

const CODES = tagTable({
  ti: inFields("title"),
  ab: inFields("abstract"),
  tw: inFields("title", "abstract"),
  mp: MULTIPURPOSE,
  "kf|kw|id": inFields("keywords"),
  hw: inFields("headings"),
  "au|fa": inFields("author"),
  "jw|jn|ja|jx|so": inFields("venue"),
  in: inFields("affiliation"),
  af: inFields("all"),
  "ot|bt": roughly(say`Original and book titles are read as the title.`, "dropped", "title"),
  "nm|rn|tn|du|dy|ox|px|rx|ps|rs|os|sy": SUBSTANCES,
  "tx|dv|mf|dm|dq|fx|tc|tm|cm|ct|ca|cn|ec|mh": roughly(
    say`A field of Ovid's own is read as all fields.`,
    "broader",
    "all",
  ),
  "sh|de": headingsOf("mesh"),
  fs: FLOATING_SUBHEADING,
  xs: {
    ...FLOATING_SUBHEADING,
    loss: { code: "explosion-lost", message: say`The subheadings beneath this one are left out.`, effect: "narrower" },
  },
  pt: limitOf("type"),
  "lg|la": limitOf("language"),
  ui: limitOf("pmid"),
  do: limitOf("doi"),
  yr: datesByPrefix("published"),
  "ed|ez|dt|dc": datesByPrefix("entered"),
  ...Object.fromEntries(
    OWN_CODES.map((code) => [code, platformOnly("ovid", (text) => `${quotedName(text)}.${code}.`)]),
  ),
});

export const FIELD_CODES = [...CODES.keys()];

const HEADING_WORDS = roughly(
  say`Among text fields, a whole heading is read as any words of a heading.`,
  "broader",
  "headings",
);

export function scopeOfCodes(list: string, place: Place): Scope {
  const codes = list.toLowerCase().split(/[\s,.]+/);
  const scopeOf = (code: string) => (code === "sh" && codes.length > 1 ? HEADING_WORDS : CODES.get(code));
  return unionOf(codes.map((code) => scopeOf(code) ?? unknownField(`.${code}.`, place)));
}
