import { randomBytes } from "node:crypto";
import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { say } from "../base/phrase.ts";
import { actorSchema } from "./entry.ts";
import type { Database, Tables } from "./schema.ts";

/** Who a token stands for, and what it may reach. */
export const grantSchema = actorSchema.extend({
  projects: z.array(z.string()).nullable().describe("The projects that it is limited to, or null for all."),
});
export type Grant = z.infer<typeof grantSchema>;

export const tokenSchema = grantSchema.extend({ createdAt: z.string(), revokedAt: z.string().nullable() });
type Token = z.infer<typeof tokenSchema>;

export const newSecret = (): string => `lumen_${randomBytes(32).toString("base64url")}`;

const parse = ({ hash: _hash, projects, ...row }: Tables["tokens"]): Token => ({
  ...row,
  projects: JSON.parse(projects),
});

/** Only a hash of each secret is kept. A secret is 256 random bits, so a fast hash is enough. */
export class Tokens {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** A name is never used twice, so that the journal's actors stay distinct. */
  async create(grant: Grant): Promise<Token & { secret: string }> {
    const secret = newSecret();
    const token = { ...grant, createdAt: new Date().toISOString(), revokedAt: null };
    await this.#database.write("tokens", async (db) => {
      if (await db.selectFrom("tokens").select("name").where("name", "=", grant.name).executeTakeFirst()) {
        throw new LumenError(
          "invalid",
          "token-exists",
          say`The name "${grant.name}" has been used for a token before.`,
          {
            next: say`Choose another name.`,
          },
        );
      }
      await db
        .insertInto("tokens")
        .values({ ...token, hash: sha256(secret), projects: JSON.stringify(grant.projects) })
        .execute();
    });
    return { ...token, secret };
  }

  async list(): Promise<Token[]> {
    return (await this.#database.read.selectFrom("tokens").selectAll().orderBy("createdAt").execute()).map(parse);
  }

  async revoke(name: string): Promise<void> {
    const { numUpdatedRows } = await this.#database.write("tokens", (db) =>
      db
        .updateTable("tokens")
        .set({ revokedAt: new Date().toISOString() })
        .where("name", "=", name)
        .where("revokedAt", "is", null)
        .executeTakeFirstOrThrow(),
    );
    if (numUpdatedRows === 0n)
      throw new LumenError("not-found", "unknown-token", say`There is no live token named "${name}".`);
  }

  async grantOf(secret: string): Promise<Grant | undefined> {
    const select = this.#database.read.selectFrom("tokens").selectAll().where("revokedAt", "is", null);
    const row = await select.where("hash", "=", sha256(secret)).executeTakeFirst();
    return row && grantSchema.parse(parse(row));
  }
}
