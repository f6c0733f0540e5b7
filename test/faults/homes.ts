import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { openLumen } from "../../src/open-lumen.ts";
import { terminal } from "../support/cli.ts";
import { madeUpRecords, writeJsonLines } from "../support/lumen.ts";

export async function inHome(folder, work) {
  const lumen = openLumen({ home: join(folder, "home") });
  try {
    return await work(lumen);
  } finally {
    await lumen.close();
  }
}

/** What a user could lose from project "p": its papers, and the receipts that account for them. */
export const contentsOf = (folder) =>
  inHome(folder, async (lumen) => ({
    ids: (await text((await lumen.call("export", { project: "p", format: "jsonl" })).chunks))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line).id)
      .sort(),
    papersFound: (await lumen.call("status", { project: "p" })).papersFound,
    receipts: (await lumen.call("listReceipts", { project: "p" })).items.map(({ database, status, retrieved }) => ({
      database,
      status,
      retrieved,
    })),
  }));

/** The files of each home that has been made, since writing them is quicker than making it again. */
const made = new Map();

/** A working folder whose home has project "p", approved over a library "mine", and run unless `run` is false. */
export async function projectFolder({ records = 30, run = true } = {}) {
  const { lumen, folder, home } = terminal();
  const key = `${records} ${run}`;
  if (made.has(key)) {
    for (const [path, bytes] of made.get(key)) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), bytes);
    }
    return folder;
  }
  // In another process, since this one would keep the files open until it collects its garbage.
  for (const words of [
    ["library", "add", "mine", writeJsonLines(madeUpRecords(records))],
    ["new", "Gout?", "--project", "p", "--source", "library:mine", "--no-clarify"],
    ["approve"],
    ...(run ? [["run", "--skip-test"]] : []),
  ]) {
    expect(await lumen(...words)).toMatchObject({ code: 0 });
  }
  made.set(
    key,
    ["journal.sqlite", "libraries/mine.sqlite"].map((path) => [path, readFileSync(join(home, path))]),
  );
  return folder;
}

/** The command ended with this exit code and one plain message. */
export function expectRefusal({ code, stderr }, exitCode, message) {
  expect({ code, stderr }).toEqual({ code: exitCode, stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/^\s+at |Something went wrong/m);
}
