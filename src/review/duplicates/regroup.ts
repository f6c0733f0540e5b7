import { canonicalJson } from "../../base/hash.ts";
import type { Outline, Placement } from "../../journal/placements.ts";
import { inChunks } from "../../journal/schema.ts";
import { blocksOf, candidateKeys } from "../../works/dedupe/candidates.ts";
import { type Decision, findDuplicates } from "../../works/dedupe/find-duplicates.ts";
import { Profile } from "../../works/dedupe/profile.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Project } from "../project.ts";

/** Raise it when the matcher's keys change: every record then counts as new at the next grouping. */
const KEYS_VERSION = "1";
/** About how many whole records are in memory at once. */
const BATCH = 4000;

interface Entry extends Outline {
  /** The records of its work, as one list that they share. Left out while it is alone. */
  members?: Entry[];
  isNew?: boolean;
  /** Its placement as stored, once it has been grouped again. */
  stored?: string;
}

const matchKeysOf = (key: string, record: SourceRecord): string =>
  `${KEYS_VERSION}:${candidateKeys(new Profile({ ...record, id: key }))}`;

const prepared = new WeakMap<Project, Map<string, { hash: string; matchKeys: string }>>();

/** Does the first step of grouping for a record just received, while a search waits for its next page. */
export function prepareForGrouping(project: Project, key: string, hash: string, record: SourceRecord): void {
  const ready = prepared.get(project) ?? new Map();
  prepared.set(project, ready.set(key, { hash, matchKeys: matchKeysOf(key, record) }));
}

const placementOf = ({ key, work, reasons, pairs }: Placement): Placement => ({ key, work, reasons, pairs });

/**
 * Groups what is new with what could be its duplicates, and leaves the rest unread. Works, pairs and decisions tie
 * records together, and whatever is tied is always grouped in one batch, so batches cannot disagree.
 */
class Regrouping {
  readonly entries = new Map<string, Entry>();
  readonly matchKeys: [key: string, hash: string, matchKeys: string][] = [];
  readonly #project: Project;
  readonly #decisions: Decision[];
  readonly #decidedWith = new Map<string, string[]>();
  #batch = new Set<Entry>();

  constructor(project: Project) {
    this.#project = project;
    this.#decisions = Object.values(project.state.collections.duplicates ?? {}).sort((a, b) => a.order - b.order);
    for (const { pair } of this.#decisions) {
      for (const key of pair) this.#decidedWith.set(key, [...(this.#decidedWith.get(key) ?? []), ...pair]);
    }
  }

  async read(searches: readonly string[]): Promise<void> {
    const { journal, id } = this.#project;
    for await (const page of journal.placements.outlines(id)) {
      for (const entry of page)
        if (entry.pending === null || searches.includes(entry.pending)) this.entries.set(entry.key, entry);
    }
    const fresh: string[] = [];
    for (const entry of this.entries.values()) {
      const leader = this.entries.get(entry.work);
      if (leader && leader !== entry) this.#tie(entry, leader);
      if (!entry.matchKeys?.startsWith(`${KEYS_VERSION}:`)) fresh.push(entry.key);
    }
    const take = (key: string, hash: string, matchKeys: string) => {
      Object.assign(this.entries.get(key) ?? {}, { matchKeys, isNew: true });
      this.matchKeys.push([key, hash, matchKeys]);
    };
    const ready = prepared.get(this.#project);
    prepared.delete(this.#project);
    const unread: string[] = [];
    for (const key of fresh) {
      const known = ready?.get(key);
      if (known) take(key, known.hash, known.matchKeys);
      else unread.push(key);
    }
    for (const keys of inChunks(unread)) {
      for (const { key, hash, record } of await journal.found.by(id, "key", keys))
        take(key, hash, matchKeysOf(key, record));
    }
  }

  async run(): Promise<void> {
    const all = [...this.entries.values()];
    const keysOf = ({ matchKeys }: Entry): number[] => JSON.parse(`[${matchKeys?.slice(KEYS_VERSION.length + 1)}]`);
    const blocks = (this.matchKeys.length > 0 ? [...blocksOf(all, keysOf)] : []).filter((block) =>
      block.some((at) => all[at]?.isNew),
    );
    // In this order the blocks of one record come together, and it is read once.
    blocks.sort(([a = 0], [b = 0]) => a - b);
    for (const [done, block] of blocks.entries()) {
      if (this.#batch.size >= BATCH)
        this.#project.context.notify({ type: "progress", message: "Deduplicating", done, total: blocks.length });
      await this.#add(block.map((at) => all[at]));
    }
    for (const entry of all)
      if (entry.isNew && !entry.stored && (entry.members || entry.pairs)) await this.#add([entry]);
    await this.#add(this.#project.state.toRegroup.map((key) => this.entries.get(key)));
    await this.#groupBatch();
  }

  #tie(entry: Entry, leader: Entry): void {
    leader.members ??= [leader];
    leader.members.push(entry);
    entry.members = leader.members;
  }

  async #add(entries: (Entry | undefined)[]): Promise<void> {
    if (this.#batch.size >= BATCH) await this.#groupBatch();
    const seen = new Set<Entry[]>();
    // The list grows as it is walked, until nothing outside the batch is tied to anything in it.
    for (const entry of entries) {
      if (!entry || this.#batch.has(entry)) continue;
      this.#batch.add(entry);
      const partners = [
        ...(entry.pairs ?? []).flatMap(({ pair }) => pair),
        ...(this.#decidedWith.get(entry.key) ?? []),
      ];
      for (const key of partners) entries.push(this.entries.get(key));
      if (!entry.members || seen.has(entry.members)) continue;
      seen.add(entry.members);
      for (const member of entry.members) entries.push(member);
    }
  }

  async #groupBatch(): Promise<void> {
    const batch = [...this.#batch];
    this.#batch = new Set();
    const found = await this.#project.journal.found.by(
      this.#project.id,
      "key",
      batch.map(({ key }) => key),
    );
    const { groups, uncertain, links } = findDuplicates(
      found.map(({ key, record }) => ({ ...record, id: key })),
      this.#decisions,
    );
    for (const entry of batch) {
      entry.stored ??= canonicalJson(placementOf(entry));
      Object.assign(entry, { work: entry.key, reasons: undefined, pairs: undefined, members: undefined });
    }
    for (const { ids, reasons } of groups) {
      const [leader, ...rest] = ids.flatMap((key) => this.entries.get(key) ?? []);
      if (!leader) continue;
      leader.reasons = reasons;
      for (const entry of rest) {
        entry.work = leader.key;
        this.#tie(entry, leader);
      }
    }
    for (const noted of [...uncertain, ...links]) {
      for (const entry of noted.pair.flatMap((key) => this.entries.get(key) ?? []))
        entry.pairs = [...(entry.pairs ?? []), noted];
    }
  }
}

/** Where every record stands once those of `searches` count, and which of them have to be placed anew. Stores nothing. */
export async function regroup(project: Project, searches: readonly string[]) {
  const regrouping = new Regrouping(project);
  await regrouping.read(searches);
  await regrouping.run();
  const entries = [...regrouping.entries.values()];
  const outlines: Outline[] = entries;
  const placed = entries
    .filter((entry) => entry.stored && entry.stored !== canonicalJson(placementOf(entry)))
    .map(placementOf);
  return { outlines, placed, matchKeys: regrouping.matchKeys };
}
