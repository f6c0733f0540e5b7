import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import open from "open";

/**
 * Opens a link that holds a token. Other users can read a process's arguments, so the browser is given a private file
 * that leads to the link. Returns what removes that file.
 */
export async function openPrivately(link: string): Promise<() => Promise<void>> {
  const folder = await mkdtemp(join(tmpdir(), "lumen-"));
  const page = join(folder, "open.html");
  await writeFile(page, `<!doctype html><meta http-equiv="refresh" content="0;url=${encodeURI(link)}">`, {
    mode: 0o600,
  });
  // With no browser to be had, the printed link is enough.
  (await open(pathToFileURL(page).href).catch(() => undefined))?.on("error", () => {});
  return () => rm(folder, { recursive: true, force: true });
}
