import { batchesOf } from "../base/batches.ts";
import { say } from "../base/phrase.ts";
import type { Settings } from "../settings/settings.ts";
import { isIdentifiedBy, type PaperId } from "../works/identifiers.ts";
import type { SourceRecord } from "../works/record.ts";
import type { Client, Service } from "./http/client.ts";
import type { Cost, RenderedQuery } from "./source.ts";
import { SourceError } from "./source-error.ts";

/** What the registry gives each remote source. */
export interface Connection {
  key: string | undefined;
  email: Settings["email"];
  /** `url` is the public address, which a setting may replace. */
  connect(service: Omit<Service, "key">): Client;
}

/** The text to send. An empty search would fetch a whole database, so it is refused. */
export function textToSend(name: string, { text, diagnostics }: RenderedQuery): string {
  if (text !== null) return text;
  const reason = diagnostics.find(({ severity }) => severity === "error")?.message;
  throw new SourceError("query-refused", reason ?? say`Nothing is left that ${name} can search.`, {
    next: say`Change the query, or leave ${name} out.`,
    diagnostics,
  });
}

export const pagesFor = (records: number, pageSize: number): number => Math.max(1, Math.ceil(records / pageSize));

/** The time is what the rate limit alone imposes. */
export const costOf = (requests: number, intervalMs: number, creditsEach?: number): Cost => ({
  requests,
  seconds: Math.ceil((requests * intervalMs) / 1000),
  credits: creditsEach === undefined ? null : requests * creditsEach,
});

/** Looks ids up by scheme, in batches. Services leave unknown ids out and reorder the rest, so records are matched by id. */
export async function lookUpInBatches(
  ids: readonly PaperId[],
  batchSize: number,
  canFind: (id: PaperId) => boolean,
  find: (scheme: PaperId["scheme"], values: string[]) => Promise<SourceRecord[]>,
): Promise<(SourceRecord | null | undefined)[]> {
  const asked = ids.filter(canFind);
  const found = new Map<string, SourceRecord | undefined>();
  for (const scheme of new Set(asked.map((id) => id.scheme))) {
    const values = new Set(asked.filter((id) => id.scheme === scheme).map(({ value }) => value));
    for (const batch of batchesOf([...values], batchSize)) {
      const records = await find(scheme, batch);
      for (const value of batch) {
        found.set(
          `${scheme}:${value}`,
          records.find((record) => isIdentifiedBy(record, { scheme, value })),
        );
      }
    }
  }
  return ids.map((id) => (canFind(id) ? (found.get(`${id.scheme}:${id.value}`) ?? null) : undefined));
}

/** Asks which of `records` a query finds, a batch of ids at a time. */
export async function matchInBatches(
  records: readonly SourceRecord[],
  batchSize: number,
  find: (ids: string[]) => Promise<string[]>,
): Promise<string[]> {
  const ids = records.map(({ id }) => id);
  const found = new Set<string>();
  for (const batch of batchesOf(ids, batchSize)) for (const id of await find(batch)) found.add(id);
  return ids.filter((id) => found.has(id));
}
