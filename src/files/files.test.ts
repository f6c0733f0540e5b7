import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { FIRST, SAMPLES } from "../../test/support/export-samples.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { readRecords } from "./read-records.ts";
import { readText } from "./read-text.ts";
import { writeFileWhole } from "./write-file.ts";

const upload = (bytes) => ({ name: "upload.txt", bytes });
const utf16 = Buffer.from(`\ufeff${SAMPLES.ris}`, "utf16le");
const windows = Buffer.from("Title\nM\xfcller\x92s \x93study\x94\n", "latin1");

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${SAMPLES.ris}`)],
  ["UTF-16LE", utf16],
  ["UTF-16BE", Buffer.from(utf16).swap16()],
  ["gzip", gzipSync(utf16)],
  ["XML that declares Latin-1", Buffer.from(SAMPLES.endnoteXml.replace("?>", ' encoding="ISO-8859-1"?>'), "latin1")],
])("%s is read from a path and from an upload", async (_name, bytes) => {
  const path = join(scratchFolder(), "export");
  writeFileSync(path, bytes);
  for (const file of [path, upload(bytes)]) expect((await readRecords(file)).records[0]).toMatchObject(FIRST);
});

test("a character that falls across two chunks is whole", async () => {
  const text = "中".repeat(300_000);
  expect(await readText(upload(Buffer.from(text)), 300_000)).toBe(text);
});

test("another encoding is refused until it is named, never garbled", async () => {
  await expect(readRecords(upload(windows))).rejects.toMatchObject({ kind: "invalid", code: "file-encoding" });
  expect((await readRecords(upload(windows), { encoding: "windows-1252" })).records[0].title).toBe("Müller’s “study”");
  await expect(readRecords(upload(windows), { encoding: "klingon" })).rejects.toMatchObject({
    code: "encoding-unknown",
  });
});

test("a file that cannot be read says why", async () => {
  const folder = scratchFolder();
  await expect(readRecords(join(folder, "none"))).rejects.toMatchObject({ kind: "not-found" });
  await expect(readRecords(folder)).rejects.toMatchObject({ code: "file-is-folder" });
  await expect(readRecords(upload(gzipSync(SAMPLES.ris).subarray(0, 60)))).rejects.toMatchObject({
    code: "file-damaged",
  });
  await expect(readRecords(upload(Buffer.from("PK\x03\x04\0\0")))).rejects.toMatchObject({ code: "file-encoding" });
  await expect(readText(upload(Buffer.from("abcd")), 3)).rejects.toMatchObject({ kind: "too-large" });
});

test("a write that fails leaves the old file and nothing else", async () => {
  const folder = scratchFolder();
  const path = join(folder, "out.ris");
  writeFileSync(path, "old");
  async function* failing() {
    yield "half";
    throw new Error("stopped");
  }
  await expect(writeFileWhole(path, failing())).rejects.toThrow("stopped");
  expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["out.ris"], "old"]);
  await expect(writeFileWhole(join(folder, "none", "x"), ["a"])).rejects.toMatchObject({ kind: "not-found" });
});

test("a file that is replaced keeps its permissions and its links", async () => {
  const folder = scratchFolder();
  const [path, link] = [join(folder, "private"), join(folder, "link")];
  writeFileSync(path, "old", { mode: 0o600 });
  symlinkSync(path, link);
  await writeFileWhole(link, ["n", Buffer.from("ew")]);
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["new", 0o600]);
});
