import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { batchesOf, libraryOf, scratchLibraries } from "../../test/support/libraries.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { inEnglish } from "../base/phrase.ts";
import { term } from "../query/tree.ts";
import { ResultCache } from "./sqlite/cache.ts";

const GOUT = [{ id: "a", title: "Gout" }];

async function homeWithLibrary() {
  const home = scratchFolder();
  const other = scratchFolder();
  await scratchLibraries({ home: other }).add("mine", batchesOf(GOUT));
  // As from a backup of the one file, so that no connection has it open.
  const path = join(home, "libraries", "mine.sqlite");
  cpSync(join(other, "libraries", "mine.sqlite"), path);
  return { home, libraries: scratchLibraries({ home }), path };
}

const countIn = async (libraries, text) => (await (await libraries.source("mine")).count(term(text))).total;

function changeBytes(path, change) {
  const bytes = readFileSync(path);
  change(bytes);
  writeFileSync(path, bytes);
}

describe("names", () => {
  test.each(["", "../up", "a/b", "a\\b", "a:b", ".hidden", "con", "NUL.x", "two words", "x".repeat(51)])(
    "%j is refused, and nothing is written",
    async (name) => {
      const home = scratchFolder();
      await expect(scratchLibraries({ home }).add(name, batchesOf(GOUT))).rejects.toMatchObject({ kind: "invalid" });
      expect(readdirSync(home)).toEqual([]);
    },
  );

  test("may be in any script, but may not differ in case alone", async () => {
    const { libraries } = await homeWithLibrary();
    await libraries.add("手机-2.0", batchesOf(GOUT));
    expect((await libraries.source("手机-2.0")).info.id).toBe("library:手机-2.0");
    await expect(libraries.add("Mine", batchesOf(GOUT))).rejects.toMatchObject({ code: "library-name-taken" });
    await expect(libraries.source("../libraries/mine")).rejects.toMatchObject({ kind: "not-found" });
  });
});

test("a library stays in its engine, and OpenSearch needs an address", async () => {
  const { home, libraries } = await homeWithLibrary();
  const add = (name) => libraries.add(name, batchesOf(GOUT), { engine: "opensearch" });
  await expect(add("mine")).rejects.toMatchObject({ code: "library-engine-differs" });
  await expect(add("new")).rejects.toMatchObject({ code: "opensearch-not-configured" });
  expect(readdirSync(join(home, "libraries")).filter((file) => file.startsWith("new"))).toEqual([]);
});

test.each([
  [
    { kind: "heading", vocabulary: "mesh", name: "Gout", explode: true, major: false, subheadings: [] },
    "narrower",
    "broader",
  ],
  [{ kind: "limit", name: "platform", value: "humans" }, "broader", "narrower"],
  [{ kind: "date", basis: "entered", from: "2020" }, "narrower", "broader"],
])("what a library cannot do is reported with its effect, which NOT reverses: %j", async (node, effect, underNot) => {
  const source = await libraryOf(GOUT);
  const effects = (query) => source.render(query).diagnostics.map((diagnostic) => diagnostic.effect);
  const without = (exclude) => ({ kind: "not", include: term("gout"), exclude });
  expect([node, without(node), without(without(node))].map(effects)).toEqual([[effect], [underNot], [effect]]);
  expect(source.render(term("gout"))).toMatchObject({ text: "gout", diagnostics: [] });
});

describe("faults", () => {
  /** Imports more than SQLite holds in memory, in another process, which hangs near the end or prints its error. */
  function largeImport(home, name, limits = "true") {
    const file = join(home, "large.jsonl");
    const line = (_, n) => JSON.stringify({ id: n ? `n${n}` : "a", title: "Changed", notes: ["x".repeat(200_000)] });
    writeFileSync(file, Array.from({ length: 150 }, line).join("\n"));
    const script = `
      import { writeSync } from "node:fs";
      import { openLumen } from "./dist/index.js";
      const [, home, name, file] = process.argv;
      const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      const onNotice = ({ done }) => done > 120 && writeSync(1, "under way") && hang();
      await openLumen({ home })
        .call("addLibrary", { name, files: [file] }, { onNotice })
        .catch(({ code }) => writeSync(1, code));`;
    const node = [process.execPath, "--input-type=module", "-e", script, home, name, file];
    const child = spawn("sh", ["-c", `${limits}; exec "$@"`, "sh", ...node], { stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  }

  async function expectAsItWas(libraries) {
    expect(await libraries.list()).toEqual([{ name: "mine", records: 1, engine: "sqlite" }]);
    expect([await countIn(libraries, "gout"), await countIn(libraries, "changed")]).toEqual([1, 0]);
  }

  test.each(["mine", "new"])("a kill during an import into %s loses nothing and adds nothing", async (name) => {
    const { home, libraries } = await homeWithLibrary();
    const child = largeImport(home, name);
    expect(String(await once(child.stdout, "data"))).toBe("under way");
    expect(statSync(join(home, "libraries", `${name}.sqlite-wal`)).size).toBeGreaterThan(1e6);
    await expectAsItWas(libraries);
    child.kill("SIGKILL");
    await once(child, "exit");
    await expectAsItWas(scratchLibraries({ home }));
    expect(await libraries.add(name, batchesOf([{ id: "b" }]))).toMatchObject({ added: 1 });
  });

  test("an import that runs out of room says so and loses nothing", async () => {
    const { home, libraries } = await homeWithLibrary();
    const [code] = await once(largeImport(home, "mine", "ulimit -f 4000").stdout, "data");
    expect(String(code)).toMatch(/^library-disk-(full|failed)$/);
    await expectAsItWas(libraries);
  });

  test("a read-only library can be searched but not changed", async () => {
    const { libraries, path } = await homeWithLibrary();
    // Permissions do not bind root. SQLite also takes a file with a later write version as read-only.
    changeBytes(path, (bytes) => bytes.writeUInt8(3, 18));
    await expect(libraries.add("mine", batchesOf([{ id: "b" }]))).rejects.toMatchObject({ code: "library-read-only" });
    await expectAsItWas(libraries);
  });

  test.each([
    ["its header", (bytes) => bytes.fill(7, 0, 100)],
    ["all but its first page", (bytes) => bytes.fill(7, 16_384)],
  ])("a library with %s damaged says so, is left alone, and can be removed", async (_, damage) => {
    const { libraries, path } = await homeWithLibrary();
    changeBytes(path, damage);
    const damaged = readFileSync(path);
    await expect(libraries.source("mine")).rejects.toMatchObject({ code: "library-damaged" });
    await expect(libraries.add("mine", batchesOf(GOUT))).rejects.toMatchObject({ code: "library-damaged" });
    expect(inEnglish(await libraries.list())).toMatchObject([
      { records: null, problem: expect.stringContaining("damaged") },
    ]);
    expect(readFileSync(path).equals(damaged)).toBe(true);
    await libraries.remove("mine");
    expect(existsSync(path)).toBe(false);
  });

  test("a damaged index fails the search, and never finds nothing", async () => {
    const { libraries, path } = await homeWithLibrary();
    const database = new DatabaseSync(path);
    const pages = database.prepare("SELECT pageno FROM dbstat WHERE name = 'texts_data'").all();
    database.close();
    changeBytes(path, (bytes) => pages.map(({ pageno }) => bytes.fill(0, (pageno - 1) * 16_384, pageno * 16_384)));
    await expect(countIn(libraries, "gout")).rejects.toMatchObject({
      name: "SourceError",
      message: expect.stringContaining("damaged"),
    });
  });

  test("a library from a newer version is neither read, changed nor removed", async () => {
    const { libraries, path } = await homeWithLibrary();
    changeBytes(path, (bytes) => bytes.writeUInt32BE(2, 60));
    const newer = readFileSync(path);
    for (const use of [libraries.source, libraries.remove, (name) => libraries.add(name, batchesOf(GOUT))]) {
      await expect(use("mine")).rejects.toMatchObject({ code: "library-too-new" });
    }
    expect(readFileSync(path).equals(newer)).toBe(true);
  });
});

describe("results kept between processes", () => {
  /** Whether a new process has to compute a slow result. */
  function computes(path, generation) {
    const cache = new ResultCache(path, generation);
    let computed = false;
    const bytes = cache.get("key", () => {
      computed = true;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      return new Uint32Array(100).fill(0x41414141);
    });
    expect(bytes).toEqual(new Uint8Array(400).fill(0x41));
    cache.close();
    return computed;
  }

  test("are used until the library changes", () => {
    const path = join(scratchFolder(), "cache");
    expect(["one", "one", "two", "two"].map((generation) => computes(path, generation))).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });

  test.each([
    ["a result", (bytes) => bytes.writeUInt8(0, bytes.indexOf("AAAAAAAA"))],
    ["the file", (bytes) => bytes.fill(7)],
  ])("are computed again when %s is damaged", (_, damage) => {
    const path = join(scratchFolder(), "cache");
    computes(path, "one");
    changeBytes(path, damage);
    expect([computes(path, "one"), computes(path, "one")]).toEqual([true, false]);
  });
});
