import { expect, test } from "vitest";
import { SharedWork } from "./project-cache.ts";

const project = { id: "p", journal: {}, state: { createdAt: "2027-01-01" } };

test("calls that overlap share the work, until its inputs change", async () => {
  const shared = new SharedWork();
  let runs = 0;
  const call = (inputs) => shared.resultOf(project, inputs, async () => ++runs);
  expect(await Promise.all([call("a"), call("a")])).toEqual([1, 1]);
  expect([await call("a"), await call("b")]).toEqual([1, 2]);
});

test("one caller's cancelling does not fail another", async () => {
  const shared = new SharedWork();
  const cancelled = shared.resultOf(project, "a", () => Promise.reject(new Error("Cancelled")));
  const other = shared.resultOf(project, "a", async () => "done");
  await expect(cancelled).rejects.toThrow("Cancelled");
  expect(await other).toBe("done");
});
