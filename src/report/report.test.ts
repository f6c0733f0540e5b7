import { buffer } from "node:stream/consumers";
import { strFromU8, unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { exportedText, liveThrough, papers, REFUSED } from "../../test/support/history.ts";
import { AGENT, libraryProject, madeUpRecords, testLumen, writeJsonLines } from "../../test/support/lumen.ts";
import { startModelStandIn } from "../../test/support/model-stand-in.ts";
import { startStandIn } from "../../test/support/stand-ins/start.ts";

const markdown = (lumen) => exportedText(lumen, { format: "prisma-s" });

async function run(lumen, approval = {}) {
  await lumen.call("approve", approval);
  return lumen.call("run", { skipTest: true });
}

/** The text of a document, which must be well formed. */
function textOfXml(xml) {
  let text = "";
  const parser = new SaxesParser();
  parser.on("text", (piece) => {
    text += piece;
  });
  parser.write(xml).close();
  return text;
}

describe("the PRISMA-S items", () => {
  test("ask what the journal cannot know, and take an answer that can be undone", async () => {
    const lumen = await libraryProject(madeUpRecords(30));
    expect((await lumen.call("getReport", {})).unanswered).toHaveLength(16);
    await run(lumen);
    expect((await lumen.call("getReport", {})).unanswered).toEqual([3, 4, 5, 6, 7, 10, 11, 12, 14]);
    expect(await markdown(lumen)).not.toMatch(/\bnone\b/i);

    const answer = { item: 14, answer: "A librarian reviewed it with PRESS" };
    await expect(lumen.call("answerReportItem", answer, AGENT)).rejects.toMatchObject({ kind: "forbidden" });
    const { sections, unanswered } = await lumen.call("answerReportItem", answer);
    expect(sections[0].blocks[0].text).toContain("A librarian reviewed it with PRESS.");
    expect(unanswered).not.toContain(14);
    await lumen.call("undo", {});
    expect((await lumen.call("getReport", {})).unanswered).toContain(14);
  });

  test("ask for a limit's reason, and for whatever an import left out", async () => {
    const lumen = await libraryProject(madeUpRecords(30));
    const open = async () =>
      (await lumen.call("getReport", {})).unanswered.filter((item) => [1, 2, 8, 9, 13].includes(item));
    await lumen.call("editPlan", { limits: { from: "2005-03" } });
    await run(lumen);
    expect(await open()).toEqual([9]);
    await lumen.call("editPlan", { limits: { from: "2005-03", reason: "The drug is no older" } });
    await run(lumen);
    expect(await open()).toEqual([]);
    expect(await markdown(lumen)).toContain(
      "limited to records published from March 2005 (reason: The drug is no older)",
    );
    await lumen.call("import", { source: "ovid", files: [writeJsonLines(madeUpRecords(3))] });
    expect(await open()).toEqual([1, 2, 8, 9, 13]);
  });
});

test("the report owns up to failures, waivers and overridden verdicts until they are made good", async () => {
  const pubmed = await startStandIn("pubmed", { records: papers(0, 30) });
  const lumen = testLumen({ settings: pubmed.settings });
  await liveThrough(lumen, pubmed, [["shortRun"]]);
  expect(await markdown(lumen)).toContain("was a short run of at most 20 records: 20 of 30 hits");
  await lumen.call("addKnown", { ids: ["10.5555/paper.1", "10.5555/absent"] });
  await lumen.call("test", { advice: false });
  pubmed.fail(REFUSED);
  await run(lumen, { reason: "A small field" });
  const report = await markdown(lumen);
  for (const sentence of [
    "failed, so its number of hits is unknown",
    "The search of PubMed was incomplete",
    "Version 1 was run with its test skipped",
    "too narrow. The researcher approved it, with the reason: A small field.",
    "Embase.com was planned but not searched",
    "PubMed could not search the strategy as written: parts were widened",
    "found 1 of the 2 papers known to be relevant",
    "No search strategy guarantees completeness",
    "Lumen called no language model",
  ])
    expect(report).toContain(sentence);
  pubmed.recover();
  const { receipts } = await lumen.call("run", {});
  expect(await markdown(lumen)).not.toContain("was incomplete");
  expect(await markdown(lumen)).toContain(`\n${receipts[0].query}\n`);
  expect(await markdown(lumen)).toMatch(/\| 1 \| gout\\\* NEAR\/1 diet\\\* \| 30 \|/);
});

test("a model's part is disclosed, with who accepted its edit", async () => {
  const edit = { kind: "widen", line: 1, target: null, clause: "podagra", rationale: "An older name." };
  const model = await startModelStandIn(() => ({ edits: [edit] }));
  const lumen = await libraryProject([...madeUpRecords(5), ...madeUpRecords(120, "podagra")], {
    settings: model.settings,
  });
  const { refinementSuggestions } = await lumen.call("test", {});
  const { number } = refinementSuggestions.find(({ origin }) => origin === "model");
  await lumen.call("test", { apply: number, advice: false }, AGENT);
  const report = await markdown(lumen);
  expect(report).toMatch(/\| Proposing edits to the strategy \| .* \| 1 \| 0 \|/);
  expect(report).toMatch(/Version 2: .*podagra.* Accepted by the agent bot\./);
  expect(report).not.toContain("No language model was used");
});

test("a brief's searches are other methods, outside the totals", async () => {
  const lumen = await libraryProject(madeUpRecords(30));
  await lumen.ask({ project: "p", question: "Gout and diet?", sources: ["library:mine"], clarify: false });
  const { items, flow } = await lumen.call("getReport", {});
  expect(items[6].logged).toMatch(/supplementary search.* not in the totals/);
  expect(flow.main.identified + flow.other.identified).toBe(0);
});

test("users' text stays text in every format", async () => {
  const hostile = '=<script>alert("x")</script> & | *b* [l](u) \u0001\uffff';
  const lumen = await libraryProject(madeUpRecords(3));
  const files = [writeJsonLines(madeUpRecords(3))];
  await lumen.call("import", { source: "scopus", database: `${hostile}, 9; x`, query: "a\n```\n# b <i>", files });
  await lumen.call("answerReportItem", { item: 4, answer: `one\n\n# two ${hostile}` });

  const report = await markdown(lumen);
  expect(report).toContain("````text\na\n```\n# b <i>\n````");
  expect(report).toContain('one # two =\\<script\\>alert("x")\\</script\\> & \\| \\*b\\* \\[l\\](u)');
  expect(await exportedText(lumen, { format: "prisma-s-html" })).not.toMatch(/<script|<i>/);
  expect(textOfXml(await exportedText(lumen, { format: "flow-svg" }))).toContain('<script>alert("x")</script> &');
  const word = unzipSync(await buffer((await lumen.call("export", { format: "prisma-s-docx" })).chunks));
  expect(textOfXml(strFromU8(word["word/document.xml"]))).toContain('one # two =<script>alert("x")</script> & | *b*');
  expect(await exportedText(lumen, { format: "flow-csv" })).toMatch(/,"'=<script>[^,;"]* 9 x, 3"\n/);
});

test("each source has a search record as search-query reads it", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  await expect(lumen.call("export", { format: "search-record" })).rejects.toMatchObject({ code: "no-such-search" });
  await run(lumen);
  await lumen.call("import", {
    source: "ebsco",
    database: "CINAHL",
    searchedOn: "2024-03-09",
    query: "TI gout",
    hits: 0,
  });
  const archive = unzipSync(await buffer((await lumen.call("export", { format: "search-record" })).chunks));
  expect(Object.keys(archive)).toEqual(["p-library-mine_search_history.json", "p-ebsco_search_history.json"]);
  expect(JSON.parse(await exportedText(lumen, { format: "search-record", source: "ebsco" }))).toMatchObject({
    search_string: "TI gout",
    platform: "ebscohost",
    database: ["CINAHL"],
    authors: [{ name: "researcher" }],
    date: { search_conducted: "2024.03.09" },
    record_info: { hits: 0, status: "empty" },
  });
});

test("the timeline tells what was decided, newest first, a page at a time", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  await lumen.call("setStrategy", { text: "diet", reason: "Wider" });
  await lumen.call("test", { advice: false });
  await run(lumen, { reason: "Enough" });
  const page = await lumen.call("timeline", { kinds: ["plan", "test", "approval", "search"], limit: 5 });
  expect(page).toMatchObject({
    total: 6,
    nextOffset: 5,
    items: [
      { title: 'Search, Library "mine": ok', receipt: { retrieved: 3 } },
      { title: "Started a full run" },
      { title: "Approved one full run", details: [expect.any(String), "Overrode the verdict: too narrow.", "Enough"] },
      { title: "Test 1 of plan version 2: too narrow" },
      { planVersion: 2, details: ["Wider"] },
    ],
  });
});
