import { expect, test } from "vitest";
import { libraryProject } from "../../../test/support/lumen.ts";
import { startModelStandIn } from "../../../test/support/model-stand-in.ts";
import { sampleRecords } from "../sample/sample-records.ts";

async function searched(options) {
  const lumen = await libraryProject(sampleRecords(), { strategy: "antibiotic AND prescribing", ...options });
  await lumen.call("approve", {});
  await lumen.call("run", { skipTest: true });
  return lumen;
}

test("scoping counts other framings and names the forms that the strategy lacks", async () => {
  const lumen = await libraryProject(sampleRecords(), { strategy: "antibiotic AND prescribing" });
  const { work, prompt, box } = await lumen.call("workOnStage", {});
  expect(work.variants).toContainEqual({ term: "prescribing", variants: ["prescrib*"] });
  expect(work.framings.map(({ label }) => label)).toEqual([
    "As planned",
    'Without "antibiotic"',
    'Without "prescribing"',
  ]);
  const [whole, ...wider] = work.framings.map(({ counts }) => counts["library:mine"]);
  expect(Math.min(...wider)).toBeGreaterThan(whole);
  expect([prompt.includes("scope"), box.papersFound.unique]).toEqual([true, 0]);
  expect((await lumen.call("listReceipts", {})).total).toBe(3);
});

test("retrieval proposes the planned sources that are left, then kinds that the plan lacks", async () => {
  const lumen = await searched({ sources: ["library:mine", "tool:arxiv"] });
  const { gaps } = (await lumen.call("workOnStage", {})).work;
  expect(gaps.map(({ source, planned }) => [source, planned])).toEqual([
    ["tool:arxiv", true],
    ["openalex", false],
    ["clinicaltrials", false],
  ]);
});

test("synthesis puts every paper in a theme, and keeps only conflicts whose quotations are real", async () => {
  const model = await startModelStandIn(({ prompt }) => {
    const [one, other] = JSON.parse(prompt).papers.map(({ id, abstract }) => ({ id, quote: abstract.slice(-40) }));
    const invented = { ...other, quote: "Prescribing doubled in every single clinic." };
    return {
      conflicts: [
        { about: "real", one, other },
        { about: "invented", one, other: invented },
      ],
    };
  });
  const { work, box } = await (await searched({ settings: model.settings })).call("workOnStage", {
    stage: "synthesis",
  });
  expect(work.themes.reduce((sum, { papers }) => sum + papers, 0)).toBe(box.papersFound.unique);
  expect([box.stage, work.conflicts.map(({ about }) => about)]).toEqual(["synthesis", ["real"]]);
  expect((await (await searched()).call("workOnStage", { stage: "synthesis" })).work.conflicts).toBeNull();
});

test("validation names the known papers that were missed, and warns of bias", async () => {
  const lumen = await searched();
  const [hit] = (await lumen.call("listPapers", {})).items;
  await lumen.call("addKnown", { ids: [hit.record.id, "fictional-100"] });
  const { work } = await lumen.call("workOnStage", { stage: "validation" });
  expect(work.knownPapers).toEqual({ found: [hit.record.id], missed: ["fictional-100"] });
  expect(work.bias.map(({ kind }) => kind)).toContain("publication");
  expect(work.steps.map(({ operation }) => operation)).toEqual(["test", "planCitations", "export"]);
});
