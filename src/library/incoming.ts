import { setImmediate } from "node:timers/promises";
import { LumenError } from "../base/errors.ts";
import { hashOf } from "../base/hash.ts";
import { say } from "../base/phrase.ts";
import { formatCount } from "../base/wording.ts";
import type { SourceRecord } from "../works/record.ts";
import type { ImportOptions } from "./engine.ts";

const LONGEST_RECORD = 4_000_000;

/** The batches of an import, with progress after each and a chance for it to be cancelled. */
export async function* watched(
  batches: AsyncIterable<SourceRecord[]>,
  { signal, onProgress }: ImportOptions,
): AsyncIterable<SourceRecord[]> {
  let done = 0;
  for await (const batch of batches) {
    signal?.throwIfAborted();
    yield batch;
    done += batch.length;
    onProgress?.(done);
    await setImmediate();
  }
  signal?.throwIfAborted();
}

export function bodyOf(record: SourceRecord): string {
  const body = JSON.stringify(record);
  if (body.length <= LONGEST_RECORD) return body;
  const message = say`Record "${record.id.slice(0, 80)}" is longer than ${formatCount(LONGEST_RECORD)} characters.`;
  throw new LumenError("too-large", "record-too-large", message, { next: say`Shorten or remove it, then add again.` });
}

export function recordIn(body: string): SourceRecord {
  return JSON.parse(body);
}

export const isSameRecord = (a: SourceRecord, b: SourceRecord): boolean => hashOf(a) === hashOf(b);

/** For a record whose id a different one has taken. It depends only on the record, so a second import repeats it. */
export const withLongerId = (record: SourceRecord): SourceRecord => ({
  ...record,
  id: `${record.id}~${hashOf(record).slice(0, 8)}`,
});
