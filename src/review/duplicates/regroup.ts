import { canonicalJson } from "../../base/hash.ts";
import { say } from "../../base/phrase.ts";
import { addMatchKeys, type Keyed, type Packed, pack, unpack } from "../../journal/match-keys.ts";
import { markRegrouped, type Outline, type Placement } from "../../journal/placements.ts";
import { inChunks, type Sql } from "../../journal/schema.ts";
import { blocksOf, candidateKeys } from "../../works/dedupe/candidates.ts";
import { type Decision, findDuplicates } from "../../works/dedupe/find-duplicates.ts";
import { Profile } from "../../works/dedupe/profile.ts";
import { recordKey, type SourceRecord } from "../../works/record.ts";
import type { Project } from "../project/project.ts";

/** About how many whole records are in memory at once. */
const BATCH = 4000;

interface Entry extends Outline {
  /** The records of its work, as one list that they share. Left out while it is alone. */
  members?: Entry[];
  /** Its placement as stored, once it has been grouped again. */
  stored?: Placement;
}

const matchKeysOf = (key: string, record: SourceRecord): number[] => candidateKeys(new Profile({ ...record, id: key }));

const prepared = new WeakMap<Project, Packed[]>();

/** Does the first step of grouping for records just received: they are at hand, and a search is waiting for its next page. */
export function prepareForGrouping(project: Project, source: string, records: readonly SourceRecord[]): void {
  const keyed = records.map((record): Keyed => {
    const key = recordKey(source, record.id);
    return [key, matchKeysOf(key, record)];
  });
  // Packed, because the heap is allowed to grow to several times what is kept in it.
  prepared.getOrInsert(project, []).push(pack(keyed));
}

const placementOf = ({ key, work, reasons, pairs }: Placement): Placement => ({ key, work, reasons, pairs });

const isTied = ({ key, work, reasons, pairs }: Placement): boolean => Boolean(work !== key || reasons || pairs);

/**
 * Groups what is new with what could be its duplicates, and leaves the rest unread. Works, pairs and decisions tie
 * records together, and whatever is tied is always grouped in one batch, so batches cannot disagree.
 */
class Regrouping {
  /** The records that were read, always with all the others of their works. */
  readonly entries = new Map<string, Entry>();
  /** The new and changed records. */
  readonly keyed: Keyed[] = [];
  readonly changed: [key: string, hash: string][] = [];
  readonly #project: Project;
  readonly #searches: readonly string[];
  readonly #decisions: Decision[];
  readonly #decidedWith = new Map<string, string[]>();
  #batch = new Set<Entry>();

  constructor(project: Project, searches: readonly string[]) {
    this.#searches = searches;
    this.#project = project;
    this.#decisions = Object.values(project.state.collections.duplicates ?? {}).sort((a, b) => a.order - b.order);
    for (const { pair } of this.#decisions) {
      for (const key of pair) this.#decidedWith.getOrInsert(key, []).push(...pair);
    }
  }

  /** Reads all that has to be grouped, or with `everything` every record. Returns the blocks with a new record. */
  async read(everything: boolean): Promise<string[][]> {
    const { journal, id, state } = this.#project;
    const allAreNew = !(await journal.matchKeys.exist(id));
    const readsAll = everything || allAreNew;
    if (readsAll) for await (const page of journal.placements.outlines(id)) this.#take(page);
    const { pending, changed } = await journal.placements.ungrouped(id, allAreNew ? [] : this.#searches);
    if (!readsAll) {
      // Nearly every pending record is alone so far, and needs no second look.
      this.#take(pending.filter((entry) => !isTied(entry) && !this.#decidedWith.has(entry.key)));
      await this.#readTied([...pending.map(({ key }) => key), ...changed, ...state.toRegroup]);
    }
    await this.#findKeys(
      new Set(allAreNew ? this.entries.keys() : [...pending.map(({ key }) => key), ...changed]),
      new Set(changed),
    );

    const wanted = new Set<number>();
    if (!allAreNew) for (const [, keys] of this.keyed) for (const key of keys) wanted.add(key);
    const sharing = wanted.size > 0 ? await journal.matchKeys.sharing(id, wanted) : [];
    if (!readsAll) await this.#readTied(sharing.map(([key]) => key));
    for (const entry of this.entries.values()) {
      const leader = this.entries.get(entry.work);
      if (leader && leader !== entry) this.#tie(entry, leader);
    }
    const all = [...this.keyed, ...sharing].sort(([a], [b]) => Number(a > b) - Number(a < b));
    // In this order the blocks of one record come together, and it is read once.
    return [...blocksOf(all, ([, keys]) => keys)]
      .sort(([a = 0], [b = 0]) => a - b)
      .map((block) => block.map((at) => all[at]?.[0] ?? ""));
  }

  async run(blocks: readonly string[][]): Promise<void> {
    const named = (key: string) => this.entries.get(key);
    for (const [done, block] of blocks.entries()) {
      if (this.#batch.size >= BATCH)
        this.#project.context.notify({ type: "progress", message: say`Deduplicating`, done, total: blocks.length });
      await this.#add(block.map(named));
    }
    for (const [key] of this.keyed) {
      const entry = named(key);
      if (entry && !entry.stored && (entry.members || entry.pairs)) await this.#add([entry]);
    }
    await this.#add(this.#project.state.toRegroup.map(named));
    await this.#groupBatch();
  }

  /** Returns those that count and were not there yet. */
  #take(outlines: readonly Outline[]): Entry[] {
    return outlines.filter((entry) => {
      const counts = entry.pending === null || this.#searches.includes(entry.pending);
      return counts && !this.entries.has(entry.key) && this.entries.set(entry.key, entry);
    });
  }

  async #readTied(keys: readonly string[]): Promise<void> {
    const { journal, id } = this.#project;
    const unread = [...new Set(keys)].filter((key) => !this.entries.has(key));
    if (unread.length === 0) return;
    const taken = this.#take(await journal.placements.groupedWith(id, unread));
    await this.#readTied(taken.flatMap((entry) => this.#partnersOf(entry)));
  }

  async #findKeys(fresh: Set<string>, changed: ReadonlySet<string>): Promise<void> {
    const { journal, id } = this.#project;
    for (const part of prepared.get(this.#project) ?? []) {
      for (const [key, keys] of unpack(part)) {
        const entry = changed.has(key) ? undefined : this.entries.get(key);
        if (entry && fresh.delete(key)) this.keyed.push([entry.key, keys]);
      }
    }
    prepared.delete(this.#project);
    const unread = [...fresh].filter((key) => this.entries.has(key));
    for (const keys of inChunks(unread)) {
      for (const { key, hash, record } of await journal.found.by(id, "key", keys)) {
        this.keyed.push([key, matchKeysOf(key, record)]);
        if (changed.has(key)) this.changed.push([key, hash]);
      }
    }
  }

  #partnersOf({ key, pairs = [] }: Entry): string[] {
    return [...pairs.flatMap(({ pair }) => pair), ...(this.#decidedWith.get(key) ?? [])];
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
      for (const key of this.#partnersOf(entry)) entries.push(this.entries.get(key));
      if (!entry.members || seen.has(entry.members)) continue;
      seen.add(entry.members);
      for (const member of entry.members) entries.push(member);
    }
  }

  async #groupBatch(): Promise<void> {
    const batch = [...this.#batch];
    if (batch.length === 0) return;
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
      entry.stored ??= placementOf(entry);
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

/**
 * Groups the records once those of `searches` count. `read` has the whole works that this touched, or with `everything`
 * all there are. Nothing is stored until `save` is given the transaction that appends `placed`.
 */
export async function regroup(project: Project, searches: readonly string[], everything: boolean) {
  const regrouping = new Regrouping(project, searches);
  await regrouping.run(await regrouping.read(everything));
  const { entries, keyed, changed } = regrouping;
  const read: (Outline & Pick<Entry, "stored">)[] = [...entries.values()];
  const placed = read
    .filter((entry) => entry.stored && canonicalJson(entry.stored) !== canonicalJson(placementOf(entry)))
    .map(placementOf);
  async function save(db: Sql): Promise<void> {
    await addMatchKeys(db, project.id, keyed, project.state.papersFound.identified);
    await markRegrouped(db, project.id, changed);
  }
  return { read, placed, save };
}
