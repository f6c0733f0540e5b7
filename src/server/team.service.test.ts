import { afterAll, expect, test } from "vitest";
import { terminal } from "../../test/support/cli.ts";
import { madeUpRecords } from "../../test/support/lumen.ts";
import { startPostgres } from "../../test/support/postgres.ts";
import { allEventsOf, eventsOf, startServer } from "../../test/support/server.ts";
import { startStandIn } from "../../test/support/stand-ins/start.ts";

const postgres = await startPostgres();
afterAll(postgres.remove);

const P = { project: "p" };
const HITS = 2100;

/** Two server processes with homes of their own, on one database. */
async function team() {
  const records = madeUpRecords(HITS).map((record, n) => ({ ...record, id: String(n + 1), pmid: String(n + 1) }));
  const pubmed = await startStandIn("pubmed", { records });
  const env = { ...pubmed.env, LUMEN_DATABASE_URL: await postgres.newDatabase() };
  const [a, b] = await Promise.all([startServer(terminal(env)), startServer(terminal(env))]);
  await a.call("/api/new-project", { ...P, question: "gout", strategy: "gout", sources: ["pubmed"], clarify: false });
  return { a, b, pubmed };
}

const fetchesOf = (pubmed) =>
  pubmed.requests.filter(({ path }) => path.includes("efetch")).map(({ params }) => params.id);

async function untilRecordsArrive(events) {
  const { job } = (await events.next()).value;
  for (;;) {
    const { value } = await events.next();
    if (value.done > 0) return { job, lastId: value.id };
  }
}

test("events reach clients of both servers, and a stale edit gets a conflict", async () => {
  const { a, b } = await team();
  const events = eventsOf(await b.request("/api/projects/p/events"));
  await events.next();
  await a.call("/api/set-strategy", { ...P, text: "diet", expectedVersion: 1 });
  expect((await events.next()).value.box.planVersion).toBe(2);
  expect(await b.call("/api/set-strategy", { ...P, text: "purine", expectedVersion: 1 })).toMatchObject({
    status: 409,
    body: { code: "stale-plan" },
  });
});

test("an approved search runs once", async () => {
  const { a, b, pubmed } = await team();
  await a.call("/approve", P);
  const replies = await Promise.all([a, b].map((server) => server.call("/api/run", { ...P, skipTest: true })));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(new Set(fetchesOf(pubmed)).size).toBe(fetchesOf(pubmed).length);
});

test("the other server takes a search over when the first is killed, and its events go on", async () => {
  const { a, b, pubmed } = await team();
  await a.call("/approve", P);
  const { job, lastId } = await untilRecordsArrive(eventsOf(await a.stream("/api/run", { ...P, skipTest: true })));
  await a.stop("SIGKILL");
  const rest = await allEventsOf(await b.request(`/api/jobs/${job}/events`, { headers: { "Last-Event-ID": lastId } }));
  expect(Number(rest[0].id)).toBe(Number(lastId) + 1);
  expect(rest.at(-1)).toMatchObject({
    type: "finished",
    result: { resumed: true, receipts: [{ status: "ok", retrieved: HITS }] },
  });
  const [firstPage, ...later] = fetchesOf(pubmed);
  expect(later).not.toContain(firstPage);
});

test("a search can be cancelled through the other server", async () => {
  const { a, b, pubmed } = await team();
  await a.call("/approve", P);
  pubmed.fail("hang", { after: 3 });
  const events = eventsOf(await a.stream("/api/run", { ...P, skipTest: true }));
  const { job } = await untilRecordsArrive(events);
  expect((await b.request(`/api/jobs/${job}`, { method: "DELETE" })).status).toBe(204);
  const rest = [];
  for await (const event of events) rest.push(event);
  expect(rest.at(-1).result.receipts).toMatchObject([{ status: "partial", failure: { kind: "cancelled" } }]);
});

test("when the database restarts mid-search, the message is clear and the search resumes", async () => {
  const { a } = await team();
  await a.call("/approve", P);
  await untilRecordsArrive(eventsOf(await a.stream("/api/run", { ...P, skipTest: true })));
  postgres.stop();
  expect((await a.call("/api/status", P)).body.code).toBe("database-unavailable");
  await new Promise((resolve) => setTimeout(resolve, 1500));
  postgres.start();
  await expect
    .poll(async () => (await a.call("/api/status", P)).body.papersFound?.identified, { timeout: 90_000, interval: 500 })
    .toBe(HITS);
});
