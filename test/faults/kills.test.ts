import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { terminal } from "../support/cli.ts";
import { madeUpRecords, writeJsonLines } from "../support/lumen.ts";
import { scratchFolder } from "../support/scratch.ts";
import { contentsOf, inHome, projectFolder } from "./homes.ts";

const NODE_OPTIONS = `--import=${new URL("./kill-before-commit.mjs", import.meta.url)}`;

function copyOf(folder) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** Runs the command on a copy of the folder, killed before its first commit, then its second, until it lives to end. */
async function killedAtEachCommit(folder, words) {
  const killed = [];
  for (;;) {
    const copy = copyOf(folder);
    const { code } = await terminal({ NODE_OPTIONS, KILL_BEFORE_COMMIT: `${killed.length + 1}` }, copy).lumen(...words);
    if (code === null) {
      killed.push(copy);
      continue;
    }
    expect([code, killed.length > 1]).toEqual([0, true]);
    return { killed, finished: copy };
  }
}

/** After each kill the project is as it was before or after the command, and `repeat` finishes what was left. */
async function expectAllOrNothing(folder, words, repeat) {
  const { killed, finished } = await killedAtEachCommit(folder, words);
  const [before, after] = [await contentsOf(folder), await contentsOf(finished)];
  expect(after.ids).not.toEqual(before.ids);
  for (const copy of killed) {
    const found = await contentsOf(copy);
    const isDone = found.ids.length === after.ids.length;
    expect(found).toEqual(isDone ? after : before);
    if (!isDone) await inHome(copy, repeat);
    expect(await contentsOf(copy)).toEqual(after);
  }
  return killed;
}

test("a killed import, which overlaps an earlier one", async () => {
  const folder = await projectFolder();
  await terminal({}, folder).lumen("import", writeJsonLines(madeUpRecords(40)), "--source", "embase");
  const file = writeJsonLines(madeUpRecords(50));
  await expectAllOrNothing(folder, ["import", file, "--source", "embase"], (lumen) =>
    lumen.call("import", { files: [file], source: "embase" }),
  );
});

test("a killed search", async () => {
  await expectAllOrNothing(await projectFolder({ run: false }), ["run", "--skip-test"], (lumen) =>
    lumen.call("run", { skipTest: true }),
  );
});

test("a killed merge is either not made, or finished by the next command", async () => {
  const pair = ["library:mine/gout-1", "library:mine/gout-2"];
  const { killed } = await killedAtEachCommit(await projectFolder(), ["duplicates", "same", ...pair]);
  const outcomes = [];
  for (const copy of killed) {
    const { ids, papersFound } = await contentsOf(copy);
    const isLogged = (await terminal({}, copy).lumen("timeline")).stdout.includes("Merged library");
    expect([ids.length, papersFound.unique]).toEqual(isLogged ? [29, 29] : [30, 30]);
    outcomes.push(isLogged);
  }
  expect(new Set(outcomes).size).toBe(2);
});

test("a killed migration leaves a home that opens", async () => {
  const words = ["new", "Gout?", "--project", "p", "--source", "pubmed", "--no-clarify"];
  const [duringMigration] = (await killedAtEachCommit(scratchFolder(), words)).killed;
  const { lumen } = terminal({}, duringMigration);
  expect((await lumen("projects", "list", "--json")).json.items).toEqual([]);
  expect((await lumen(...words)).code).toBe(0);
});
