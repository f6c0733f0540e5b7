import { randomUUID } from "node:crypto";
import { realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { explainFileError } from "./file-error.ts";

type Chunk = string | Uint8Array;

/** Writes all of a file or none of it: what was at `path` stays until the last chunk is safely on disk. */
export async function writeFileWhole(path: string, chunks: AsyncIterable<Chunk> | Iterable<Chunk>): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    // A device or pipe, such as /dev/stdout, must be written to and not replaced.
    if (existing && !existing.isFile()) return await writeFile(path, chunks);
    const target = existing ? await realpath(path) : path;
    const temporary = join(dirname(target), `.lumen-${randomUUID()}.tmp`);
    try {
      await writeFile(temporary, chunks, { flag: "wx", flush: true, mode: existing?.mode });
      await rename(temporary, target);
    } finally {
      await rm(temporary, { force: true });
    }
  } catch (error) {
    throw explainFileError(error, "write", path);
  }
}
