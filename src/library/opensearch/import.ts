import { setTimeout } from "node:timers/promises";
import type { Client } from "@opensearch-project/opensearch";
import { say } from "../../base/phrase.ts";
import { SourceError } from "../../sources/source-error.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { ImportCounts } from "../engine.ts";
import { isSameRecord, recordIn, withLongerId } from "../incoming.ts";
import type { Contents } from "../library-file.ts";
import { documentKey, documentOf, INDEX_DEFINITION, indexName, type Stored } from "./documents.ts";
import { describeCause } from "./server.ts";

const RECORDS_PER_REQUEST = 1000;
const MOST_RETRIES = 8;

/** Fills the index of a new generation, which starts as a clone of the one `before`. That one is left as it was. */
export async function importIntoOpenSearch(
  client: Client,
  { libraryId, generation, before }: { libraryId: string; generation: string; before: Contents | undefined },
  batches: AsyncIterable<SourceRecord[]>,
): Promise<ImportCounts> {
  const index = indexName(libraryId, generation);
  if (before) {
    const settings = { "index.blocks.write": false, "index.auto_expand_replicas": "0-1" };
    await client.indices.clone({ index: indexName(libraryId, before.generation), target: index, body: { settings } });
  } else {
    await client.indices.create({ index, body: INDEX_DEFINITION });
  }
  // What a killed import left behind.
  await deleteIndexes(client, libraryId, [generation, before?.generation ?? generation]);

  const loader = new Loader(client, index, generation);
  let loading = Promise.resolve();
  try {
    for await (const batch of batches) {
      for (let from = 0; from < batch.length; from += RECORDS_PER_REQUEST) {
        // Prepared while the server is busy with the request before.
        const incoming = batch.slice(from, from + RECORDS_PER_REQUEST).map((record) => loader.prepare(record));
        await loading;
        loading = loader.load(incoming);
        loading.catch(() => {});
      }
    }
  } finally {
    // A request that arrived after the index had been deleted would create it again.
    await loading;
  }
  await client.indices.refresh({ index });
  // Only an index that takes no writes can be cloned.
  await client.indices.putSettings({ index, body: { index: { blocks: { write: true } } } });
  const { count, _shards: shards } = (await client.count({ index })).body;
  if (shards.successful < shards.total)
    throw new SourceError("unavailable", say`OpenSearch lost a shard during the import.`);
  return { records: count, added: count - (before?.records ?? 0), ...loader.counts };
}

export async function deleteIndexes(client: Client, libraryId: string, keptGenerations: string[] = []): Promise<void> {
  const kept = keptGenerations.map((generation) => indexName(libraryId, generation));
  const { body } = await client.indices.getSettings({ index: indexName(libraryId, "*") });
  const index = Object.keys(body).filter((name) => !kept.includes(name));
  if (index.length > 0) await client.indices.delete({ index });
}

interface Incoming {
  record: SourceRecord;
  key: string;
  document: string;
}

class Loader {
  readonly counts = { replaced: 0, renamed: 0 };
  readonly #client: Client;
  readonly #index: string;
  readonly #generation: string;

  constructor(client: Client, index: string, generation: string) {
    this.#client = client;
    this.#index = index;
    this.#generation = generation;
  }

  prepare(record: SourceRecord): Incoming {
    return { record, key: documentKey(record), document: JSON.stringify(documentOf(record, this.#generation)) };
  }

  async load(incoming: Incoming[]): Promise<void> {
    await this.#loadNew(incoming);
  }

  /** Returns how many of the records this import had not brought before. */
  async #loadNew(incoming: Incoming[]): Promise<number> {
    const taken = await this.#send("create", incoming);
    if (taken.length === 0) return incoming.length;
    const holders = await this.#holdersOf(taken);
    const replacing: Incoming[] = [];
    const renamed: Incoming[] = [];
    for (const each of taken) {
      const holder = holders.get(each.key);
      if (!holder) throw new SourceError("unavailable", say`OpenSearch lost a record during the import.`);
      if (holder.generation !== this.#generation) {
        holders.set(each.key, JSON.parse(each.document));
        replacing.push(each);
      } else if (!isSameRecord(recordIn(holder.body), each.record)) {
        renamed.push(this.prepare(withLongerId(each.record)));
      }
    }
    await this.#send("index", replacing);
    const keptApart = await this.#loadNew(renamed);
    this.counts.replaced += replacing.length;
    this.counts.renamed += keptApart;
    return incoming.length - taken.length + replacing.length + keptApart;
  }

  async #holdersOf(incoming: Incoming[]): Promise<Map<string, Stored | undefined>> {
    const { body } = await this.#client.mget({ index: this.#index, body: { ids: incoming.map(({ key }) => key) } });
    // The client types every source as any object; the index's definition makes it a `Stored`.
    return new Map(body.docs.map((each) => [each._id, "_source" in each ? (each._source as Stored) : undefined]));
  }

  /** Returns those whose key was taken. What the server is too busy for is sent again. */
  async #send(action: "create" | "index", incoming: Incoming[], attempt = 0): Promise<Incoming[]> {
    if (incoming.length === 0) return [];
    const lines = incoming.flatMap(({ key, document }) => [`{"${action}":{"_id":"${key}"}}`, document]);
    const reply = await this.#client.transport.request(
      { method: "POST", path: `/${this.#index}/_bulk`, bulkBody: `${lines.join("\n")}\n` },
      { ignore: [429] },
    );
    const outcomeOf = (place: number) =>
      reply.statusCode === 429 ? { status: 429, error: reply.body.error } : reply.body.items[place][action];
    const refused = incoming.findIndex((_, place) => {
      const { status } = outcomeOf(place);
      return status >= 300 && status !== 409 && (status !== 429 || attempt === MOST_RETRIES);
    });
    if (refused >= 0) {
      const reason = describeCause(outcomeOf(refused).error ?? {});
      throw new SourceError(
        "unavailable",
        say`OpenSearch refused record "${incoming[refused]?.record.id ?? ""}" (${reason}).`,
        {
          next: say`See the server's log, and check that it has memory and disk space to spare.`,
        },
      );
    }
    const having = (status: number) => incoming.filter((_, place) => outcomeOf(place).status === status);
    const postponed = having(429);
    if (postponed.length > 0) await setTimeout(200 * 2 ** attempt);
    return [...having(409), ...(await this.#send(action, postponed, attempt + 1))];
  }
}
