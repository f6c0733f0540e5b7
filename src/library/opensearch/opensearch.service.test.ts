import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { batchesOf, scratchLibraries } from "../../../test/support/libraries.ts";
import { libraryContract } from "../../../test/support/library-contract.ts";
import { startOpenSearch } from "../../../test/support/opensearch.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { inEnglish } from "../../base/phrase.ts";
import { anyOf, term } from "../../query/tree.ts";

const ON_OPENSEARCH = { engine: "opensearch" };
const RECORDS = Array.from({ length: 20 }, (_, n) => ({ id: `r${n}`, title: "Gout", year: 2020 }));

let server: Awaited<ReturnType<typeof startOpenSearch>>;
const ask = async (method, path, body) =>
  (
    await fetch(server.url + path, {
      method,
      body: JSON.stringify(body),
      headers: { "content-type": "application/json" },
    })
  ).json();
const indexes = async () => Object.keys(await ask("GET", "/lumen-*/_settings"));

beforeAll(async () => {
  server = await startOpenSearch();
  // Two shards, so that counts, facets and pages have to be put together.
  const template = { settings: { number_of_shards: 2 } };
  await ask("PUT", "/_index_template/lumen", { index_patterns: ["lumen-*"], template });
});
afterAll(() => server?.stop());

libraryContract({
  engine: "opensearch",
  settings: () => ({ opensearchUrl: server.url }),
  rounds: Number(process.env.ROUNDS ?? 3),
});

/** Libraries on the server, behind a proxy that `interferes` with some requests by answering in its own way. */
async function behindProxy(interferes) {
  const proxy = createServer(async (request, response) => {
    const sent = await buffer(request);
    const headers = { "content-type": request.headers["content-type"] ?? "application/json" };
    let status = 200;
    const forward = async () => {
      const reply = await fetch(server.url + request.url, {
        method: request.method,
        headers,
        body: sent.length ? sent : undefined,
      });
      status = reply.status;
      return reply.json();
    };
    const body = (await interferes(request.url, forward)) ?? (await forward());
    response.writeHead(body.status ?? status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close());
  await once(proxy, "listening");
  return scratchLibraries({ settings: { opensearchUrl: `http://127.0.0.1:${proxy.address().port}` } });
}

test.each([
  ["ran out of time", { timed_out: true }],
  ["1 of OpenSearch's 2 shards", { _shards: { total: 2, successful: 1, failed: 0 } }],
  [
    "node left",
    { _shards: { total: 2, successful: 1, failures: [{ reason: { type: "gone", reason: "node left" } }] } },
  ],
])("a reply that is incomplete (%s) has a shortfall and no count", async (words, change) => {
  const libraries = await behindProxy(async (path, forward) =>
    path.includes("_search") ? { ...(await forward()), ...change } : undefined,
  );
  await libraries.add("mine", batchesOf(RECORDS), ON_OPENSEARCH);
  const source = await libraries.source("mine");
  const incomplete = { total: null, shortfall: expect.stringContaining(words) };
  expect(inEnglish(await source.count(term("gout")))).toMatchObject(incomplete);
  const sample = await source.sample(term("gout"), { size: 5, facets: true });
  expect(inEnglish(sample)).toMatchObject(incomplete);
  expect(sample.facets).toBeUndefined();
  for await (const page of source.retrieve(term("gout"))) expect(inEnglish(page)).toMatchObject(incomplete);
  await expect(source.lookUp([{ scheme: "id", value: "r1" }])).rejects.toMatchObject({ failure: "unavailable" });
});

test("records that a busy server turns away are sent again", async () => {
  const busy = { status: 429, error: { type: "rejected_execution_exception", reason: "queue full" } };
  const refusals = [busy, { items: RECORDS.map(() => ({ create: busy })) }];
  const libraries = await behindProxy((path) => (path.includes("_bulk") ? refusals.shift() : undefined));
  expect(await libraries.add("mine", batchesOf(RECORDS), ON_OPENSEARCH)).toMatchObject({ records: 20 });
  expect(refusals).toEqual([]);
});

test("a record that the server refuses fails the import, and no index outlives its use", async () => {
  const others = await indexes();
  let isFailing = false;
  const refusal = { items: [{ create: { status: 500, error: { type: "io_exception", reason: "No space left" } } }] };
  const libraries = await behindProxy((path) => {
    if (isFailing && path.includes("_bulk")) return refusal;
    return isFailing && /^\/lumen-[\w-]+$/.test(path) ? { status: 500 } : undefined;
  });
  await libraries.add("mine", batchesOf(RECORDS), ON_OPENSEARCH);
  isFailing = true;
  await expect(libraries.add("mine", batchesOf([{ id: "x" }]))).rejects.toThrow(/record "x".*No space left/);
  // Deleting failed too, so this is also what a kill leaves.
  expect(await indexes()).toHaveLength(others.length + 2);
  isFailing = false;
  expect(await libraries.add("mine", batchesOf([{ id: "y" }]))).toMatchObject({ records: 21 });
  expect(await indexes()).toHaveLength(others.length + 1);
  await libraries.remove("mine");
  expect((await indexes()).sort()).toEqual(others.sort());
});

test("a server that is down, or a query too large for it, is a failure that shows no password", async () => {
  const home = scratchFolder();
  const libraries = scratchLibraries({ home, settings: { opensearchUrl: server.url } });
  await libraries.add("mine", batchesOf(RECORDS), ON_OPENSEARCH);
  const huge = anyOf(Array.from({ length: 1100 }, (_, n) => term(`gout word${n}`)));
  await expect((await libraries.source("mine")).count(huge)).rejects.toMatchObject({
    failure: "query-refused",
    next: expect.stringContaining("max_clause_count"),
  });
  const cutOff = scratchLibraries({ home, settings: { opensearchUrl: "http://me:secret@127.0.0.1:9" } });
  await expect((await cutOff.source("mine")).count(term("gout"))).rejects.toMatchObject({
    failure: "unavailable",
    message: expect.not.stringContaining("secret"),
  });
  await expect(cutOff.remove("mine")).rejects.toMatchObject({ failure: "unavailable" });
  expect(await cutOff.list()).toEqual([{ name: "mine", records: 20, engine: "opensearch" }]);
});
