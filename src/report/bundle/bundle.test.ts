import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { constants, gunzipSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { terminal } from "../../../test/support/cli.ts";
import { bundleOf, exportedText, liveThrough, papers, REFUSED, upload } from "../../../test/support/history.ts";
import { AGENT, libraryProject, madeUpRecords, testLumen, writeJsonLines } from "../../../test/support/lumen.ts";
import { misbehave, startModelStandIn } from "../../../test/support/model-stand-in.ts";
import { startServer } from "../../../test/support/server.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";
import { sha256 } from "../../base/hash.ts";
import { entryBody } from "../../journal/entry.ts";
import { BUNDLE_LIMITS } from "./format.ts";

const linesOf = (bundle) => gunzipSync(bundle).toString().trimEnd().split("\n");
const fileOf = (lines) => upload(lines.map((line) => `${line}\n`).join(""));

/** As a forger would: every hash of the chain and the digest are made to fit. */
function forged(lines, change) {
  const values = lines.slice(0, -1).map((line) => JSON.parse(line));
  change(values);
  let previous = null;
  for (const { entry } of values.filter(({ entry }) => entry)) {
    entry.previous = previous;
    previous = entry.hash = sha256(entryBody(entry));
  }
  values[0].head = previous;
  const texts = values.map((value) => JSON.stringify(value));
  return fileOf([...texts, JSON.stringify({ digest: sha256(`${texts.join("\n")}\n`) })]);
}

const eventOf = (values, type) => values.find(({ entry }) => entry?.event.type === type).entry.event;

async function searched() {
  const lumen = await libraryProject(madeUpRecords(4));
  await lumen.call("approve", { standing: true });
  await lumen.call("run", { skipTest: true });
  return lumen;
}

test("a bundle for publishing holds no abstract, note, transcript or key, and still verifies", async () => {
  const records = papers(0, 30).map((each) => ({
    ...each,
    abstract: `${each.abstract} Licensed sentence ${each.id} on gout stays private.`,
  }));
  const pubmed = await startStandIn("pubmed", { records });
  let calls = 0;
  const model = await startModelStandIn(({ prompt }) =>
    calls++ % 2
      ? misbehave.text(`private reply ${prompt}`)
      : misbehave.status(400, `sk-modelsecret refused: ${prompt.slice(-400)}`),
  );
  const lumen = testLumen({
    settings: { ...pubmed.settings, ...model.settings, pubmedKey: "pubmedsecret", modelKey: "sk-modelsecret" },
  });
  await liveThrough(lumen, pubmed, [["brokenRun"], ["resume"]]);
  await lumen.call("addKnown", { ids: ["10.5555/paper.3"] });
  await lumen.call("test", {});
  await lumen.call("judge", { judgements: [{ key: "pubmed/1001", relevant: true }] });
  await lumen.call("import", {
    source: "scopus",
    files: [writeJsonLines([{ ...records[0], notes: ["my private note"] }])],
  });
  await lumen.call(
    "searchRecap",
    { database: "tool:web", query: "gout", records: records.slice(0, 2), sample: true },
    AGENT,
  );
  for (const question of ["Is gout diet studied?", "Gout in adults?"])
    await lumen.ask({ project: "p", question, clarify: false });

  const [published, full] = [await bundleOf(lumen), await bundleOf(lumen, { full: true })];
  for (const secret of ["Licensed sentence", "private note", "private reply"]) {
    expect(gunzipSync(full).toString()).toContain(secret);
    expect(linesOf(published).filter((line) => line.includes(secret))).toEqual([]);
  }
  expect(gunzipSync(full).toString()).not.toMatch(/pubmedsecret|modelsecret/);
  const report = await exportedText(lumen, { format: "prisma-s" });
  for (const bundle of [published, full])
    expect(await lumen.call("verifyBundle", { file: upload(bundle) })).toMatchObject({ valid: true, report });
  expect(await bundleOf(lumen)).toEqual(published);
  await expect(lumen.call("openBundle", { file: upload(published), project: "q" })).rejects.toMatchObject({
    code: "bundle-not-full",
  });
});

describe("verify", () => {
  test("fails for any changed byte, and for any line removed, repeated or moved", async () => {
    const lumen = await searched();
    const lines = linesOf(await bundleOf(lumen, { full: true }));
    const verdict = (file) =>
      lumen.call("verifyBundle", { file }).then(
        ({ valid }) => valid,
        ({ kind }) => kind !== "failed",
      );
    expect(await verdict(fileOf(lines))).toBe(true);
    for (const [at, line] of lines.entries()) {
      expect(await verdict(fileOf(lines.toSpliced(at, 1)))).toBe(false);
      expect(await verdict(fileOf(lines.toSpliced(at, 0, line)))).toBe(false);
      if (at > 0) expect(await verdict(fileOf(lines.toSpliced(at - 1, 2, line, lines[at - 1])))).toBe(false);
    }
    const bytes = Buffer.from(fileOf(lines).base64, "base64");
    await fc.assert(
      fc.property(fc.noBias(fc.nat(bytes.length - 1)), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
        const changed = Buffer.from(bytes);
        changed[at] ^= bits;
        expect(await verdict(upload(changed))).toBe(false);
      }),
      { numRuns: 40 },
    );
  });

  test("names the place, even when the hashes were made to fit", async () => {
    const lumen = await searched();
    const lines = linesOf(await bundleOf(lumen));
    const replaced = (from, to) => fileOf(lines.map((line) => line.replace(from, to)));
    const cases = [
      [replaced('"standing":true', '"standing":false'), "line 3 (journal entry 2)", "was altered"],
      [replaced("Cohort 2 on", "Cohort two on"), "(record gout-2)", "was altered"],
      [fileOf(lines.filter((line) => !line.includes("Cohort 2 on"))), "journal entry 4", "is missing"],
      [fileOf(lines.toSpliced(3, 1)), "journal entry 3", "entry 4 stands in its place"],
      [replaced("identified 4 records", "identified 40 records"), "line 9 of the report", "40 records"],
      [upload(gzipSync(lines.join("\n")).subarray(0, 900)), "line", "cut short"],
      [
        forged(lines, (all) => eventOf(all, "receipt").receipt.retrieved++),
        "journal entry 6",
        "counts 5 records, but the journal holds 4",
      ],
      [
        forged(lines, (all) => eventOf(all, "works-grouped").papersFound.unique++),
        "journal entry 5",
        "counts 5 papers",
      ],
      [forged(lines, (all) => all.at(-1).report.flow.main.duplicates++), "flow diagram", "numbers"],
      [forged(lines, (all) => delete eventOf(all, "created").choices), "the journal", "cannot be replayed"],
      [upload("TY  - JOUR\n"), "line 1", "header of a Lumen bundle"],
    ];
    for (const [file, place, problem] of cases) {
      const expected = {
        valid: false,
        place: expect.stringContaining(place),
        problem: expect.stringContaining(problem),
      };
      expect(await lumen.call("verifyBundle", { file })).toEqual(expected);
    }
  });

  test("compares another edition's report by its totals, and tells a rewritten bundle by its digest", async () => {
    const lumen = await searched();
    const lines = linesOf(await bundleOf(lumen));
    const file = forged(lines, (all) =>
      Object.assign(all.at(-1).report, { edition: "0.0.1/1", markdown: "Other words" }),
    );
    expect(await lumen.call("verifyBundle", { file })).toMatchObject({ valid: true, wordingChecked: false });
    const { digest } = JSON.parse(lines.at(-1));
    expect(await lumen.call("verifyBundle", { file, digest })).toMatchObject({ valid: false, place: "the digest" });
    expect(await lumen.call("verifyBundle", { file: fileOf(lines), digest })).toMatchObject({ valid: true, digest });
  });

  test("in a terminal prints the digest, or exits 1", async () => {
    const lines = linesOf(await bundleOf(await searched()));
    const { lumen, folder } = terminal();
    writeFileSync(join(folder, "good"), gzipSync(`${lines.join("\n")}\n`));
    writeFileSync(join(folder, "bad"), gzipSync(`${lines.toSpliced(2, 1).join("\n")}\n`));
    expect(await lumen("verify", "good")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(JSON.parse(lines.at(-1)).digest),
    });
    expect(await lumen("verify", "bad")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("line 3 (journal entry 2)"),
    });
  });
});

describe("opening a full bundle", () => {
  test("loses nothing, and brings in no approval, request or run", async () => {
    const pubmed = await startStandIn("pubmed", { records: papers(0, 30) });
    const lumen = testLumen({ settings: pubmed.settings });
    await liveThrough(lumen, pubmed, [["run"], ["import", 1], ["merge", 3], ["update", 1]]);
    pubmed.fail(REFUSED);
    await lumen.call("update", {});
    await lumen.call("planCitations", { seeds: ["w1"] }, AGENT);
    const before = await lumen.call("status", {});
    expect([before.approval.standing, before.waiting.length, before.unfinished.length]).toEqual([true, 1, 1]);

    pubmed.recover();
    const other = testLumen({ settings: pubmed.settings });
    await other.libraries.add("mine", [writeJsonLines(papers(0, 3))]);
    const file = upload(await bundleOf(lumen, { full: true }));
    await expect(other.call("openBundle", { file }, AGENT)).rejects.toMatchObject({ kind: "forbidden" });
    const box = await other.call("openBundle", { file });
    expect(box).toMatchObject({
      project: "p",
      approval: null,
      waiting: [],
      unfinished: [],
      papersFound: before.papersFound,
    });
    const journal = await exportedText(lumen, { format: "ndjson" });
    expect((await exportedText(other, { format: "ndjson" })).slice(0, journal.length)).toBe(journal);
    expect(await exportedText(other, { format: "ris" })).toBe(await exportedText(lumen, { format: "ris" }));
    for (const name of ["run", "update"])
      await expect(other.call(name, {})).rejects.toMatchObject({ code: "approval-required" });
    await expect(other.call("openBundle", { file })).rejects.toMatchObject({ code: "project-exists" });
    expect(await other.call("verifyBundle", { file: upload(await bundleOf(other)) })).toMatchObject({ valid: true });
  });

  test("refuses a damaged, oversized or newer one whole", async () => {
    const lines = linesOf(await bundleOf(await searched(), { full: true }));
    const other = testLumen();
    // Packed loosely, or it would be refused sooner, for how far it unpacks.
    const megabyte = gzipSync(
      Buffer.alloc(2 ** 20, Array.from({ length: 100 }, (_, n) => sha256(String(n))).join("")),
      { strategy: constants.Z_FIXED },
    );
    const endless = Buffer.concat(Array(BUNDLE_LIMITS.lineCharacters / 2 ** 20 + 1).fill(megabyte));
    const withhold = ({ value }) => Object.assign(value, { abstractHash: sha256(value.abstract), abstract: undefined });
    const cases = [
      [fileOf(lines.slice(0, -1)), "damaged-bundle"],
      [fileOf(lines.map((line) => line.replace("followed 21", "followed 12"))), "damaged-bundle"],
      [forged(lines, (all) => withhold(all.find(({ kind }) => kind === "record"))), "damaged-bundle"],
      [forged(lines, (all) => Object.assign(all[0], { project: "../p" })), "damaged-bundle"],
      [forged(lines, (all) => Object.assign(eventOf(all, "run-started"), { proposal: "__proto__" })), "damaged-bundle"],
      [forged(lines, (all) => all[0].lumenBundle++), "newer-format"],
      [upload(endless), "bundle-too-large"],
    ];
    for (const [file, code] of cases) await expect(other.call("openBundle", { file })).rejects.toMatchObject({ code });
    await expect(other.call("status", {})).rejects.toMatchObject({ code: "no-project" });
  });
});

// If this fails after a change to the report's wording, raise REPORT_EDITION. The stored file must never change.
test("a bundle of format 1 still verifies and opens", async () => {
  const lumen = testLumen();
  const file = "test/fixtures/format-1.lumen.gz";
  expect(await lumen.call("verifyBundle", { file })).toMatchObject({ valid: true });
  expect((await lumen.call("openBundle", { file })).papersFound).toMatchObject({ identified: 66, unique: 31 });
});

test("over HTTP a bundle is uploaded and opened, and every report downloads", async () => {
  const server = await startServer();
  const file = upload(await bundleOf(await searched(), { full: true }));
  expect((await server.call("/api/open-bundle", { file })).body.project).toBe("p");
  const download = async (format) => Buffer.from(await (await server.post("/api/export", { format })).arrayBuffer());
  for (const format of ["prisma-s-docx", "search-record"])
    expect((await download(format)).toString("latin1", 0, 2)).toBe("PK");
  expect((await server.call("/api/verify-bundle", { file: upload(await download("bundle")) })).body.valid).toBe(true);
});
