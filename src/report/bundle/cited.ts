import type { ProjectEvent } from "../../review/project/events.ts";

/** The hashes of the records that an event refers to. Every bundle holds these. */
export function citedRecords(event: ProjectEvent): string[] {
  switch (event.type) {
    case "records-received":
      return event.records.map(([, hash]) => hash);
    case "search-reported":
      return event.records;
    case "tested":
      return Object.values(event.test.results).flatMap(({ sample }) => sample);
    case "edited":
      return Object.values(event.patch.put?.judgements ?? {}).flatMap((judgement) => judgement?.record ?? []);
    default:
      return [];
  }
}

/** The hashes of its transcripts and documents. These may quote abstracts, so only a full bundle holds them. */
export function citedBlobs(event: ProjectEvent): string[] {
  switch (event.type) {
    case "model-called":
      return [event.transcript];
    case "probed":
      return [event.queries];
    case "pool-drawn":
      return [event.records];
    case "ask-step":
      return [event.result];
    case "ask-finished":
      return [event.brief];
    default:
      return [];
  }
}
