import { expect, onTestFinished, test } from "vitest";
import { sha256 } from "../../src/base/hash.ts";
import { entryBody, recordBlob, valueBlob } from "../../src/journal/entry.ts";
import { Journal } from "../../src/journal/journal.ts";
import { addMatchKeys } from "../../src/journal/match-keys.ts";
import { openDatabase } from "../../src/journal/open-database.ts";
import { markRegrouped } from "../../src/journal/placements.ts";
import { FORMAT_VERSION } from "../../src/journal/schema.ts";

const actor = { name: "researcher", role: "researcher" };
const summing = {
  version: 1,
  apply: (state, { event }) => ({ sum: (state?.sum ?? 0) + (event.amount ?? 0) }),
  records: (event) => event.changes ?? {},
};
const add = (amount, more) => ({ actor, events: [{ type: "add", amount }], ...more });

async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** What the journal must do on any database. `newPlace` gives the options of `openDatabase` for an empty one. */
export function journalContract(newPlace) {
  async function open(place, projection = summing) {
    const database = await openDatabase(place);
    onTestFinished(() => database.close());
    return new Journal(database, projection);
  }
  async function started() {
    const place = await newPlace();
    const journal = await open(place);
    await journal.append("p", add(1, { expectedSeq: 0 }));
    return { journal, place };
  }

  test("each entry holds the hash of the one before, and text survives whole", async () => {
    const { journal } = await started();
    const event = { type: "note", text: "痛風 \u0000 \ud83d '\"" };
    await journal.append("p", { actor, events: [event, { type: "add", amount: 2 }] });
    const entries = await journal.entries("p");
    expect(entries.map(({ seq, previous }) => [seq, previous])).toEqual([
      [1, null],
      [2, entries[0].hash],
      [3, entries[1].hash],
    ]);
    for (const entry of entries) expect(sha256(entryBody(entry))).toBe(entry.hash);
    expect(entries[1].event).toEqual(event);
    expect(await journal.head("p")).toEqual({ seq: 3, hash: entries[2].hash, state: { sum: 3 } });
  });

  test("a stale writer gets a conflict, and a repeated key changes nothing", async () => {
    const { journal } = await started();
    expect(await journal.append("p", add(2, { expectedSeq: 1, key: "k" }))).toMatchObject({ seq: 2, repeated: false });
    await expect(journal.append("p", add(4, { expectedSeq: 1 }))).rejects.toMatchObject({ code: "stale-write" });
    expect(await journal.append("p", add(2, { expectedSeq: 1, key: "k" }))).toMatchObject({ seq: 2, repeated: true });
    await expect(journal.append("p", add(1, { expectedSeq: 0 }))).rejects.toMatchObject({ code: "project-exists" });
    await expect(journal.append("q", add(1))).rejects.toMatchObject({ code: "unknown-project" });
  });

  test("a change that fails midway leaves nothing behind", async () => {
    const { journal } = await started();
    const blob = valueBlob("document", "text");
    const events = [
      { type: "add", amount: 5 },
      { type: "bad", changes: { found: { source: "x", records: [["no search named", "h"]] } } },
    ];
    await expect(journal.append("p", { actor, events, blobs: [blob] })).rejects.toThrow();
    expect(await journal.head("p")).toMatchObject({ seq: 1, state: { sum: 1 } });
    await expect(journal.blobs("p", [blob.hash])).rejects.toMatchObject({ code: "damaged-journal" });
  });

  test("connections that open an empty database and write at once lose nothing", async () => {
    const place = await newPlace();
    const journals = await Promise.all([open(place), open(place), open(place)]);
    await journals[0].append("p", add(0, { expectedSeq: 0 }));
    await Promise.all(journals.flatMap((journal) => Array.from({ length: 15 }, () => journal.append("p", add(1)))));
    expect(await journals[1].head("p")).toMatchObject({ seq: 46, state: { sum: 45 } });
  });

  test("records are projected, rebuilt under a new projection, copied whole, and deleted for good", async () => {
    const { journal, place } = await started();
    const records = Array.from({ length: 1200 }, (_, n) => ({ id: `r${n}`, title: `Title ${n}`, abstract: "Text" }));
    const blobs = records.map(recordBlob);
    const found = {
      search: "s",
      source: "x",
      records: [...records, records[0]].map(({ id }, n) => [id, blobs[n % 1200].hash]),
    };
    await journal.append("p", { actor, blobs, events: [{ type: "found", changes: { found } }] });
    await journal.append("p", {
      actor,
      events: [{ type: "grouped", changes: { settled: ["s"], placed: [{ key: "x/r7", work: "x/r1" }] } }],
    });
    const stored = async (from, project) => (await collect(from.found.all(project))).flat();
    const before = await stored(journal, "p");
    expect(before).toHaveLength(1200);
    expect(await journal.found.countFoundBy("p", "s")).toBe(1200);
    expect((await journal.found.by("p", "work", ["x/r1"])).map(({ record }) => record.id).sort()).toEqual(["r1", "r7"]);

    const doubling = {
      ...summing,
      version: 2,
      apply: (state, { event }) => ({ sum: (state?.sum ?? 0) + 2 * (event.amount ?? 0) }),
    };
    const newer = await open(place, doubling);
    expect((await newer.head("p")).state).toEqual({ sum: 2 });
    expect(await stored(newer, "p")).toEqual(before);

    const [entries, allBlobs] = [await journal.entries("p"), await collect(journal.allBlobs("p"))];
    const copy = await journal.restore("copy", ReadableStream.from(entries), ReadableStream.from(allBlobs));
    expect(copy).toEqual({ ...(await newer.head("p")), state: { sum: 1 } });
    await expect(journal.head("p")).rejects.toMatchObject({ code: "newer-format" });
    expect(await journal.results.get("p", "sum", "a")).toBeUndefined();
    for (const inputs of ["a", "b"]) await journal.results.set("p", "sum", inputs, [inputs]);
    const results = () => Promise.all(["a", "b"].map((inputs) => journal.results.get("p", "sum", inputs)));
    expect(await results()).toEqual([undefined, ["b"]]);
    await journal.remove("p");
    await journal.results.set("p", "sum", "a", ["late"]);
    expect(await results()).toEqual([undefined, undefined]);
    expect(await journal.projects()).toEqual(["copy"]);
    expect([await journal.entries("p"), await collect(journal.allBlobs("p"))]).toEqual([[], []]);
    expect(await stored(journal, "copy")).toEqual(before);
  });

  test("grouping finds records by their match keys, and those that are pending or have changed", async () => {
    const { journal } = await started();
    const { matchKeys, placements } = journal;
    const keyed = Array.from({ length: 18_000 }, (_, n) => [`x/"${n}`, n % 7 === 0 ? [] : [-n, 2 ** 31 - n]]);
    expect(await matchKeys.exist("p")).toBe(false);
    for (const [from, to] of [
      [0, 10],
      [10, 18_000],
    ]) {
      await journal.append("p", add(1, { alongside: (db) => addMatchKeys(db, "p", keyed.slice(from, to), from) }));
    }
    expect(await matchKeys.exist("p")).toBe(true);
    expect(await matchKeys.sharing("p", new Set([-1, 2 ** 31 - 1, -7, -11, 2 ** 31 - 17_999]))).toEqual([
      keyed[1],
      ['x/"11', [-11]],
      ['x/"17999', [2 ** 31 - 17_999]],
    ]);

    const change = (changes) => journal.append("p", { actor, events: [{ type: "found", changes }] });
    const placed = [{ key: "x/b", work: "x/a" }];
    await change({
      found: {
        search: "s",
        source: "x",
        records: [
          ["a", "1"],
          ["b", "2"],
        ],
      },
      settled: ["s"],
      placed,
    });
    await change({
      found: {
        search: "t",
        source: "x",
        records: [
          ["a", "3"],
          ["b", "2"],
          ["c", "4"],
        ],
      },
    });
    expect(await placements.countSettled("p")).toBe(2);
    expect(await placements.ungrouped("p", ["t"])).toMatchObject({ pending: [{ key: "x/c" }], changed: ["x/a"] });
    expect((await placements.groupedWith("p", ["x/b"])).map(({ key }) => key).sort()).toEqual(["x/a", "x/b"]);
    for (const [hash, changed] of [
      ["1", ["x/a"]],
      ["3", []],
    ]) {
      await journal.database.write("p", (db) => markRegrouped(db, "p", [["x/a", hash]]));
      expect((await placements.ungrouped("p", [])).changed).toEqual(changed);
    }
  });

  test("a lease has one holder at a time", async () => {
    const { journal, place } = await started();
    const other = await open(place);
    const leases = await Promise.all([journal, other].map((each) => each.leases.acquire("p", "run")));
    expect(leases.filter(Boolean)).toHaveLength(1);
    await leases.find(Boolean).release();
    expect(await other.leases.isHeld("p", "run")).toBe(false);
  });

  test("a database from a newer version is refused and left as it is", async () => {
    const { journal, place } = await started();
    await journal.database.read
      .updateTable("format")
      .set({ version: FORMAT_VERSION + 1 })
      .execute();
    await expect(openDatabase(place)).rejects.toMatchObject({ code: "newer-format" });
    expect(await journal.database.read.selectFrom("format").selectAll().execute()).toEqual([
      { version: FORMAT_VERSION + 1 },
    ]);
  });
}
