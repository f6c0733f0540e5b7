import type { Database, Tables } from "./schema.ts";
import type { Grant } from "./tokens.ts";

/** A call that outlives its request. Any server process on the same database can follow, cancel or take over one. */
export interface Job {
  id: string;
  operation: string;
  project: string | null;
  grant: Grant;
  /** Kept only where the call may be made again after its process has died. */
  input: unknown;
  state: "running" | "cancelling" | "ended";
  startedAt: string;
}

export interface JobEvent {
  number: number;
  type: string;
  /** JSON. */
  data: string;
}

const parse = (row: Tables["jobs"]): Job => ({ ...row, grant: JSON.parse(row.grant), input: JSON.parse(row.input) });

export class JobStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async create(job: Job): Promise<void> {
    const row = { ...job, grant: JSON.stringify(job.grant), input: JSON.stringify(job.input), endedAt: null };
    await this.#database.write(job.id, (db) => db.insertInto("jobs").values(row).execute());
  }

  async get(id: string): Promise<Job | undefined> {
    const row = await this.#database.read.selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirst();
    return row && parse(row);
  }

  async unfinished(): Promise<Job[]> {
    return (
      await this.#database.read
        .selectFrom("jobs")
        .selectAll()
        .where("state", "!=", "ended")
        .orderBy("startedAt")
        .execute()
    ).map(parse);
  }

  /** Numbers the event and stores it. Nothing follows the `last` one. */
  async add(job: Job, event: { type: string }, last = false): Promise<void> {
    await this.#database.write(job.id, async (db) => {
      const open = await db
        .selectFrom("jobs")
        .select("id")
        .where("id", "=", job.id)
        .where("state", "!=", "ended")
        .executeTakeFirst();
      if (!open) return;
      const latest = await db
        .selectFrom("job_events")
        .select("number")
        .where("job", "=", job.id)
        .orderBy("number", "desc")
        .limit(1)
        .executeTakeFirst();
      const row = {
        job: job.id,
        project: job.project,
        number: (latest?.number ?? 0) + 1,
        type: event.type,
        data: JSON.stringify(event),
      };
      await db.insertInto("job_events").values(row).execute();
      if (last)
        await db
          .updateTable("jobs")
          .set({ state: "ended", endedAt: new Date().toISOString() })
          .where("id", "=", job.id)
          .execute();
    });
  }

  events(id: string, after: number): Promise<JobEvent[]> {
    const select = this.#database.read.selectFrom("job_events").select(["number", "type", "data"]);
    return select.where("job", "=", id).where("number", ">", after).orderBy("number").execute();
  }

  async askToCancel(id: string): Promise<void> {
    await this.#database.write(id, (db) =>
      db.updateTable("jobs").set({ state: "cancelling" }).where("id", "=", id).where("state", "=", "running").execute(),
    );
  }

  async forgetEndedBefore(time: Date): Promise<void> {
    await this.#database.write("jobs", async (db) => {
      const old = db.selectFrom("jobs").select("id").where("endedAt", "<", time.toISOString());
      await db.deleteFrom("job_events").where("job", "in", old).execute();
      await db.deleteFrom("jobs").where("id", "in", old).execute();
    });
  }
}
