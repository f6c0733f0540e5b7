import { afterAll } from "vitest";
import { journalContract } from "../../test/support/journal-contract.ts";
import { startPostgres } from "../../test/support/postgres.ts";

const postgres = await startPostgres();
afterAll(postgres.remove);

journalContract(async () => ({ url: await postgres.newDatabase() }));
