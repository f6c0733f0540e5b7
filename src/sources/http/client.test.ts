import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { connectedSource, goutRecords } from "../../../test/support/stand-ins/start.ts";
import { term } from "../../query/tree.ts";
import { retryAfterOf } from "./failures.ts";
import { Traffic } from "./traffic.ts";

const GOUT = term("gout");
const pubmed = (options = {}) => connectedSource("pubmed", { records: goutRecords(3), ...options });

function frozenTraffic() {
  vi.useFakeTimers({ toFake: ["Date"], now: 1_800_000_000_000 });
  onTestFinished(() => void vi.useRealTimers());
  const home = scratchFolder();
  const both = [new Traffic(home), new Traffic(home)];
  for (const each of both) onTestFinished(() => each.close());
  return both;
}

test("two processes on one home take turns at a source, and both keep a pause that one was asked for", () => {
  const [one, other] = frozenTraffic();
  expect([one.takeTurn("arxiv", 3000), other.takeTurn("arxiv", 3000), other.takeTurn("pubmed", 334)]).toEqual([
    0, 3000, 0,
  ]);
  vi.advanceTimersByTime(3000);
  expect([other.takeTurn("arxiv", 3000), one.takeTurn("arxiv", 3000)]).toEqual([0, 3000]);
  other.pause("arxiv", 20_000);
  expect(one.takeTurn("arxiv", 3000)).toBe(20_000);
});

test("a clock that is set back does not block a source", () => {
  const [traffic] = frozenTraffic();
  traffic.takeTurn("arxiv", 3000);
  vi.setSystemTime(Date.now() - 3_600_000);
  expect(traffic.takeTurn("arxiv", 3000)).toBe(0);
});

test("a cached reply is shared for ten minutes", () => {
  const [one, other] = frozenTraffic();
  one.remember("key", "body");
  vi.advanceTimersByTime(600_000);
  expect(other.cached("key")?.body).toBe("body");
  vi.advanceTimersByTime(1);
  expect(other.cached("key")).toBeUndefined();
});

test("a replaced address keeps the published pace, which a key raises", async () => {
  const takeTurn = vi.spyOn(Traffic.prototype, "takeTurn");
  onTestFinished(() => takeTurn.mockRestore());
  for (const settings of [{}, { pubmedKey: "0123456789" }]) {
    await (await pubmed({ settings, tuning: { pace: 1 } })).source.count(GOUT);
  }
  expect(takeTurn.mock.calls).toEqual([
    ["pubmed", 341],
    ["pubmed", 102],
  ]);
});

test("Retry-After is read as seconds or as a date", () => {
  frozenTraffic();
  const headers = ["7", new Date(Date.now() + 90_000).toUTCString(), "soon", null];
  expect(headers.map(retryAfterOf)).toEqual([7, 90, undefined, undefined]);
});

test("a long Retry-After ends the call, and nothing is sent until it has passed", async () => {
  const { source, standIn } = await pubmed();
  standIn.fail({ status: 429, headers: { "retry-after": "100" }, body: { "api-key": "192.0.2.7" } }, { times: 1 });
  const failure = { failure: "rate-limited", message: "PubMed is limiting requests." };
  await expect(source.count(GOUT)).rejects.toMatchObject({ ...failure, retryAfterSeconds: 100 });
  await expect(source.count(term("diet"))).rejects.toMatchObject(failure);
  expect(standIn.requests).toHaveLength(1);
});

test("a reply over the size limit is refused at once, however small it is when compressed", async () => {
  const server = createServer((_, reply) =>
    reply.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(" ".repeat(3 << 20))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const settings = { pubmedUrl: `http://127.0.0.1:${server.address().port}` };
  const { source } = await pubmed({ settings, tuning: { maxReplyBytes: 2 << 20 } });
  await expect(source.count(GOUT)).rejects.toThrow("over the limit of 2 MB");
});

test("a redirect is not followed", async () => {
  const [{ source, standIn }, elsewhere] = [await pubmed(), await pubmed()];
  standIn.fail({ status: 307, headers: { location: `${elsewhere.standIn.url}esearch.fcgi` } });
  await expect(source.count(GOUT)).rejects.toThrow("HTTP 307");
  expect(elsewhere.standIn.requests).toEqual([]);
});

test("cancelling ends a hanging call with the reason given", async () => {
  const { source, standIn } = await pubmed();
  standIn.fail("hang");
  const cancel = new AbortController();
  const counting = source.count(GOUT, { signal: cancel.signal });
  await vi.waitUntil(() => standIn.requests.length > 0, 30_000);
  cancel.abort(new Error("Stop"));
  await expect(counting).rejects.toThrow("Stop");
});

test("a source that is down fails with the cause", async () => {
  const { source, standIn } = await pubmed();
  await standIn.close();
  await expect(source.count(GOUT)).rejects.toThrow(
    "PubMed is unavailable: no connection could be made (ECONNREFUSED).",
  );
});

test("requests go through HTTP_PROXY", async () => {
  const { source, standIn } = await pubmed();
  const forwarded = [];
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    forwarded.push(new URL(url).origin);
    incoming.pipe(request(url, { method, headers }, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode))));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("HTTP_PROXY", `http://127.0.0.1:${proxy.address().port}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  onTestFinished(() => void proxy.close());
  expect([(await source.count(GOUT)).total, forwarded]).toEqual([3, [new URL(standIn.url).origin]]);
});

test("it names itself, keeps a base address's path and login, and stores no key", async () => {
  const { standIn } = await pubmed();
  const home = scratchFolder();
  const pubmedUrl = `${standIn.url.replace("//", "//me:pass%20word@")}proxy/eutils`;
  const { source } = await pubmed({ home, settings: { pubmedUrl, pubmedKey: "s3cret-key", email: "me@example.org" } });
  standIn.fail({ body: { esearchresult: { count: "1", querytranslation: "s3cret-key" } } });
  expect((await source.count(GOUT)).reading).toBe("[key]");
  expect(standIn.requests[0]).toMatchObject({
    url: "/proxy/eutils/esearch.fcgi",
    params: { tool: "lumen", email: "me@example.org", api_key: "s3cret-key" },
    headers: { "user-agent": expect.stringMatching(/^Lumen\/\d/), authorization: `Basic ${btoa("me:pass word")}` },
  });
  expect(readFileSync(join(home, "requests.db"), "latin1")).not.toContain("s3cret");
});

test("Crossref is asked no faster than its last reply allowed", async () => {
  const { source, standIn } = await connectedSource("crossref", { records: [], tuning: { pace: 1 } });
  const headers = { "x-rate-limit-limit": "2", "x-rate-limit-interval": "120s" };
  standIn.fail({ headers, body: { status: "ok", message: { "total-results": 0, items: [] } } });
  await source.rank("gout", { size: 1 });
  const refusal = await source.rank("diet", { size: 1 }).catch((error) => error);
  expect(refusal.failure).toBe("rate-limited");
  expect(standIn.requests).toHaveLength(1);
});
