import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startServer } from "./support/server.ts";

const run = promisify(execFile);

const runExample = async (name) => (await run(process.execPath, [`examples/${name}.ts`])).stdout;

test("the plain loop goes through all four stages", async () => {
  const printed = await runExample("agent-loop");
  expect([...new Set(printed.match(/Stage: \w+ \(\d\/4\)/g))]).toEqual([
    "Stage: scoping (1/4)",
    "Stage: retrieval (2/4)",
    "Stage: synthesis (3/4)",
    "Stage: validation (4/4)",
  ]);
  for (const line of [
    /^EMPTY_RESULTS: /m,
    /^Δ Papers found: 20$/m,
    /^Δ Sources searched: 2\/2/m,
    /^Theme: /m,
    /^Bias: /m,
  ])
    expect(printed).toMatch(line);
});

test("the LangGraph gatekeeper interrupts before searching, and resumes with the researcher's edit", async () => {
  const printed = await runExample("langgraph-gatekeeper");
  expect(printed).toContain("Paused after 0 searches");
  expect(printed).toContain("Resumed: 4 papers from 1 search.");
});

test("the Python callbacks wait for approval, then get a receipt", async () => {
  const server = await startServer();
  await server.call("/api/new-project", {
    project: "p",
    question: "explainable AI",
    sources: ["tool:my_search"],
    clarify: false,
  });
  const { secret } = await server.clientWith({ name: "adk", role: "agent" });
  const env = { ...process.env, LUMEN_URL: server.url, LUMEN_TOKEN: secret };
  const python = () => run("python3", ["examples/agent_callbacks.py", "p"], { env });
  const waiting = await python().catch((error) => error);
  expect(waiting.code).toBe(3);
  await server.call("/approve", { project: "p", proposal: JSON.parse(waiting.stdout).proposal });
  expect(JSON.parse((await python()).stdout).receipt).toMatchObject({
    status: "ok",
    reported: true,
    approved: true,
    new: 1,
  });
});
