import * as fc from "fast-check";
import { expect, test } from "vitest";
import { AGENT, libraryProject, madeUpRecords } from "../../../test/support/lumen.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";

const codeOf = (promise) =>
  promise.then(
    () => "done",
    (error) => error.code,
  );

async function testedProject(count = 120) {
  const lumen = await libraryProject(madeUpRecords(count));
  await lumen.call("test", {});
  return lumen;
}

async function journalOf(lumen) {
  const entries = [];
  for await (const line of (await lumen.call("export", { format: "ndjson" })).chunks) entries.push(JSON.parse(line));
  return entries.map(({ event }) => event);
}

test("an approval covers one run, and an agent cannot give it", async () => {
  const lumen = await testedProject();
  expect(await codeOf(lumen.call("run", {}, AGENT))).toBe("approval-required");
  expect((await lumen.call("status", {})).waiting).toMatchObject([{ by: { name: "bot" } }]);
  expect(await codeOf(lumen.call("approve", {}, AGENT))).toBe("researcher-only");
  await lumen.call("approve", {});
  const { receipts, box } = await lumen.call("run", {}, AGENT);
  expect(receipts).toMatchObject([{ status: "ok", resultsCount: 120, retrieved: 120, new: 120, purpose: "search" }]);
  expect(box).toMatchObject({ stagePosition: "2/4", waiting: [], databasesSearched: { searched: 1, planned: 1 } });
  expect(await codeOf(lumen.call("run", {}))).toBe("approval-required");
});

test("two runs at once use one approval once", async () => {
  const lumen = await testedProject();
  await lumen.call("approve", {});
  const outcomes = await Promise.all([1, 2, 3].map(() => codeOf(lumen.call("run", {}))));
  expect(outcomes.filter((outcome) => outcome === "done")).toHaveLength(1);
});

test("a short run fetches 20 in a named order, and the full run needs its own approval", async () => {
  const lumen = await testedProject();
  await lumen.call("approve", { shortRun: true });
  const [short] = (await lumen.call("run", {})).receipts;
  expect(short).toMatchObject({ status: "ok", purpose: "short-run", retrieved: 20, resultsCount: 120 });
  expect(short.warnings.join()).toContain("BM25");
  expect(await codeOf(lumen.call("run", {}))).toBe("approval-required");
  await lumen.call("approve", {});
  expect((await lumen.call("run", {})).receipts).toMatchObject([{ retrieved: 120, new: 100 }]);
});

test("outside the advised range an approval needs a reason, even when it was given before the test", async () => {
  const lumen = await libraryProject(madeUpRecords(30));
  await lumen.call("approve", {});
  await lumen.call("test", {});
  expect(await codeOf(lumen.call("run", {}))).toBe("reason-required");
  expect(await codeOf(lumen.call("approve", { reason: " " }))).toBe("reason-required");
  await lumen.call("approve", { reason: "A rare disease" });
  expect((await lumen.call("run", {})).complete).toBe(true);
  expect((await journalOf(lumen)).findLast(({ type }) => type === "approved").approval).toMatchObject({
    reason: "A rare disease",
    overrides: "TOO_NARROW",
  });
});

test("skipping the test waives the test and not the approval, and is logged", async () => {
  const lumen = await libraryProject(madeUpRecords(120));
  expect(await codeOf(lumen.call("run", { skipTest: true }))).toBe("approval-required");
  await lumen.call("approve", {});
  expect(await codeOf(lumen.call("run", {}))).toBe("test-required");
  await lumen.call("run", { skipTest: true });
  expect((await journalOf(lumen)).find(({ type }) => type === "run-started").skippedTest).toBe(true);
});

test("what was shown is what is approved", async () => {
  const lumen = await testedProject();
  const { hash } = await lumen.call("previewPlan", {});
  await lumen.call("setStrategy", { text: "diet" }, AGENT);
  expect(await codeOf(lumen.call("approve", { proposal: hash }))).toBe("plan-changed");
  expect(await codeOf(lumen.call("setStrategy", { text: "gout", expectedVersion: 1 }))).toBe("stale-plan");
});

test("in any history, a run goes ahead exactly when an unused approval came after the last change of plan", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  const steps = {
    approve: ["approve", {}],
    run: ["run", { skipTest: true }],
    gout: ["setStrategy", { text: "gout" }],
    diet: ["setStrategy", { text: "diet" }],
    limit: ["editPlan", { limits: { from: "2001" } }],
    assume: ["editBox", { assumptions: ["Adults only."] }],
    undo: ["undo", {}],
    redo: ["redo", {}],
  };
  let projects = 0;
  const anyHistory = fc.array(fc.constantFrom(...Object.keys(steps), "approve", "run"), {
    minLength: 6,
    maxLength: 14,
  });
  await fc.assert(
    fc.property(anyHistory, async (history) => {
      const project = `h${projects++}`;
      await lumen.call("newProject", { project, question: "gout", sources: ["library:mine"], clarify: false });
      let [approved, version] = [false, 1];
      for (const step of history) {
        const outcome = await codeOf(lumen.call(steps[step][0], { project, ...steps[step][1] }));
        if (step === "run") expect(outcome).toBe(approved ? "done" : "approval-required");
        const now = (await lumen.call("getPlan", { project })).version;
        approved = step === "approve" || (approved && step !== "run" && now === version);
        version = now;
      }
    }),
    { numRuns: 25 },
  );
});

test("when one source fails the others go on, and its count is unknown", async () => {
  const pubmed = await startStandIn("pubmed", { records: [] });
  const lumen = await libraryProject(madeUpRecords(120), {
    sources: ["library:mine", "pubmed"],
    settings: pubmed.settings,
  });
  pubmed.fail(429);
  const { results, analysis } = await lumen.call("test", {});
  expect(results.pubmed).toMatchObject({ status: "failed", estimatedTotal: null, failure: { kind: "rate-limited" } });
  expect(analysis).toMatchObject({ broadness: "APPROPRIATE", incomplete: true });
  await lumen.call("approve", {});
  const { complete, receipts, box } = await lumen.call("run", {});
  expect([complete, ...receipts.map(({ status, resultsCount }) => [status, resultsCount])]).toEqual([
    false,
    ["ok", 120],
    ["failed", null],
  ]);
  expect(box).toMatchObject({ databasesSearched: { searched: 1, planned: 2 }, nextAction: { database: "pubmed" } });
});

test("a standing approval given before the test is no way round the reason", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  await lumen.call("approve", { standing: true });
  await lumen.call("test", { advice: false });
  expect(await codeOf(lumen.call("run", {}, AGENT))).toBe("reason-required");
});
