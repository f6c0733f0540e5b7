import type { DateRange, Heading, Limit } from "../query/tree.ts";
import { tokenize } from "../text/tokenize.ts";
import { parseHeading } from "../works/headings.ts";
import { normalizeDoi, type PaperId } from "../works/identifiers.ts";
import type { SourceRecord } from "../works/record.ts";

const plain = (text: string): string => tokenize(text).join("-");

export const idTag = ({ scheme, value }: PaperId): string => `${scheme}:${value}`;
export const citesTag = (id: string): string => `cites:${id}`;

/** The whole values by which a record can be found. Every engine indexes these in place of its own rules. */
export function tagsOf(record: SourceRecord): string[] {
  const tags = [idTag({ scheme: "id", value: record.id })];
  if (record.doi) tags.push(idTag({ scheme: "doi", value: record.doi }));
  if (record.pmid) tags.push(idTag({ scheme: "pmid", value: record.pmid }));
  if (record.arxivId) tags.push(idTag({ scheme: "arxiv", value: record.arxivId }));
  for (const id of record.references ?? []) tags.push(citesTag(id));
  for (const language of (record.language ?? "").split(";")) tags.push(`language:${plain(language)}`);
  for (const type of [record.type ?? "", ...(record.publicationTypes ?? [])]) tags.push(`type:${plain(type)}`);
  for (const heading of record.mesh ?? []) tags.push(...headingTags(heading));
  if (record.url && URL.canParse(record.url)) {
    const labels = new URL(record.url).hostname.split(".");
    tags.push(...labels.map((_, index) => `site:${labels.slice(index).join(".")}`));
  }
  return tags;
}

function headingTags(text: string): string[] {
  const heading = parseHeading(text);
  const name = plain(heading.name);
  const subheadings = heading.subheadings.map(plain);
  const forms = [name, ...subheadings.map((subheading) => `${name}/${subheading}`)];
  return [
    ...forms.map((form) => `heading:${form}`),
    ...(heading.major ? forms.map((form) => `major:${form}`) : []),
    ...subheadings.map((subheading) => `subheading:${subheading}`),
  ];
}

/** A record matches if it has any of these tags. Undefined for a limit that every record meets. */
export function tagsFor(query: Heading | Limit): string[] | undefined {
  if (query.kind === "heading") {
    const tag = `${query.major ? "major" : "heading"}:${plain(query.name)}`;
    return query.subheadings.length > 0 ? query.subheadings.map((subheading) => `${tag}/${plain(subheading)}`) : [tag];
  }
  switch (query.name) {
    case "language":
    case "type":
    case "subheading":
      return [`${query.name}:${plain(query.value)}`];
    case "doi":
      return [idTag({ scheme: "doi", value: normalizeDoi(query.value) ?? "" })];
    case "pmid":
      return [idTag({ scheme: "pmid", value: query.value })];
    case "site":
      return [`site:${query.value.toLowerCase()}`];
    case "subset":
    case "platform":
      return undefined;
  }
}

/** Days as numbers, 20200331, with an unknown month or day as 00 in the first and 99 in the last. */
export interface Days {
  first: number;
  last: number;
}

const dayNumber = (date: string, filler: string): number => Number(date.replaceAll("-", "").padEnd(8, filler));

export function daysOf(record: SourceRecord): Days | undefined {
  const date = record.date ?? record.year?.toString().padStart(4, "0");
  return date ? { first: dayNumber(date, "0"), last: dayNumber(date, "9") } : undefined;
}

/** A record is in the range if its days overlap these. */
export const daysFor = ({ from, to }: DateRange): Days => ({
  first: dayNumber(from ?? "", "0"),
  last: dayNumber(to ?? "", "9"),
});
