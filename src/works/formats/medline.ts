import type { RecordInput } from "../to-record.ts";
import { readDate } from "./dates.ts";
import { Fields } from "./fields.ts";
import { lineReader, type Reader, type Sink } from "./reader.ts";
import { readType } from "./types.ts";
import { readLanguages, readStandardNumbers } from "./values.ts";

const TAG = /^(?:[A-Z]{4}|[A-Z]{3}\s|[A-Z]{2}\s{2})[-–](?:\s|$)/;

function fromMedline(tags: Fields): RecordInput {
  const pmid = tags.first("PMID");
  const articleId = (kind: string) =>
    tags
      .all("LID", "AID")
      .find((id) => id.endsWith(` [${kind}]`))
      ?.replace(/ \[\w+\]$/, "");
  const publicationTypes = tags.all("PT");
  const bookType = tags.has("TI") ? "chapter" : "book";
  return {
    id: pmid,
    title: tags.first("TI", "BTI", "TT"),
    abstract: tags.passages("AB", "OAB")[0],
    authors: tags.list("FAU", "AU"),
    affiliations: [...new Set(tags.all("AD"))],
    ...readDate(tags.first("DP")),
    venue: tags.first("JT", "TA") ?? (tags.has("TI") ? tags.first("BTI") : undefined),
    volume: tags.first("VI"),
    issue: tags.first("IP"),
    // An article that is only online has a number in place of pages.
    pages: tags.first("PG") ?? tags.all("LID").find((id) => /^e?\d+$/.test(id)),
    publisher: tags.first("PB"),
    ...readStandardNumbers(tags.all("IS", "ISBN")),
    doi: articleId("doi"),
    pmid,
    pmcid: tags.first("PMC"),
    url: pmid && `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`,
    type: readType(tags.has("BTI") ? bookType : "article", publicationTypes),
    publicationTypes,
    language: readLanguages(tags.all("LA")),
    keywords: tags.all("OT"),
    mesh: tags.all("MH"),
    retracted: tags.has("RIN") || undefined,
  };
}

/** PubMed's own text format, also saved as .nbib. A record runs from one PMID to the next. */
export function readMedline(sink: Sink): Reader {
  let tags = new Fields();
  let start = 0;
  let isAfterBlank = false;
  const finish = () => {
    if (!tags.isEmpty) sink.add(fromMedline(tags), start);
    tags = new Fields();
  };
  return lineReader((text, line) => {
    if (TAG.test(text)) {
      const tag = text.slice(0, 4).trimEnd();
      // SO is a record's last tag, so what follows it is another record even if that has lost its PMID line.
      if (tag === "PMID" || (isAfterBlank && tags.has("SO"))) finish();
      if (tags.isEmpty) start = line;
      // A group is one of the authors, in its place among them.
      if (tag === "CN") tags.add(tags.has("AU") && !tags.has("FAU") ? "AU" : "FAU", text.slice(5));
      else tags.add(tag, text.slice(5));
    } else if (!tags.isEmpty) tags.extend(` ${text.trimStart()}`);
    isAfterBlank = !text.trim();
  }, finish);
}
