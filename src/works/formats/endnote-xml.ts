import { escapeUTF8 } from "entities/escape";
import type { SourceRecord } from "../record.ts";
import type { RecordInput } from "../to-record.ts";
import { Fields } from "./fields.ts";
import { oneLine, paragraphs } from "./plain-text.ts";
import type { Reader, Sink } from "./reader.ts";
import { fromRisTags, toRisTags } from "./ris-tags.ts";
import { typeNamesOf } from "./types.ts";
import type { XmlElement } from "./xml-elements.ts";
import { elementAt, rawText } from "./xml-paths.ts";
import { xmlRecordReader } from "./xml-records.ts";

/** The RIS tag for the element at each path. */
const RIS_TAGS = new Map(
  Object.entries({
    "contributors/authors/author": "AU",
    "contributors/secondary-authors/author": "A2",
    "auth-address": "AD",
    "titles/title": "TI",
    "titles/secondary-title": "T2",
    "titles/alt-title": "J2",
    "periodical/full-title": "JO",
    pages: "SP",
    volume: "VL",
    number: "IS",
    "keywords/keyword": "KW",
    "dates/year": "PY",
    "dates/pub-dates/date": "DA",
    publisher: "PB",
    isbn: "SN",
    "accession-num": "AN",
    abstract: "AB",
    notes: "N1",
    "work-type": "M3",
    "urls/related-urls/url": "UR",
    "urls/web-urls/url": "L2",
    "urls/pdf-urls/url": "L1",
    custom2: "C2",
    custom3: "C3",
    custom5: "C5",
    custom7: "C7",
    "electronic-resource-num": "DO",
    "remote-database-name": "DB",
    "remote-database-provider": "DP",
    language: "LA",
  }),
);

function addTags({ content }: XmlElement, above: string, tags: Fields): void {
  for (const child of content) {
    if (typeof child === "string") continue;
    const path = above + child.name;
    const tag = RIS_TAGS.get(path);
    if (tag) tags.add(tag, rawText(child).replace(/\r\n?/g, "\n"));
    else addTags(child, `${path}/`, tags);
  }
}

function fromElement(record: XmlElement): RecordInput {
  const tags = new Fields();
  tags.add("TY", elementAt(record, "ref-type")?.attributes.name ?? "");
  addTags(record, "", tags);
  return fromRisTags(tags);
}

export const readEndnoteXml = (sink: Sink): Reader => xmlRecordReader(["record"], fromElement, sink);

const wrap = (name: string, xml: string): string => xml && `<${name}>${xml}</${name}>`;

/** EndNote parts the lines of a field with a carriage return. */
function field(name: string, lines: string[]): string {
  const text = lines.map((line) => escapeUTF8(oneLine(line).replace(/[\ufffe\uffff]/g, ""))).join("&#xD;");
  return wrap(name, text && `<style face="normal" font="default" size="100%">${text}</style>`);
}

const each = (name: string, values: string[]): string => values.map((value) => field(name, [value])).join("");

/** The elements are in the order of EndNote's DTD. */
export function writeEndnoteXml(record: SourceRecord): string {
  const tags = toRisTags(record);
  const type = typeNamesOf(record);
  const elements = [
    `<ref-type name="${type.endnote}">${type.endnoteNumber}</ref-type>`,
    wrap("contributors", wrap("authors", each("author", tags.AU))),
    field("auth-address", tags.AD),
    wrap("titles", field("title", tags.TI) + field("secondary-title", tags.T2)),
    field("pages", tags.SP),
    field("volume", tags.VL),
    field("number", tags.IS),
    wrap("keywords", each("keyword", tags.KW)),
    wrap("dates", field("year", tags.PY) + wrap("pub-dates", field("date", tags.DA))),
    field("publisher", tags.PB),
    field("isbn", tags.SN),
    field("accession-num", tags.AN),
    field("abstract", paragraphs(record.abstract ?? "").split("\n")),
    field("notes", tags.N1),
    field("work-type", tags.M3),
    wrap("urls", wrap("related-urls", each("url", tags.UR)) + wrap("pdf-urls", each("url", tags.L1))),
    field("electronic-resource-num", tags.DO),
    field("language", tags.LA),
  ];
  return `<record>${elements.join("")}</record>\n`;
}
