import { resolve } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { terminal } from "../../test/support/cli.ts";
import { madeUpRecords, writeJsonLines } from "../../test/support/lumen.ts";
import { startServer } from "../../test/support/server.ts";
import { catalogue } from "../operations/catalogue.ts";
import { TOOLS } from "./tools.ts";

const ERAS = { "2025": {}, "2026": { versionNegotiation: { mode: "auto" } } };

async function connect(transport, era, answer) {
  const client = new Client(
    { name: "test", version: "1" },
    { ...ERAS[era], capabilities: answer ? { elicitation: {} } : {} },
  );
  if (answer) client.setRequestHandler("elicitation/create", ({ params }) => answer(params.message));
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, input = {}) {
    const { structuredContent, content } = await client.callTool({ name, arguments: input });
    return structuredContent ?? JSON.parse(content[0].text);
  }
  await client.listTools();
  return { client, call };
}

const overStdio = ({ home }) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [resolve("dist/cli.js"), "mcp"],
    env: { ...process.env, LUMEN_HOME: home },
  });
const overHttp = (url, token) =>
  new StreamableHTTPClientTransport(new URL("/mcp", url), {
    requestInit: { headers: { Authorization: `Bearer ${token}` } },
  });

async function withLibrary() {
  const shell = terminal();
  await shell.lumen("library", "add", "mine", writeJsonLines(madeUpRecords(120)));
  return shell;
}

async function tested({ call }) {
  await call("new_project", { project: "p", question: "gout", sources: ["library:mine"], clarify: false });
  return call("test_search");
}

test("no tool is an operation that only a researcher may call", () => {
  expect(new Set(TOOLS.map(({ operation }) => catalogue[operation].access))).toEqual(new Set(["anyone"]));
});

test("without elicitation the search waits for the terminal, and papers come in pages", async () => {
  const shell = await withLibrary();
  const mcp = await connect(overStdio(shell), "2025");
  expect((await tested(mcp)).results["library:mine"]).toMatchObject({ estimatedTotal: 120, topHits: { length: 5 } });
  expect((await mcp.call("run_search")).error.code).toBe("approval-required");
  await shell.lumen("approve");
  expect((await mcp.call("run_search")).receipts).toMatchObject([{ retrieved: 120, actor: { role: "agent" } }]);

  const page = await mcp.call("list_papers", { limit: 10 });
  expect(page).toMatchObject({ total: 120, nextOffset: 10, items: { length: 10 } });
  expect((await mcp.call("get_paper", { key: page.items[0].key })).record.title).toBe(page.items[0].title);
  expect(
    (await mcp.call("ask", { project: "p", question: "Who was followed with gout?", clarify: false })).status,
  ).toBe("answered");
  expect((await mcp.call("work_on_stage", { stage: "validation" })).work.stage).toBe("validation");

  const [resource] = (await mcp.client.listResources()).resources;
  expect(JSON.parse((await mcp.client.readResource(resource)).contents[0].text).papersFound.unique).toBe(120);
  expect((await mcp.client.listPrompts()).prompts).toHaveLength(6);
  expect((await mcp.client.getPrompt({ name: "search-gate" })).messages[0].content.text).toContain("approve");
});

describe.each(Object.keys(ERAS))("in the %s protocol", (era) => {
  test("approval goes to the person through elicitation", async () => {
    const answers = [
      { action: "cancel" },
      { action: "accept", content: { decision: "decline", reason: "Add diet" } },
      { action: "accept", content: { decision: "short run" } },
    ];
    const shown = [];
    const mcp = await connect(overStdio(await withLibrary()), era, (message) => shown.push(message) && answers.shift());
    expect(mcp.client.getNegotiatedProtocolVersion()).toMatch(era);
    await tested(mcp);
    expect((await mcp.call("run_search")).error.code).toBe("approval-required");
    expect((await mcp.call("run_search")).error.message).toContain("Add diet");
    expect((await mcp.call("run_search")).receipts).toMatchObject([{ purpose: "short-run", retrieved: 20 }]);
    expect(shown).toEqual(Array(3).fill(expect.stringContaining("Hits: 120")));
  });

  test("over HTTP an agent's token cannot approve, even by answering for the person", async () => {
    const server = await startServer(await withLibrary());
    const { secret } = await server.clientWith({ name: "bot", role: "agent" });
    const yes = () => ({ action: "accept", content: { decision: "approve" } });
    await expect(connect(overHttp(server.url, "wrong"), era)).rejects.toThrow();
    const agent = await connect(overHttp(server.url, secret), era, yes);
    await tested(agent);
    expect((await agent.call("run_search")).error.code).toBe("approval-required");

    // Sessionless HTTP can put a question to the client only in the later protocol.
    const researcher = await connect(overHttp(server.url, server.token), era, yes);
    const { receipts, error } = await researcher.call("run_search");
    expect(receipts?.[0].retrieved ?? error.code).toBe(era === "2026" ? 120 : "approval-required");
  });
});
