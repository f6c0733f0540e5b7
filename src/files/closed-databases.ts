import { setImmediate } from "node:timers/promises";

/**
 * Call it before deleting a database that has been closed. Windows deletes no open file, and version 1 of the SQLite
 * driver, which Node 20 gets, keeps the file open until the connection's statements have been collected as garbage.
 */
export async function releaseClosedDatabases(): Promise<void> {
  if (process.platform !== "win32") return;
  (await import("node:v8")).setFlagsFromString("--expose-gc");
  (await import("node:vm")).runInNewContext("gc()");
  // The driver's destructors run in the turn after the collection.
  await setImmediate();
}
