import { randomUUID } from "node:crypto";
import { mkdir, readdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import type { Download } from "./download.ts";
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

/** Writes files into a new or empty folder, so that none left from an earlier set can be taken for one of these. */
export async function writeFolder(folder: string, files: AsyncIterable<Download>): Promise<string[]> {
  const paths: string[] = [];
  try {
    await mkdir(folder, { recursive: true });
    if ((await readdir(folder)).some((name) => !name.startsWith("."))) {
      const next = byDoor({
        terminal: "Name a new or empty folder, or a .zip file, with --out.",
        screen: say`Name a new or empty folder.`,
      });
      throw new LumenError("invalid", "folder-not-empty", say`The folder ${folder} is not empty.`, { next });
    }
    for await (const { fileName, chunks } of files) {
      paths.push(join(folder, fileName));
      await writeFileWhole(join(folder, fileName), chunks);
    }
    return paths;
  } catch (error) {
    for (const path of paths) await rm(path, { force: true });
    throw explainFileError(error, "write", folder);
  }
}
