import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { journalContract } from "../../test/support/journal-contract.ts";
import { testLumen } from "../../test/support/lumen.ts";
import { startPostgres } from "../../test/support/postgres.ts";

const postgres = await startPostgres();
afterAll(postgres.remove);

journalContract(async () => ({ url: await postgres.newDatabase() }));

test("a bundle opens whole, and one that fails at its last line leaves nothing", async () => {
  const lumen = testLumen({ settings: { databaseUrl: await postgres.newDatabase() } });
  const file = "test/fixtures/format-1.lumen.gz";
  const resealed = gunzipSync(readFileSync(file))
    .toString()
    .replace(/.{4}"}\n$/, 'none"}\n');
  const damaged = { name: "bundle", base64: Buffer.from(resealed).toString("base64") };
  await expect(lumen.call("openBundle", { file: damaged })).rejects.toThrow("(the digest)");
  expect((await lumen.call("listProjects", {})).total).toBe(0);
  expect((await lumen.call("openBundle", { file })).papersFound).toMatchObject({ identified: 66, unique: 31 });
});
