import { LumenError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { byDoor, say } from "../base/phrase.ts";
import { type Actor, type Blob, type Entry, entryBody, type JournalEvent } from "./entry.ts";
import { applyRecordChanges, FoundRecords, PAGE, type RecordChanges } from "./found-records.ts";
import { Leases } from "./leases.ts";
import { MatchKeys } from "./match-keys.ts";
import { Placements } from "./placements.ts";
import { forgetResults, Results } from "./results.ts";
import { type Database, inChunks, type Sql } from "./schema.ts";
import { damagedJournal, parseStored } from "./storage-error.ts";

/** How events become state. The journal applies it in the transaction that appends them. */
export interface Projection<Event extends JournalEvent, State> {
  /** Raise it when `apply` changes: stored state of an earlier version is rebuilt from the events. */
  version: number;
  /** May change `state` in place. It is undefined before the first event. */
  apply(state: State | undefined, entry: Entry<Event>): State;
  records(event: Event): RecordChanges;
}

export interface Head<State> {
  seq: number;
  hash: string;
  state: State;
}

export interface Change<Event extends JournalEvent, State> {
  actor: Actor;
  /** A function sees the latest state inside the transaction, and may throw to refuse the change. */
  events: readonly Event[] | ((state: State) => readonly Event[]);
  /** The last entry that the writer has seen; 0 creates the project. A stale writer gets a conflict. */
  expectedSeq?: number;
  /** A change whose key is already in the journal is not made again. */
  key?: string;
  blobs?: readonly Blob[];
  /** Writes what is no part of history in the same transaction, if any event is appended. */
  alongside?(db: Sql): Promise<void>;
}

interface Addition<Event> {
  actor: Actor;
  events: readonly Event[];
  key?: string;
}

export interface EntryFilter<Type> {
  after?: number;
  before?: number;
  types?: readonly Type[];
  key?: string;
  limit?: number;
  newestFirst?: boolean;
}

const PROJECT_TABLES = [
  "events",
  "blobs",
  "records",
  "findings",
  "match_keys",
  "views",
  "leases",
  "jobs",
  "job_events",
] as const;

export const missingProject = (id: string) =>
  new LumenError("not-found", "unknown-project", say`There is no project "${id}".`, {
    next: byDoor({
      terminal: "List the projects with `lumen projects`, or start one with `lumen new`.",
      screen: say`Choose or start one under Projects.`,
    }),
  });

export const projectExists = (id: string) =>
  new LumenError("invalid", "project-exists", say`There is already a project "${id}".`, {
    next: say`Choose another id.`,
  });

const newerProject = (id: string) =>
  new LumenError("failed", "newer-format", say`Project "${id}" was last changed by a newer Lumen.`, {
    next: say`Upgrade Lumen. Nothing was changed.`,
  });

/** One append-only, hash-chained log for each project. */
export class Journal<Event extends JournalEvent, State> {
  readonly database: Database;
  readonly found: FoundRecords;
  readonly placements: Placements;
  readonly matchKeys: MatchKeys;
  readonly results: Results;
  readonly leases: Leases;
  readonly #projection: Projection<Event, State>;

  constructor(database: Database, projection: Projection<Event, State>) {
    this.database = database;
    this.found = new FoundRecords(database);
    this.placements = new Placements(database);
    this.matchKeys = new MatchKeys(database);
    this.results = new Results(database);
    this.leases = new Leases(database);
    this.#projection = projection;
  }

  async projects(): Promise<string[]> {
    const rows = await this.database.read.selectFrom("projects").select("id").execute();
    return rows.map(({ id }) => id).sort();
  }

  async head(project: string): Promise<Head<State> | undefined> {
    const head = await this.#storedHead(this.database.read, project);
    return head === "outdated" ? this.rebuild(project) : head;
  }

  /** The number of the latest entry, or 0 when there is no such project. */
  async seq(project: string): Promise<number> {
    return (
      (await this.database.read.selectFrom("projects").select("seq").where("id", "=", project).executeTakeFirst())
        ?.seq ?? 0
    );
  }

  /** Appends all the events or none. `repeated` says that the key was already there. */
  append(project: string, change: Change<Event, State>): Promise<Head<State> & { repeated: boolean }> {
    const { actor, key, expectedSeq } = change;
    return this.database.write(project, async (db) => {
      const stored = await this.#storedHead(db, project);
      const head = stored === "outdated" ? await this.#replay(db, project) : stored;
      if (head && key !== undefined && (await this.#entries(db, project, { key })).length > 0) {
        return { ...head, repeated: true };
      }
      if (head && expectedSeq === 0) throw projectExists(project);
      if (!head && expectedSeq !== 0) throw missingProject(project);
      if (head && expectedSeq !== undefined && expectedSeq !== head.seq) {
        throw new LumenError("conflict", "stale-write", say`Project "${project}" has changed since you read it.`, {
          next: byDoor({
            terminal: "Read it again, then repeat your change.",
            screen: say`Look at it again, then repeat your change.`,
          }),
        });
      }
      const events = typeof change.events === "function" ? (head ? change.events(head.state) : []) : change.events;
      await insertBlobs(db, project, change.blobs ?? []);
      if (events.length > 0) await change.alongside?.(db);
      return { ...(await this.#extend(db, project, head, { actor, key, events })), repeated: false };
    });
  }

  entries<Type extends Event["type"] = Event["type"]>(
    project: string,
    filter: EntryFilter<Type> = {},
  ): Promise<Entry<Extract<Event, { type: Type }>>[]> {
    return this.#entries(this.database.read, project, filter);
  }

  /** Every entry in order, without holding them all. */
  async *allEntries(project: string, db = this.database.read): AsyncGenerator<Entry<Event>> {
    for (let after = 0; ;) {
      const page = await this.#entries<Event>(db, project, { after, limit: 100 });
      if (page.length === 0) return;
      yield* page;
      after += page.length;
    }
  }

  /** The parsed blobs, in the order of `hashes`. */
  async blobs<Value>(project: string, hashes: readonly string[]): Promise<Value[]> {
    const bodies = new Map<string, string>();
    const select = this.database.read.selectFrom("blobs").select(["hash", "body"]).where("project", "=", project);
    for (const chunk of inChunks(hashes)) {
      for (const { hash, body } of await select.where("hash", "in", chunk).execute()) bodies.set(hash, body);
    }
    return hashes.map((hash) => {
      const body = bodies.get(hash);
      if (body !== undefined) return parseStored(body);
      throw damagedJournal(say`project "${project}" refers to ${hash}, which is missing`);
    });
  }

  async *allBlobs(project: string): AsyncGenerator<Blob[]> {
    const select = this.database.read
      .selectFrom("blobs")
      .select(["hash", "kind", "body"])
      .where("project", "=", project);
    for (let after: string | undefined = ""; after !== undefined;) {
      const page: Blob[] = await select.where("hash", ">", after).orderBy("hash").limit(PAGE).execute();
      if (page.length > 0) yield page;
      after = page.at(-1)?.hash;
    }
  }

  /** Makes a project from another's entries and blobs, which the caller verifies. All or nothing. */
  restore(project: string, entries: AsyncIterable<Entry<Event>>, blobs: AsyncIterable<Blob[]>): Promise<Head<State>> {
    return this.database.write(project, async (db) => {
      if (await this.#storedHead(db, project)) throw projectExists(project);
      for await (const entry of entries) await insertEntry(db, project, entry, entryBody(entry));
      for await (const batch of blobs) await insertBlobs(db, project, batch);
      return this.#replay(db, project);
    });
  }

  /** What `work` writes to the project, through the journal that it is given, is kept only if it ends well. */
  atomically(project: string, work: (draft: Journal<Event, State>) => Promise<void>): Promise<void> {
    return this.database.write(project, (db) =>
      work(new Journal({ read: db, write: (_lock, step) => step(db), close: async () => {} }, this.#projection)),
    );
  }

  /** Computes every projection again from the events. */
  rebuild(project: string): Promise<Head<State>> {
    return this.database.write(project, (db) => this.#replay(db, project));
  }

  /** Deletes the project for good. */
  async remove(project: string): Promise<void> {
    await this.database.write(project, async (db) => {
      const { numDeletedRows } = await db.deleteFrom("projects").where("id", "=", project).executeTakeFirst();
      if (numDeletedRows === 0n) throw missingProject(project);
      for (const table of PROJECT_TABLES) await db.deleteFrom(table).where("project", "=", project).execute();
      await forgetResults(db, project);
    });
    await this.database.scrub?.();
  }

  /** Notes that the viewer has seen the project up to `seq`, and returns how far they had seen it before. */
  async markViewed(project: string, viewer: string, seq: number): Promise<number> {
    const select = this.database.read.selectFrom("views").select("seq");
    const seen =
      (await select.where("project", "=", project).where("viewer", "=", viewer).executeTakeFirst())?.seq ?? 0;
    if (seen >= seq) return seen;
    // A home that is read-only or full can still be looked at.
    await this.database
      .write(project, (db) =>
        db
          .insertInto("views")
          .values({ project, viewer, seq })
          .onConflict((conflict) => conflict.columns(["project", "viewer"]).doUpdateSet({ seq }))
          .execute(),
      )
      .catch(() => {});
    return seen;
  }

  async #extend(db: Sql, project: string, from: Head<State> | undefined, { actor, key, events }: Addition<Event>) {
    let head = from;
    const at = new Date().toISOString();
    for (const [index, event] of events.entries()) {
      const seq = (head?.seq ?? 0) + 1;
      const body = entryBody({
        seq,
        at,
        actor,
        event,
        key: index === 0 ? key : undefined,
        previous: head?.hash ?? null,
      });
      // Projected from the stored text, so that a rebuild sees exactly the same.
      const entry: Entry<Event> = { ...JSON.parse(body), hash: sha256(body) };
      await insertEntry(db, project, entry, body);
      head = await this.#project(db, project, head, entry);
    }
    return this.#saveHead(db, project, head);
  }

  async #storedHead(db: Sql, project: string): Promise<Head<State> | "outdated" | undefined> {
    const row = await db.selectFrom("projects").selectAll().where("id", "=", project).executeTakeFirst();
    if (!row) return undefined;
    // Its events may be of kinds that this projection would pass over in silence.
    if (row.stateVersion > this.#projection.version) throw newerProject(project);
    if (row.stateVersion < this.#projection.version) return "outdated";
    try {
      return { seq: row.seq, hash: row.hash, state: JSON.parse(row.state) };
    } catch {
      return "outdated";
    }
  }

  async #saveHead(db: Sql, id: string, head: Head<State> | undefined): Promise<Head<State>> {
    if (!head) throw missingProject(id);
    const row = { ...head, state: JSON.stringify(head.state), stateVersion: this.#projection.version };
    await db
      .insertInto("projects")
      .values({ id, ...row })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
      .execute();
    return head;
  }

  async #project(db: Sql, project: string, head: Head<State> | undefined, entry: Entry<Event>): Promise<Head<State>> {
    await applyRecordChanges(db, project, this.#projection.records(entry.event));
    return { seq: entry.seq, hash: entry.hash, state: this.#projection.apply(head?.state, entry) };
  }

  async #replay(db: Sql, project: string): Promise<Head<State>> {
    for (const table of ["records", "findings"] as const)
      await db.deleteFrom(table).where("project", "=", project).execute();
    let head: Head<State> | undefined;
    for await (const entry of this.allEntries(project, db)) head = await this.#project(db, project, head, entry);
    return this.#saveHead(db, project, head);
  }

  async #entries<Found extends Event>(db: Sql, project: string, filter: EntryFilter<string>): Promise<Entry<Found>[]> {
    let select = db.selectFrom("events").select(["body", "hash"]).where("project", "=", project);
    if (filter.after !== undefined) select = select.where("seq", ">", filter.after);
    if (filter.before !== undefined) select = select.where("seq", "<", filter.before);
    if (filter.types) select = select.where("type", "in", filter.types);
    if (filter.limit !== undefined) select = select.limit(filter.limit);
    // Ordering a look-up by key would make SQLite walk the whole project in order.
    select =
      filter.key === undefined
        ? select.orderBy("seq", filter.newestFirst ? "desc" : "asc")
        : select.where("key", "=", filter.key);
    return (await select.execute()).map(({ body, hash }) => ({ ...parseStored<Entry<Found>>(body), hash }));
  }
}

async function insertEntry(db: Sql, project: string, { seq, event, key, hash }: Entry, body: string): Promise<void> {
  await db
    .insertInto("events")
    .values({ project, seq, type: event.type, key: key ?? null, body, hash })
    .execute();
}

async function insertBlobs(db: Sql, project: string, blobs: readonly Blob[]): Promise<void> {
  for (const chunk of inChunks(blobs)) {
    await db
      .insertInto("blobs")
      .values(chunk.map((blob) => ({ project, ...blob })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
