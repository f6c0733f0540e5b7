import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { terminal } from "../support/cli.ts";
import { startServer } from "../support/server.ts";
import { expectRefusal, projectFolder } from "./homes.ts";

const CAPPED = { NODE_OPTIONS: "--max-old-space-size=128" };
const MEGABYTE = 2 ** 20;

/** A small gzip file that opens to `head` and then a gigabyte of `filler`. */
const bomb = (head, filler) =>
  Buffer.concat([gzipSync(head), ...Array(1024).fill(gzipSync(filler.repeat(MEGABYTE / filler.length)))]);

const doubling = (lines) =>
  ["1. gout", ...Array.from({ length: lines }, (_, n) => `${n + 2}. #${n + 1} OR (#${n + 1} AND w${n})`)].join("\n");

function* endless(filler) {
  for (;;) yield filler.repeat(65_536);
}

/** A service on loopback whose every reply never ends. */
async function endlessService() {
  const server = createServer((_, response) => pipeline(endless(" "), response).catch(() => {}));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

const CONVERT = "convert FILE --format jsonl --out out.jsonl";
const TRANSLATE = "translate FILE --from lumen --to pubmed";
const RECORD = /16,000,000 characters/;
const PUBMED = "<PubmedArticleSet><PubmedArticle>";

test.each([
  ["one endless line of JSON", CONVERT, () => bomb('{"id":"1","title":"A"}\n{"title":"', "a"), RECORD],
  ["an endless RIS record", CONVERT, () => bomb("TY  - JOUR\n", "KW  - gout fits\n"), RECORD],
  ["an endless MEDLINE abstract", CONVERT, () => bomb("PMID- 1\nTI  - A\nAB  - B\n", "a\n"), /500,000 lines/],
  ["an endless CSV cell", CONVERT, () => bomb('Title,Abstract,Year\nA,B,2020\nC,"', "a"), RECORD],
  ["an endless BibTeX entry", CONVERT, () => bomb("@article{a, title={", "{"), RECORD],
  ["an endless XML element", CONVERT, () => bomb(`${PUBMED}<a>`, "a"), RECORD],
  ["an XML record of endless elements", CONVERT, () => bomb(PUBMED, "<a/>"), RECORD],
  ["a gzip bomb of blank lines", CONVERT, () => bomb("TY  - JOUR\nTI  - A\nER  - \n", "\n"), /300 times its size/],
  ["deep XML", CONVERT, () => `${PUBMED}${"<a>".repeat(1_000_000)}</PubmedArticle>`, /200 deep/],
  [
    "deep JSON",
    CONVERT,
    () => `{"title":${"[".repeat(1_000_000)}${"]".repeat(1_000_000)}}`,
    /none of its records is whole/,
  ],
  ["a huge bundle", "verify FILE", () => bomb('{"lumenBundle":1,"project":"', "a"), /300 times its size/],
  ["a gzip bomb as a strategy", TRANSLATE, () => bomb("gout", " "), /1,000,000 characters/],
  ["deep brackets", TRANSLATE, () => `${"(".repeat(200_000)}gout${")".repeat(200_000)}`, /200/],
  ["line references that double", `${TRANSLATE} --flatten`, () => doubling(60), /200,000 clauses/],
])("%s is refused within a small heap", async (_, typed, content, message) => {
  const { lumen, folder } = terminal(CAPPED);
  writeFileSync(join(folder, "FILE"), content());
  const { code, stdout, stderr } = await lumen(...typed.split(" "));
  expectRefusal({ code, stderr: stdout + stderr }, 2, message);
});

test("standard input that never ends is refused", async () => {
  const child = terminal(CAPPED).start("lint");
  pipeline(Readable.from(endless("gout ")), child.stdin).catch(() => {});
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expectRefusal({ code, stderr }, 2, /over the limit of 4 MB/);
});

test("a source's reply that never ends is a failure, not a zero", async () => {
  const { lumen } = terminal({ ...CAPPED, LUMEN_OPENALEX_URL: await endlessService() });
  await lumen("new", "Gout?", "--project", "p", "--source", "openalex", "--no-clarify");
  const { openalex } = (await lumen("test", "--json")).json.results;
  expect(openalex).toMatchObject({ status: "failed", estimatedTotal: null });
  expect(JSON.stringify(openalex)).toMatch(/64 MB/);
});

test("a model's reply that never ends is given up, and the brief is written without it", async () => {
  const model = { LUMEN_MODEL: "endless", LUMEN_MODEL_URL: await endlessService() };
  const { lumen } = terminal({ ...CAPPED, ...model }, await projectFolder({ run: false }));
  const { code, stdout } = await lumen("ask", "Gout and diet", "--source", "library:mine", "--no-clarify", "--json");
  expect([code, stdout]).toEqual([0, expect.stringContaining("its reply is over 4 MB")]);
});

test("a flood of requests is slowed for its sender alone", async () => {
  const server = await startServer();
  const flood = () => fetch(`${server.url}/api/list-projects`, { method: "POST" }).then((reply) => reply.json());
  const codes = [];
  while (!codes.includes("rate-limited") && codes.length < 20_000) {
    codes.push(...(await Promise.all(Array.from({ length: 50 }, flood))).map(({ code }) => code));
  }
  expect(codes.indexOf("rate-limited")).toBeGreaterThan(900);
  expect((await server.call("/api/list-projects")).status).toBe(200);
});
