import type { Engine } from "../engine.ts";
import { importIntoSqlite } from "./import.ts";
import { SqliteSearcher } from "./searcher.ts";

/** Keeps the records and their index in the library's own file. */
export const sqliteEngine: Engine = {
  async add(file, generation, batches, signal) {
    const counts = await importIntoSqlite(file.database, batches, file.contents() === undefined, signal);
    file.commit({ engine: "sqlite", records: counts.records, generation });
    return counts;
  },
  searcher: (file, contents) => new SqliteSearcher(file, contents),
  remove: async () => {},
  close: async () => {},
};
