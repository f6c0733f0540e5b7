import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { terminal } from "../support/cli.ts";
import { madeUpRecords, writeJsonLines } from "../support/lumen.ts";
import { startServer } from "../support/server.ts";
import { goutRecords, startStandIn } from "../support/stand-ins/start.ts";
import { contentsOf, expectRefusal, projectFolder } from "./homes.ts";

const pathsIn = (home) => [home, ...readdirSync(home, { recursive: true }).map((name) => join(home, name))];
const filesIn = (home) => pathsIn(home).filter((path) => statSync(path).isFile());
const bytesIn = (home) => filesIn(home).map((path) => [path, readFileSync(path, "latin1")]);

function alterJournal(home, sql) {
  const database = new DatabaseSync(join(home, "journal.sqlite"));
  database.exec(sql);
  database.close();
}

function spoil(path, from = 0) {
  writeFileSync(path, readFileSync(path).fill(7, from));
}

describe.skipIf(process.platform === "win32")("on a disk that refuses writes", () => {
  test("what does not fit is refused, nothing is lost, and it can be done again", async () => {
    const folder = await projectFolder({ records: 1000 });
    const before = await contentsOf(folder);
    // A limit on the size of a file needs no privileges, as a small disk would.
    const { lumen } = terminal({}, folder, ["sh", "-c", 'ulimit -f 128; exec "$@"', "sh"]);
    const file = writeJsonLines(madeUpRecords(1000, "lupus"));
    writeFileSync(join(folder, "out.ris"), "An earlier export");

    expectRefusal(await lumen("import", file, "--source", "embase"), 1, /disk refused.*\n.*free space/);
    expectRefusal(await lumen("library", "add", "mine", file), 1, /could not be read or written/);
    expectRefusal(await lumen("export", "--format", "ris", "--out", "out.ris"), 1, /Cannot write out\.ris/);
    expect(readFileSync(join(folder, "out.ris"), "utf8")).toBe("An earlier export");
    expect(readdirSync(folder).sort()).toEqual(["home", "out.ris"]);
    expect(await contentsOf(folder)).toEqual(before);
    expect((await terminal({}, folder).lumen("import", file, "--source", "embase")).code).toBe(0);
  });

  test("a read-only home can be read and exported, and says why it cannot be changed", async () => {
    const pubmed = await startStandIn("pubmed", { records: goutRecords(3) });
    const folder = await projectFolder();
    // Permissions bind root only once it has given up its power to override them.
    const unprivileged = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] : [];
    const { lumen, home } = terminal(pubmed.env, folder, unprivileged);
    for (const path of pathsIn(home)) chmodSync(path, 0o500);
    onTestFinished(() => pathsIn(home).map((path) => chmodSync(path, 0o700)));
    const before = bytesIn(home);

    expect((await lumen("status", "--json")).json.papersFound.unique).toBe(30);
    expect((await lumen("export", "--format", "ris")).stdout.match(/^TY /gm)).toHaveLength(30);
    expect((await lumen("library", "list", "--json")).json.libraries).toMatchObject([{ records: 30 }]);
    expect(await lumen("doctor", "--source", "pubmed")).toMatchObject({ code: 0 });
    expectRefusal(await lumen("known", "add", "10.5555/x"), 1, /cannot write to its home folder/);
    expectRefusal(await lumen("config", "set", "sampleSize", "9"), 1, /cannot write to its home folder/);
    expectRefusal(await lumen("library", "add", "mine", writeJsonLines(madeUpRecords(1))), 1, /read-only/);
    expect(bytesIn(home)).toEqual(before);
  });
});

describe("in a damaged home", () => {
  test.each([
    ["its header", (home) => spoil(join(home, "journal.sqlite"))],
    ["its pages", (home) => spoil(join(home, "journal.sqlite"), 4096)],
    ["a record", (home) => alterJournal(home, "update blobs set body = substr(body, 2)")],
    ["an event", (home) => alterJournal(home, "update events set body = '{' where type = 'receipt'")],
  ])("a journal with %s damaged says so, and is left as it is", async (_, damage) => {
    const { lumen, home, folder } = terminal({}, await projectFolder());
    damage(home);
    const before = readFileSync(join(home, "journal.sqlite"));
    expectRefusal(await lumen("export", "--format", "ris", "--out", "out.ris"), 1, /journal is damaged.*\n.*backup/);
    expect(existsSync(join(folder, "out.ris"))).toBe(false);
    expect(readFileSync(join(home, "journal.sqlite")).equals(before)).toBe(true);
  });

  test("what can be computed from the events is, and a damaged library fails its search", async () => {
    const { lumen, home } = terminal({}, await projectFolder());
    alterJournal(home, "update projects set state = '{'");
    spoil(join(home, "libraries", "mine.sqlite"));
    expect((await lumen("status", "--json")).json.papersFound.unique).toBe(30);
    expect((await lumen("export", "--format", "ris")).stdout.match(/^TY /gm)).toHaveLength(30);
    expectRefusal(await lumen("test"), 1, /mine\.sqlite is damaged/);
  });

  test("damaged settings are named, and the sources' shared state is made anew", async () => {
    const pubmed = await startStandIn("pubmed", { records: goutRecords(3) });
    const { lumen, home } = terminal(pubmed.env);
    mkdirSync(home);
    writeFileSync(join(home, "requests.db"), "not a database ".repeat(500));
    expect(await lumen("doctor", "--source", "pubmed")).toMatchObject({ code: 0 });
    expect(readFileSync(join(home, "requests.db"), "latin1")).toMatch(/^SQLite format 3/);

    writeFileSync(join(home, "settings.json"), '{ "modelKey": "secret", ');
    expectRefusal(await lumen("projects", "list"), 2, /^(?!.*secret).*settings\.json is not a JSON object/s);
    writeFileSync(join(home, "settings.json"), '{ "sampleSize": "many" }');
    expectRefusal(await lumen("projects", "list"), 2, /sampleSize in .*settings\.json/);
  });
});

test.each([
  ["format", "update format set version = version + 1"],
  ["stored state", 'update projects set "stateVersion" = "stateVersion" + 1'],
])("a newer Lumen's %s is refused, and left as it is", async (_, sql) => {
  const { lumen, home } = terminal({}, await projectFolder({ run: false }));
  alterJournal(home, sql);
  const before = bytesIn(home);
  expectRefusal(await lumen("status"), 1, /newer Lumen.*\nUpgrade Lumen/);
  expectRefusal(await lumen("known", "add", "10.5555/x"), 1, /newer Lumen/);
  expect(bytesIn(home)).toEqual(before);
});

test("a deleted project leaves none of its words in any file, even while a server has them open", async () => {
  const records = goutRecords(20).map((record) => ({ ...record, title: `Zanzibarine ${record.title}` }));
  const openalex = await startStandIn("openalex", { records });
  const { lumen, home } = await startServer(terminal(openalex.env));
  const holders = () => bytesIn(home).flatMap(([path, bytes]) => (/zanzibarine/i.test(bytes) ? [path] : []));
  await lumen("library", "add", "mine", writeJsonLines(madeUpRecords(30)));
  await lumen(
    "new",
    "Zanzibarine",
    "--project",
    "p",
    "--source",
    "openalex",
    "--source",
    "library:mine",
    "--no-clarify",
  );
  await lumen("test");
  await lumen("approve", "--reason", "Zanzibarine is rare");
  expect((await lumen("run", "--json")).json.box.papersFound.unique).toBe(20);
  expect(holders()).toEqual(expect.arrayContaining([join(home, "journal.sqlite-wal"), join(home, "requests.db")]));

  expect((await lumen("projects", "delete", "p", "--for-good")).code).toBe(0);
  expect(holders()).toEqual([]);
});
