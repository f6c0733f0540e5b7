import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { terminal } from "../../test/support/cli.ts";
import { goutRecords, startStandIn } from "../../test/support/stand-ins/start.ts";

test("one approved run survives a kill, a cancel and a spent budget, and fetches no finished page again", async () => {
  const openalex = await startStandIn("openalex", { records: goutRecords(450) });
  const { lumen, start, folder } = terminal(openalex.env);
  await lumen("new", "Gout?", "--project", "p", "--source", "openalex", "--no-clarify");
  writeFileSync(join(folder, "strategy.txt"), "gout");
  await lumen("strategy", "set", "strategy.txt");
  await lumen("approve");

  for (const signal of ["SIGKILL", "SIGINT"]) {
    const sent = openalex.requests.length;
    openalex.fail("hang", { after: 1 });
    const child = start("run", "--skip-test");
    await vi.waitUntil(() => openalex.requests.length === sent + 2, 30_000);
    child.kill(signal);
    await once(child, "close");
  }
  expect((await lumen("status", "--json")).json.latestReceipt).toMatchObject({
    retrieved: 200,
    failure: { kind: "cancelled" },
  });

  openalex.fail(
    { status: 429, headers: { "retry-after": "7200" }, body: { message: "Insufficient budget" } },
    { after: 1 },
  );
  const spent = await lumen("run", "--json");
  expect([spent.code, spent.json.receipts]).toMatchObject([
    1,
    [{ status: "partial", resultsCount: 450, retrieved: 300, failure: { kind: "budget-spent" } }],
  ]);

  openalex.recover();
  const done = await lumen("run", "--json");
  expect([done.code, done.json.receipts]).toMatchObject([
    0,
    [{ status: "ok", retrieved: 450, new: 450, warnings: [] }],
  ]);
  // Five pages, the empty one that ends them, and the three requests that got no page.
  expect(openalex.requests).toHaveLength(9);
});
