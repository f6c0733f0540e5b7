import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { terminal } from "../../test/support/cli.ts";
import { madeUpRecords, writeJsonLines } from "../../test/support/lumen.ts";

async function project(records = madeUpRecords(120)) {
  const shell = terminal();
  await shell.lumen("library", "add", "mine", writeJsonLines(records));
  await shell.lumen("new", "Diet and gout", "--project", "p", "--source", "library:mine", "--no-clarify");
  return shell;
}

test("from a question to an exported search", async () => {
  const { lumen, folder } = await project([...madeUpRecords(120), { id: "x", title: "Gout diet \u001b[2J\u009b31m" }]);
  const tested = await lumen("test");
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringContaining("Verdict: APPROPRIATE, 121 hits") });
  expect(tested.stdout).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(await lumen("run")).toMatchObject({ code: 3, stderr: expect.stringContaining("lumen approve --project p") });
  expect((await lumen("approve")).code).toBe(0);
  expect((await lumen("run", "--json")).json.receipts).toMatchObject([{ database: "library:mine", retrieved: 121 }]);
  expect((await lumen("status")).stdout).toMatch(/Stage +retrieval \(2\/4\)[\s\S]*Receipt r-/);
  await lumen("export", "--format", "ris", "--out", "out.ris");
  expect(readFileSync(join(folder, "out.ris"), "utf8").match(/^N1 {2}- Lumen: found in library:mine/gm)).toHaveLength(
    121,
  );
});

test("bad input gets one message, exit 2, and writes nothing", async () => {
  const { lumen, folder } = await project();
  writeFileSync(join(folder, "bad.txt"), "1. gout\n2. diet OR (purine AND");
  const journal = async () => (await lumen("export", "--format", "ndjson")).stdout;
  const before = await journal();
  const cases = [
    ["strategy set bad.txt --syntax lumen", /Line 2, column \d+/],
    ["strategy set missing.txt", /missing\.txt/],
    ["status --project nope", /no project "nope"/],
    ["new gout --project q --source medline", /no source "medline"/],
    ["new gout --project p --source library:mine", /already a project/],
    ["plan --from 2020-13", /Write a date as/],
    ["library add other missing.ris", /missing\.ris/],
    ["export --format pdf --out out.pdf", /format/],
    ["frobnicate", /unknown command/],
  ];
  for (const [typed, message] of cases) {
    const { code, stdout, stderr } = await lumen(...typed.split(" "));
    expect({ code, stdout }, typed).toEqual({ code: 2, stdout: "" });
    expect(stderr, typed).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  expect(await journal()).toBe(before);
  expect(existsSync(join(folder, "out.pdf"))).toBe(false);
  expect((await lumen("library", "list", "--json")).json.libraries).toHaveLength(1);
  expect((await lumen("status", "--project", "nope", "--json")).json.error.code).toBe("unknown-project");
});

test("status --watch follows another process's edit", async () => {
  const { lumen, start } = await project();
  const watcher = start("status", "--watch", "--json");
  onTestFinished(() => void watcher.kill());
  const lines = createInterface(watcher.stdout)[Symbol.asyncIterator]();
  expect(JSON.parse((await lines.next()).value).stage).toBe("scoping");
  await lumen("stage", "synthesis");
  expect(JSON.parse((await lines.next()).value)).toMatchObject({ stage: "synthesis", changed: ["stage"] });
  watcher.kill("SIGINT");
  expect(await once(watcher, "exit")).toEqual([0, null]);
});

test("a key is kept in an owner-only file and never shown, and the environment comes first", async () => {
  const { lumen, home } = terminal({ LUMEN_SAMPLE_SIZE: "7" });
  await lumen("config", "set", "pubmedKey", "s3cret");
  await lumen("config", "set", "sample-size", "9");
  expect((await lumen("config", "set", "sampleSize", "many")).code).toBe(2);
  const { stdout, json } = await lumen("config", "--json");
  expect(stdout).not.toContain("s3cret");
  expect(json.settings.find(({ name }) => name === "sampleSize")).toMatchObject({ value: "7", origin: "environment" });
  if (process.platform !== "win32") expect(statSync(join(home, "settings.json")).mode & 0o777).toBe(0o600);
});

test("the demo refines a too-broad search of the fictional sample, and ignores a team's database", async () => {
  const { code, stdout } = await terminal({ LUMEN_DATABASE_URL: "postgres://127.0.0.1:9/none" }).lumen("demo");
  expect(code).toBe(0);
  expect(stdout).toMatch(/TOO BROAD[\s\S]*--apply 1[\s\S]*APPROPRIATE[\s\S]*Result +OK/);
});
