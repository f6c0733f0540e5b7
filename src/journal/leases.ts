import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Database } from "./schema.ts";

const LEASE_MS = 15_000;

export interface Lease {
  release(): Promise<void>;
}

/** A holder on this machine whose process has ended need not be waited for. */
function isGone(holder: string): boolean {
  const [host, pid] = holder.split(" ");
  if (host !== hostname()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Lets one process at a time do a long piece of work, and another take over when it dies. */
export class Leases {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async isHeld(project: string, name: string, db = this.#database.read): Promise<boolean> {
    const row = await db
      .selectFrom("leases")
      .selectAll()
      .where("project", "=", project)
      .where("name", "=", name)
      .executeTakeFirst();
    return row !== undefined && row.expiresAt > new Date().toISOString() && !isGone(row.holder);
  }

  /** Undefined while another holds it. The lease renews itself until released. */
  async acquire(project: string, name: string): Promise<Lease | undefined> {
    const holder = `${hostname()} ${process.pid} ${randomUUID()}`;
    const expiry = () => ({ expiresAt: new Date(Date.now() + LEASE_MS).toISOString() });
    const acquired = await this.#database.write(project, async (db) => {
      if (await this.isHeld(project, name, db)) return false;
      await db.deleteFrom("leases").where("project", "=", project).where("name", "=", name).execute();
      await db
        .insertInto("leases")
        .values({ project, name, holder, ...expiry() })
        .execute();
      return true;
    });
    if (!acquired) return undefined;

    // A renewal or release that fails only lets the lease expire, and the journal refuses a writer that was replaced.
    const renewal = setInterval(() => {
      this.#database
        .write(project, (db) => db.updateTable("leases").set(expiry()).where("holder", "=", holder).execute())
        .catch(() => {});
    }, LEASE_MS / 3).unref();
    return {
      release: async () => {
        clearInterval(renewal);
        await this.#database
          .write(project, (db) => db.deleteFrom("leases").where("holder", "=", holder).execute())
          .catch(() => {});
      },
    };
  }
}
