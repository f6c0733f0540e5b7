import { formatCount, plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import type { KeyedRecord } from "../../review/duplicates/list.ts";
import type { Overlap } from "../../works/dedupe/overlap.ts";
import type { SourceRecord } from "../../works/record.ts";
import { blocks, fields, hanging, heading, table, WIDTH, wrap } from "./layout.ts";

export const presentBooks = ({
  identified,
  duplicates,
  unique,
}: Pick<Overlap, "identified" | "duplicates" | "unique">): string =>
  `${formatCount(identified)} identified − ${plural(duplicates, "duplicate")} = ${formatCount(unique)} unique`;

export function presentOverlap(overlap: Overlap): string {
  const { sources, shared } = overlap;
  return blocks(
    presentBooks(overlap),
    sources.length > 0 &&
      table(
        ["Source", "Records>", "Works>", "Found by no other>"],
        sources.map(({ source, records, works, alone }) => [source, ...[records, works, alone].map(formatCount)]),
      ),
    shared.length > 0 &&
      table(
        ["Works>", "Found by both"],
        shared
          .toSorted((a, b) => b.works - a.works)
          .map((both) => [formatCount(both.works), both.sources.join(" and ")]),
      ),
  );
}

const placeOf = ({ volume, issue, pages }: SourceRecord): string =>
  [`${volume ?? ""}${issue ? `(${issue})` : ""}`, pages].filter(Boolean).join(": ");

const authorsOf = ({ authors = [] }: SourceRecord, most: number): string =>
  authors.slice(0, most).join("; ") + (authors.length > most ? " et al." : "");

const COMPARED: Record<string, (record: SourceRecord) => string | undefined> = {
  Title: ({ title }) => title,
  Authors: (record) => authorsOf(record, 6),
  Year: ({ year }) => year?.toString(),
  Venue: ({ venue }) => venue,
  Pages: placeOf,
  Type: ({ type }) => type,
  DOI: ({ doi }) => doi,
  PMID: ({ pmid }) => pmid,
  Abstract: ({ abstract }) => abstract?.replace(/^(.{160}).+/s, "$1…"),
};

/** Two records in columns. A field that both give, differently, is marked with ≠. */
function sideBySide([a, b]: KeyedRecord[]): string {
  if (!a || !b) return "";
  const width = Math.floor((WIDTH - 14) / 2);
  const rows = Object.entries(COMPARED).flatMap(([label, read]) => {
    const [one = "", other = ""] = [read(a.record), read(b.record)];
    const [left, right] = [wrap(one, width), wrap(other, width)];
    const mark = one && other && one.toLowerCase() !== other.toLowerCase() ? "≠" : " ";
    const length = one || other ? Math.max(left.length, right.length) : 0;
    return Array.from({ length }, (_, line) => [
      line === 0 ? `${mark} ${label}` : "",
      left[line] ?? "",
      right[line] ?? "",
      "",
    ]);
  });
  // The empty last column keeps the table from clipping a key or a DOI.
  return table(["", a.key, b.key, ""], rows);
}

export const presentUncertain = (
  { reason, records }: OutputOf<"listUncertainPairs">["items"][number],
  title: string,
): string => [heading(title), hanging("", `${reason}.`), sideBySide(records)].join("\n");

function citation(record: SourceRecord): string {
  const parts = [
    authorsOf(record, 2),
    record.year,
    record.title ?? "(no title)",
    record.venue,
    placeOf(record),
    record.doi,
  ];
  return parts
    .filter(Boolean)
    .map((part) => String(part).replace(/\.$/, ""))
    .join(". ");
}

const listed = (records: KeyedRecord[]): string[] => records.map(({ key, record }) => `${key}: ${citation(record)}`);

export const presentLink = ({ relation, records }: OutputOf<"listLinks">["items"][number]): string =>
  fields(listed(records).map((line, index) => [index === 0 ? relation : "of", line]));

export const presentWork = ({ records, reasons, links }: OutputOf<"getWork">): string =>
  fields([
    [records.length > 1 ? "Records" : "Record", listed(records)],
    ["Why", reasons],
    ["Linked", links.map(({ pair, relation }) => `${pair[0]}: ${relation} of ${pair[1]}`)],
  ]);
