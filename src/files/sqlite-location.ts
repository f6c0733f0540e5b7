import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * What to open for a database with a write-ahead log. Even to read one, SQLite makes the log beside it, unless it is
 * told that the file will not change. That would hide a log that is already there, which it can read as it is.
 */
export function sqliteLocation(path: string): string {
  const isReadOnly = existsSync(path) && !(isWritable(path) && isWritable(dirname(path)));
  return isReadOnly && !existsSync(`${path}-wal`) ? `${pathToFileURL(path)}?immutable=1` : path;
}
