import { z } from "zod";
import { canonicalJson, hashOf, sha256 } from "../base/hash.ts";
import type { SourceRecord } from "../works/record.ts";

export const actorSchema = z.object({ name: z.string(), role: z.enum(["researcher", "agent"]) });
export type Actor = z.infer<typeof actorSchema>;

export interface JournalEvent {
  type: string;
}

/** One event in its place in the chain. The project's id is not in it, so a journal can be opened under another. */
export interface Entry<Event extends JournalEvent = JournalEvent> {
  /** From 1, without gaps. */
  seq: number;
  at: string;
  actor: Actor;
  event: Event;
  /** The idempotency key, on the first entry of its change. */
  key?: string;
  /** The hash of the entry before, or null for the first. */
  previous: string | null;
  hash: string;
}

/** The text that an entry's hash covers. */
export const entryBody = ({ hash: _hash, ...rest }: Omit<Entry, "hash"> & { hash?: string }): string =>
  canonicalJson(rest);

/** Stored beside the events, which refer to it by hash. Text that may be licensed or private goes here, never in an event. */
export interface Blob {
  hash: string;
  kind: "record" | "transcript" | "document";
  /** JSON. */
  body: string;
}

/**
 * A record with hashes in place of its abstract, which may be licensed, and its notes, which may be private.
 * It is what the record's own hash covers, so a published record can be checked without them.
 */
export function publishable({ abstract, notes, ...rest }: SourceRecord) {
  return {
    ...rest,
    ...(abstract !== undefined && { abstractHash: sha256(abstract) }),
    ...(notes !== undefined && { notesHash: hashOf(notes) }),
  };
}

export const recordBlob = (record: SourceRecord): Blob => ({
  hash: hashOf(publishable(record)),
  kind: "record",
  body: JSON.stringify(record),
});

export function valueBlob(kind: "transcript" | "document", value: unknown): Blob {
  const body = canonicalJson(value);
  return { hash: sha256(body), kind, body };
}
