import type { SourceRecord } from "../record.ts";
import type { RecordInput } from "../to-record.ts";
import { joinList, splitList } from "./lists.ts";
import { readType } from "./types.ts";

/** RIS and EndNote have no field for some of a record, so it travels in notes such as "PMID: 123", as Zotero's does. */
export function writeNotes(record: SourceRecord, formatType: string): string[] {
  const labelled = {
    PMID: record.pmid,
    PMCID: record.pmcid,
    arXiv: record.arxivId,
    "Record type": readType(formatType, record.publicationTypes) === record.type ? undefined : record.type,
    MeSH: joinList(record.mesh),
    "Reference ids": joinList(record.references),
    "Citation count": record.citedByCount?.toString(),
    Retracted: record.retracted?.toString(),
    Access: record.access,
  };
  const notes = Object.entries(labelled).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : []));
  return [...(record.notes ?? []), ...notes];
}

const READERS = new Map<string, (value: string) => RecordInput | false>([
  ["PMID", (pmid) => /^\d+$/.test(pmid) && { pmid }],
  ["PMCID", (pmcid) => /^\S+$/.test(pmcid) && { pmcid }],
  ["arXiv", (arxivId) => /^\S+$/.test(arxivId) && { arxivId }],
  ["Record type", (type) => ({ type })],
  ["MeSH", (value) => ({ mesh: splitList(value) })],
  ["Reference ids", (value) => ({ references: splitList(value) })],
  ["Citation count", (value) => /^\d+$/.test(value) && { citedByCount: Number(value) }],
  ["Retracted", (value) => /^(?:true|false)$/.test(value) && { retracted: value === "true" }],
  ["Access", (access) => /^(?:open|abstract-only)$/.test(access) && { access }],
]);

/** The fields that labelled notes hold, and the other notes. */
export function readNotes(lines: string[]): RecordInput {
  const notes: string[] = [];
  const record: RecordInput = { notes };
  for (const line of lines) {
    const colon = line.indexOf(": ");
    const field = colon > 0 && READERS.get(line.slice(0, colon))?.(line.slice(colon + 2));
    if (field) Object.assign(record, field);
    else notes.push(line);
  }
  return record;
}
