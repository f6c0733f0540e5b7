import { expect, test } from "vitest";
import { libraryProject, madeUpRecords, testLumen, writeJsonLines } from "../../../test/support/lumen.ts";

const hitsOf = async (lumen) => (await lumen.call("test", { advice: false })).results["library:mine"];

test("lines that no line combines are refused, wherever a strategy is given", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  const text = "gout\ndiet";
  for (const [name, input] of [
    ["setStrategy", { text }],
    ["applyEdit", { text }],
    ["previewEdit", { text }],
    ["newProject", { project: "q", question: "Gout?", strategy: text }],
  ])
    await expect(lumen.call(name, input)).rejects.toMatchObject({ code: "no-final-line" });
  expect((await lumen.call("getPlan", {})).version).toBe(1);
});

test("an edit given as text reports what was left unused, and keeps what was pasted", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  const text = "1. gout.ti.\n2. diet.ti.\n3. cohort.ti.\n4. 1 and 2";
  expect((await lumen.call("previewEdit", { text })).warnings.join()).toContain("Line 3 is not used");
  expect((await lumen.call("applyEdit", { text })).diagnostics).toContainEqual(
    expect.objectContaining({ code: "unused-line" }),
  );
  expect((await lumen.call("planHistory", {})).items[0].original).toEqual({ syntax: "ovid", text });
});

test("a limit is never dropped for the way that it was given", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  await expect(lumen.call("editPlan", { limits: { language: ["english"] } })).rejects.toThrow('"language"');
  const start = { project: "q", question: "Gout?", strategy: "gout", timeRange: { from: "2020" } };
  expect((await lumen.call("newProject", start)).plan.limits).toEqual({ from: "2020" });
});

test("a language is the same by code or by name, in a limit, a strategy or a record", async () => {
  const languages = ["en", "English", "ger", undefined];
  const lumen = await libraryProject(madeUpRecords(4).map((record, at) => ({ ...record, language: languages[at] })));
  await lumen.call("editPlan", { limits: { languages: ["EN"] } });
  expect(await hitsOf(lumen)).toMatchObject({ estimatedTotal: 2, losses: [{ code: "limit-needs-field" }] });
  await lumen.call("editPlan", { limits: {} });
  await lumen.call("setStrategy", { text: "gout AND language:de" });
  expect(await hitsOf(lumen)).toMatchObject({ estimatedTotal: 1, query: "gout AND language:german" });
});

test("a source may be named as people write it", async () => {
  const lumen = await libraryProject(madeUpRecords(3), { sources: ["Web of Science", "Embase"] });
  await lumen.call("import", { source: "web of science", files: [writeJsonLines(madeUpRecords(2))] });
  await lumen.call("import", { source: "Constructor", files: [writeJsonLines(madeUpRecords(1, "flu"))] });
  const { databasesSearched, papersFound } = await lumen.call("status", {});
  expect(databasesSearched.sources).toMatchObject({ wos: "searched", embase: "not-searched" });
  expect(papersFound.perSource).toEqual({ wos: 2, "constructor-import": 1 });
  const { plan } = await lumen.call("editPlan", { sources: ["PubMed", "Europe PMC", "ClinicalTrials.gov", "pubmed"] });
  expect(plan.sources).toEqual(["pubmed", "europepmc", "clinicaltrials"]);
});

test("scoping counts a source's own strategy as the one planned", async () => {
  const lumen = await libraryProject([...madeUpRecords(3), ...madeUpRecords(5, "flu")], { strategy: "gout AND diet" });
  await lumen.call("setStrategy", { text: "flu", source: "library:mine" });
  const { framings } = (await lumen.call("workOnStage", {})).work;
  expect(framings.map(({ counts }) => counts["library:mine"])).toEqual([5, null, null]);
});

test("a source that is no source is refused by name, whatever the name", async () => {
  const lumen = await libraryProject(madeUpRecords(1));
  await expect(lumen.call("editPlan", { sources: ["constructor"] })).rejects.toMatchObject({ code: "unknown-source" });
  const input = { edit: { kind: "require", clause: "diet" }, source: "constructor" };
  await expect(lumen.call("applyEdit", input)).rejects.toMatchObject({ code: "source-not-planned" });
});

test("what was assumed of the first draft goes with it, and comes back with an undo", async () => {
  const lumen = testLumen();
  await lumen.call("newProject", {
    project: "p",
    question: "Does diet prevent gout?",
    sources: ["embase"],
    clarify: false,
  });
  const isAssumed = async () => /first draft/.test((await lumen.call("status", {})).searchAssumptions.join());
  await lumen.call("editPlan", { limits: { from: "2000" } });
  expect(await isAssumed()).toBe(true);
  await lumen.call("setStrategy", { text: "gout OR podagra" });
  expect(await isAssumed()).toBe(false);
  await lumen.call("undo", {});
  expect(await isAssumed()).toBe(true);
});

test("the researcher's own assumption outlasts a change of strategy, whatever its words", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  const assumptions = ["The first draft was agreed with the librarian."];
  await lumen.call("editBox", { assumptions });
  await lumen.call("setStrategy", { text: "gout OR podagra" });
  expect((await lumen.call("status", {})).searchAssumptions).toEqual(assumptions);
});
