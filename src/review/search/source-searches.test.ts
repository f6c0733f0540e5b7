import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { AGENT, libraryProject, testLumen } from "../../../test/support/lumen.ts";
import { goutRecords, startStandIn } from "../../../test/support/stand-ins/start.ts";

/** Project "p" over stand-ins, each given as its records by source id. The first is the plan's. */
async function remoteProject(holdings, strategy = "gout") {
  const standIns = {};
  for (const [id, records] of Object.entries(holdings)) standIns[id] = await startStandIn(id, { records });
  const lumen = testLumen({ settings: Object.assign({}, ...Object.values(standIns).map(({ settings }) => settings)) });
  const sources = Object.keys(holdings).slice(0, 1);
  await lumen.call("newProject", { project: "p", question: "Gout?", sources, strategy, clarify: false });
  return { lumen, ...standIns };
}

async function run(lumen) {
  await lumen.call("approve", {});
  return lumen.call("run", { skipTest: true });
}

async function exported(lumen) {
  const lines = await text((await lumen.call("export", { format: "jsonl" })).chunks);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

describe("citation searches", () => {
  const papers = [
    { id: "seed", title: "Gout and cherries", doi: "10.1000/seed", references: ["old"] },
    { id: "old", title: "Urate in antiquity" },
    { id: "new", title: "Fruit revisited", references: ["seed"] },
    { id: "other", title: "Unrelated" },
  ];

  test("follow a library's references from the known papers, once for each approval", async () => {
    const lumen = await libraryProject(papers);
    await lumen.call("addKnown", { ids: ["10.1000/seed", "10.1000/absent"] });
    const { proposal, approved } = await lumen.call("planCitations", {}, AGENT);
    expect([approved, proposal.searches[0].losses[0].message]).toEqual([
      false,
      expect.stringContaining("10.1000/absent"),
    ]);
    await expect(lumen.call("runCitations", {}, AGENT)).rejects.toMatchObject({ code: "approval-required" });
    expect((await lumen.call("approve", { proposal: proposal.hash })).box.nextAction.description).toMatch(
      /citation search/,
    );
    const { receipts, box } = await lumen.call("run", {}, AGENT);
    expect(box.stage).toBe("retrieval");
    expect(receipts).toMatchObject([
      { purpose: "citations", status: "ok", new: 1, query: expect.stringMatching(/^Backward.*10.1000\/seed/) },
      { purpose: "citations", status: "ok", new: 1, query: expect.stringMatching(/^Forward/) },
    ]);
    expect([box.papersFound.unique, box.databasesSearched.searched]).toEqual([2, 0]);
    await expect(lumen.call("runCitations", {})).rejects.toMatchObject({ code: "approval-required" });
  });

  test("move a project that has been searched to validation", async () => {
    const lumen = await libraryProject(papers, { strategy: "gout OR fruit" });
    await run(lumen);
    const { proposal } = await lumen.call("planCitations", { seeds: ["10.1000/seed"] });
    await lumen.call("approve", { proposal: proposal.hash });
    expect((await lumen.call("runCitations", {})).box.stage).toBe("validation");
  });

  test("start from the papers judged relevant", async () => {
    const lumen = await libraryProject(papers, { strategy: "gout OR fruit" });
    await run(lumen);
    await lumen.call("judge", {
      judgements: [
        { key: "library:mine/seed", relevant: true },
        { key: "library:mine/new", relevant: false },
      ],
    });
    const { proposal } = await lumen.call("planCitations", { direction: "forward" });
    expect(proposal.searches).toMatchObject([{ query: "Forward citation search: works that cite 10.1000/seed" }]);
  });

  test("an approval does not cover other seeds, or outlive an edit of the plan", async () => {
    const lumen = await libraryProject(papers);
    const { proposal } = await lumen.call("planCitations", { seeds: ["seed"] });
    await lumen.call("approve", { proposal: proposal.hash });
    expect((await lumen.call("planCitations", { seeds: ["new"] })).approved).toBe(false);
    await lumen.call("setStrategy", { text: "urate" });
    await expect(lumen.call("runCitations", { proposal: proposal.hash })).rejects.toThrow("plan has changed");
  });

  test("go to OpenAlex when the plan's sources have no citations, and resume after a spent budget", async () => {
    const citing = goutRecords(250).map((record) => ({ ...record, references: ["7"] }));
    const { lumen, openalex } = await remoteProject({
      pubmed: [],
      openalex: [{ title: "Seed", pmid: "7" }, ...citing],
    });
    await expect(lumen.call("planCitations", { seeds: ["8"] })).rejects.toMatchObject({ code: "seeds-not-found" });
    await expect(lumen.call("planCitations", { seeds: ["7"], sources: ["pubmed"] })).rejects.toThrow("cannot follow");
    const { proposal } = await lumen.call("planCitations", { seeds: ["7"], direction: "forward" });
    await lumen.call("approve", { proposal: proposal.hash });
    openalex.fail({ status: 429, body: { message: "Insufficient budget", retryAfter: 9000 } }, { after: 1 });
    const stopped = { status: "partial", retrieved: 100, resultsCount: 250, failure: { kind: "budget-spent" } };
    expect((await lumen.call("runCitations", {})).receipts).toMatchObject([stopped]);
    openalex.recover();
    expect(await lumen.call("run", {})).toMatchObject({ resumed: true, receipts: [{ status: "ok", retrieved: 250 }] });
  });
});

describe("the exact clause", () => {
  const near = { title: "Doctors who prescribe", abstract: "Gout.", doi: "10.1000/near" };
  const far = { title: "Doctors on what patients think of prescribing", abstract: "Gout.", doi: "10.1000/far" };
  const bare = { title: "Prescribing for gout, as seen by junior doctors", doi: "10.1000/bare" };
  const STRATEGY = "gout AND (doctor* NEAR/2 prescrib*)";
  const dois = async (lumen) => (await exported(lumen)).map(({ doi }) => doi).sort();

  test("is offered, applied only by the researcher, counted apart, and undone", async () => {
    const { lumen } = await remoteProject({ pubmed: [near, far, bare] }, STRATEGY);
    expect((await run(lumen)).receipts[0]).toMatchObject({
      retrieved: 3,
      next: expect.stringContaining("lumen exact"),
    });
    expect((await lumen.call("previewExact", {})).searches).toMatchObject([
      {
        clause: "doctor* NEAR/2 prescrib*",
        failing: 1,
        undecided: 1,
        examples: [{ title: far.title }],
        applied: false,
      },
    ]);
    await expect(lumen.call("applyExact", {}, AGENT)).rejects.toMatchObject({ kind: "forbidden" });
    const { box } = await lumen.call("applyExact", { reason: "As in the protocol" });
    expect(box.papersFound).toMatchObject({ identified: 3, duplicates: 0, setAside: 1, unique: 2 });
    expect(await lumen.call("summariseDuplicates", {})).toMatchObject({ setAside: 1, unique: 3 });
    expect(await dois(lumen)).toEqual([bare.doi, near.doi]);
    await lumen.call("undo", {});
    expect(await dois(lumen)).toHaveLength(3);
    await lumen.call("redo", {});
    expect(await dois(lumen)).toHaveLength(2);
    expect((await lumen.call("restoreWidened", {})).papersFound).toEqual({
      ...box.papersFound,
      unique: 3,
      setAside: undefined,
    });
  });

  test("does not set aside a paper that another search found", async () => {
    const { lumen } = await remoteProject(
      { pubmed: [near, far], openalex: [{ ...near, references: ["1000002"] }, far] },
      STRATEGY,
    );
    await run(lumen);
    await lumen.call("applyExact", {});
    const { proposal } = await lumen.call("planCitations", { seeds: [near.doi], direction: "backward" });
    await lumen.call("approve", { proposal: proposal.hash });
    expect((await lumen.call("runCitations", {})).box.papersFound.unique).toBe(2);
    expect(await dois(lumen)).toEqual([far.doi, near.doi]);
  });

  test("keeps a record that a narrower heading may have found, and applies a dropped exclusion", async () => {
    const indexed = { ...far, doi: "10.1000/indexed", mesh: ["Drug Prescriptions"] };
    const excluded = { ...near, doi: "10.1000/mice", abstract: "Obese young mice." };
    const strategy = '(mesh:"Prescriptions" OR (doctor* NEAR/2 prescrib*)) NOT (obes* NEAR/1 mice)';
    const { lumen } = await remoteProject({ pubmed: [near, indexed, excluded] }, strategy);
    await run(lumen);
    expect((await lumen.call("previewExact", {})).searches).toMatchObject([{ retrieved: 3, failing: 1, undecided: 1 }]);
  });
});

test("a retraction that only Crossref knows is flagged in the export, and a failed check is not a clean one", async () => {
  const papers = [...goutRecords(3), { title: "Gout without a DOI" }];
  const { lumen, crossref } = await remoteProject({
    pubmed: papers,
    crossref: [papers[0], { ...papers[1], retracted: true }],
  });
  await run(lumen);
  crossref.fail(500);
  expect(await lumen.call("checkRetractions", {})).toMatchObject({ complete: false, checked: 0 });
  crossref.recover();
  const notices = ["Retraction: https://doi.org/10.5555/notice"];
  expect(await lumen.call("checkRetractions", {})).toMatchObject({
    complete: true,
    works: 4,
    checked: 2,
    retracted: [{ notices }],
  });
  expect((await exported(lumen)).filter(({ retracted }) => retracted)).toMatchObject([{ doi: papers[1].doi }]);
});

test("the doctor asks each source once, never from the cache, and says what is wrong", async () => {
  const { lumen, pubmed, crossref, openalex } = await remoteProject({ pubmed: [], crossref: [], openalex: [] });
  const sources = ["pubmed", "crossref", "openalex"];
  expect((await lumen.call("doctor", { sources })).ok).toBe(true);
  expect([pubmed, crossref, openalex].map(({ requests }) => requests.length)).toEqual([1, 1, 1]);
  openalex.fail(401);
  expect(await lumen.call("doctor", { sources })).toMatchObject({
    ok: false,
    checks: [{ status: "ok" }, { status: "ok" }, { status: "failed", failure: { kind: "key-refused" } }],
  });
});

test("a MeSH look-up gives headings with their entry terms and clauses", async () => {
  const thesaurus = [["Gout"], ["Myocardial Infarction", "Heart Attack", "Cardiovascular Stroke"]];
  const lumen = testLumen({ settings: (await startStandIn("pubmed", { records: [], thesaurus })).settings });
  expect((await lumen.call("lookUpHeadings", { text: "Heart-attack" })).headings).toEqual([
    { name: "Myocardial Infarction", entryTerms: thesaurus[1].slice(1), clause: 'mesh:"Myocardial Infarction"' },
  ]);
});
