import { readFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { terminal } from "../../test/support/cli.ts";
import { madeUpRecords, writeJsonLines } from "../../test/support/lumen.ts";
import { allEventsOf, eventsOf, startServer } from "../../test/support/server.ts";
import { catalogue } from "../operations/catalogue.ts";
import { operationPath } from "../operations/path.ts";
import { streamEventSchema } from "../operations/stream-events.ts";

const P = { project: "p" };

async function serverWithProject() {
  const server = await startServer(terminal());
  const base64 = readFileSync(writeJsonLines(madeUpRecords(150))).toString("base64");
  await server.call("/api/add-library", { name: "mine", files: [{ name: "mine.jsonl", base64 }] });
  for (const project of ["p", "q"]) {
    await server.call("/api/new-project", { project, question: "gout", sources: ["library:mine"], clarify: false });
  }
  return server;
}

test("an agent plans and runs, but only a researcher opens the gate", async () => {
  const server = await serverWithProject();
  const agent = await server.clientWith({ name: "bot", role: "agent" });
  expect((await agent.call("/api/test", P)).body.analysis.broadness).toBe("APPROPRIATE");
  const { proposal } = (await agent.call("/plan-search", P)).body;
  expect(proposal.searches).toMatchObject([{ database: "library:mine", estimatedTotal: 150 }]);

  const early = await agent.post("/api/run", P);
  expect([early.status, early.headers.get("Content-Type")]).toEqual([428, "application/problem+json"]);
  expect(await early.json()).toMatchObject({ code: "approval-required", next: expect.stringContaining("approve") });
  expect(await agent.call("/approve", P)).toMatchObject({ status: 403, body: { code: "researcher-only" } });

  expect((await server.call("/approve", { ...P, proposal: proposal.hash, shortRun: true })).status).toBe(200);
  const { receipts } = (await agent.call("/api/run", P)).body;
  expect(receipts).toMatchObject([{ retrieved: 20, resultsCount: 150, actor: { name: "bot", role: "agent" } }]);
  const file = await agent.post("/api/export", { ...P, format: "ris" });
  expect(file.headers.get("Content-Disposition")).toContain("p.ris");
  expect((await file.text()).match(/^ER {2}-/gm)).toHaveLength(20);
});

test("tokens are needed, limited, revocable and stored hashed", async () => {
  const server = await serverWithProject();
  expect((await fetch(`${server.url}/api/status`, { method: "POST" })).status).toBe(401);
  const agent = await server.clientWith({ name: "bot", role: "agent" });
  const guest = await server.clientWith({ name: "guest", role: "researcher", projects: ["p"] });
  const secretFile = writeJsonLines([{ title: "private" }]);

  for (const [client, path, input, code] of [
    [agent, "/api/create-token", { name: "me", role: "researcher" }, "researcher-only"],
    [agent, "/api/set-setting", { name: "tooBroadAbove", value: "99999" }, "researcher-only"],
    [agent, "/api/edit-box", { ...P, advisedRange: { low: 0, high: 1e9 } }, "researcher-only"],
    [agent, "/api/set-strategy", { ...P, file: secretFile }, "no-server-files"],
    [server, "/api/add-library", { name: "x", files: [secretFile] }, "no-server-files"],
    [server, "/api/set-setting", { name: "pubmedUrl", value: "http://127.0.0.1:9/" }, "local-setting"],
    [guest, "/api/status", { project: "q" }, "out-of-reach"],
    [guest, "/api/delete-project", { project: "q" }, "out-of-reach"],
    [guest, "/api/create-token", { name: "more", role: "researcher" }, "out-of-reach"],
  ]) {
    expect(await client.call(path, input), path).toMatchObject({ status: 403, body: { code } });
  }
  expect((await guest.call("/api/list-projects")).body.items.map(({ id }) => id)).toEqual(["p"]);
  expect((await guest.call("/api/status")).body.project).toBe("p");
  expect((await guest.request("/api/projects/q/events")).status).toBe(403);

  const following = await guest.request("/api/projects/p/events");
  await server.call("/api/revoke-token", { name: "guest" });
  expect((await guest.call("/api/status")).status).toBe(401);
  expect((await allEventsOf(following)).at(-1)).toMatchObject({ type: "failed", error: { code: "token-required" } });
  await server.stop();
  expect(readFileSync(join(server.home, "journal.sqlite"), "latin1")).not.toContain(agent.secret);
});

test("foreign hosts and origins, and bad or large bodies, are refused clearly", async () => {
  const server = await startServer();
  const withHost = await new Promise((resolve) =>
    httpRequest(`${server.url}/openapi.json`, { headers: { Host: "elsewhere.example" } }, resolve).end(),
  );
  expect(withHost.resume().statusCode).toBe(403);
  expect((await server.post("/api/list-projects", {}, { Origin: "http://localhost:1" })).status).toBe(403);
  expect((await server.post("/api/list-projects", {}, { Origin: server.url })).status).toBe(200);

  const codeOf = async (path, body) => (await (await server.request(path, { method: "POST", body })).json()).code;
  expect(await codeOf("/api/status", "{")).toBe("bad-json");
  expect(await codeOf("/api/status", '{"projct":"p"}')).toBe("bad-input");
  expect(await codeOf("/api/list-projects", "[".repeat(100_000) + "]".repeat(100_000))).toBe("body-too-deep");
  expect(await codeOf("/api/nothing", "{}")).toBe("unknown-route");
  expect(await codeOf("/api/status", " ".repeat(11 * 1024 * 1024))).toBe("body-too-large");
});

test("/openapi.json needs no token and describes every operation", async () => {
  const { url } = await startServer();
  const { paths, components } = await (await fetch(`${url}/openapi.json`)).json();
  for (const name of Object.keys(catalogue)) expect(paths[operationPath(name)].post.operationId).toBe(name);
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/plan-search", "/approve"]));
  const box = await (await fetch(`${url}/schemas/box.json`)).json();
  expect(box.required).toContain("researchQuestion");
  expect(components.schemas.box.required).toEqual(box.required);
});

test("a call's events are numbered, end in finished or failed, and resume from Last-Event-ID", async () => {
  const server = await serverWithProject();
  const events = await allEventsOf(await server.stream("/api/test", P));
  expect(events.map(({ id }) => Number(id))).toEqual(events.map((_, index) => index + 1));
  expect(events.map((event) => streamEventSchema.parse(event).type).join(" ")).toMatch(
    /^started( progress)+ finished$/,
  );

  const again = (id) => server.request(`/api/jobs/${events[0].job}/events`, { headers: { "Last-Event-ID": id } });
  expect(await allEventsOf(await again("1"))).toEqual(events.slice(1));
  expect(await allEventsOf(await again(events.at(-1).id))).toEqual(events.slice(-1));

  const refused = await allEventsOf(await server.stream("/api/run", P));
  expect(refused.at(-1)).toMatchObject({ type: "failed", error: { kind: "waiting", code: "approval-required" } });
  const agent = await server.clientWith({ name: "bot", role: "agent" });
  expect((await agent.request(`/api/jobs/${events[0].job}/events`)).status).toBe(404);
});

test("the box streams as any process changes it, marks what changed, and ends when the server stops", async () => {
  const server = await serverWithProject();
  const events = eventsOf(await server.request("/api/projects/p/events"));
  const first = (await events.next()).value;
  expect(first).toMatchObject({ id: "1", type: "box", box: { stage: "scoping", changed: [] } });

  await server.lumen("stage", "synthesis", "--project", "p");
  expect((await events.next()).value).toMatchObject({ id: "2", box: { stage: "synthesis", changed: ["stage"] } });
  const resumed = eventsOf(await server.request("/api/projects/p/events", { headers: { "Last-Event-ID": first.id } }));
  expect((await resumed.next()).value.box.changed).toEqual(["stage"]);

  await server.stop();
  expect((await events.next()).value.type).toBe("finished");
});

test("a token's secret is never stored as an event, and a namesake does not see another's job", async () => {
  const server = await serverWithProject();
  const made = await server.stream("/api/create-token", { name: "streamed", role: "agent" });
  expect(made.headers.get("Location")).toBeNull();
  expect((await made.json()).secret).toBeTypeOf("string");

  const [{ job }] = await allEventsOf(await server.stream("/api/status", { project: "q" }));
  const namesake = await server.clientWith({ name: "researcher", role: "researcher", projects: ["p"] });
  expect((await namesake.request(`/api/jobs/${job}/events`)).status).toBe(404);
});
