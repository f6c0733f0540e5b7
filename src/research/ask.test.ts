import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asking, PAPERS, QUESTION } from "../../test/support/asking.ts";
import { terminal } from "../../test/support/cli.ts";
import { libraryProject, writeJsonLines } from "../../test/support/lumen.ts";
import { allEventsOf, startServer } from "../../test/support/server.ts";
import { startStandIn } from "../../test/support/stand-ins/start.ts";
import { briefSchema } from "./brief.ts";
import { renderBrief } from "./render/render.ts";

test("with no model the finding is quoted before the aim, and nothing is said to agree", async () => {
  const { ask, notices } = await asking();
  const brief = briefSchema.parse(await ask());
  const quote = "Cherry juice reduced gout attacks by 35% in 1,200 adults.";
  expect(brief.claims[0]).toMatchObject({ text: quote, kind: "quotation", citations: [{ id: "lowers", quote }] });
  expect(brief.claims.map(({ text }) => text)).toContain(
    "Cherry concentrate did not reduce gout attacks or serum urate.",
  );
  expect(brief.basis).toMatch(/unscreened abstracts.*3 of 3 .*may agree with it or contradict it/);
  expect(brief.assumptions).toContain("No date limit: none was asked for.");
  expect(brief.receipts).toHaveLength(1);
  expect(notices.find(({ stage }) => stage)).toMatchObject({
    stage: "started",
    budget: { maxSearches: 5, maxIterations: 3 },
  });
});

test.each(["Does fluoxetine shorten migraine?", "Does gout cause glaucoma or cataracts in astronauts?"])(
  "%s has no evidence",
  async (question) => {
    const brief = await (await asking()).ask({ question });
    expect(brief).toMatchObject({ status: "insufficient_evidence", complete: true, claims: [], references: [] });
    expect(renderBrief(brief)).toContain("does not show that no studies exist");
  },
);

test("a failed search is not an empty one", async () => {
  const pubmed = await startStandIn("pubmed", { records: [] });
  pubmed.fail(429);
  const { ask } = await asking({ settings: pubmed.settings });
  const alone = await ask({ sources: ["pubmed"] });
  expect(alone).toMatchObject({ complete: false, receipts: [{ status: "failed", resultsCount: null }] });
  expect(renderBrief(alone)).toMatch(/No answer: a search failed[\s\S]*PubMed failed/);
  expect(await ask({ sources: ["pubmed", "library:mine"] })).toMatchObject({ status: "answered", complete: false });
});

test("a second search follows a name to the record that shares no word with the question", async () => {
  const records = [
    { id: "book", title: "The Salt Ledger", abstract: "The Salt Ledger is a novel by Ondine Varga." },
    { id: "author", title: "Ondine Varga", abstract: "Ondine Varga grew up in Trieste and taught law." },
    ...PAPERS,
  ];
  const brief = await (await asking({ records })).ask({ question: "Where was the writer of The Salt Ledger raised?" });
  expect(brief.evidence.slice(0, 2).sort()).toEqual(["author", "book"]);
  expect(brief.claims.map(({ text }) => text)).toContain("Ondine Varga grew up in Trieste and taught law.");
});

test("papers that the best hits cite are fetched, within the dates", async () => {
  const records = [{ ...PAPERS[0], references: ["sleep", "dogs", "absent"] }, ...PAPERS.slice(1)];
  const brief = await (await asking({ records })).ask({
    question: `Since 2010, does cherry juice reduce gout attacks?`,
  });
  expect(brief.evidence).toContain("sleep");
  expect(brief.evidence).not.toContain("dogs");
  expect(brief.counts.outsideDates).toBe(1);
});

test("a period in the question limits every search; undated records stay, with a warning", async () => {
  const records = [...PAPERS, { id: "undated", title: "Cherry juice and gout attacks in runners" }];
  const brief = await (await asking({ records })).ask({
    question: "Does cherry juice help gout or urate stones since 2020?",
  });
  expect(brief.evidence.sort()).toEqual(["null", "undated"]);
  expect(new Set(brief.receipts.map(({ filtersApplied }) => filtersApplied.join()))).toEqual(new Set(["year:2020.."]));
  expect(brief.warnings).toMatchObject([{ code: "undated" }]);
});

test.each([
  [{ blockSites: ["https://Preprints.example/"] }, ["lowers", "orders"], 1],
  [{ blockTypes: ["Preprint"] }, ["lowers", "orders"], 1],
  [{ allowTypes: ["article"] }, ["lowers"], 2],
  [{ allowSites: ["www.journal.example"] }, ["lowers"], 0],
])("the policy %j is kept and counted", async (policy, kept, removedByPolicy) => {
  const brief = await (await asking()).ask({ policy });
  expect([brief.evidence.sort(), brief.counts.removedByPolicy]).toEqual([kept, removedByPolicy]);
});

test("one paper from two sources is one work that shows its retraction; two papers with one id stay two", async () => {
  const { ask, lumen } = await asking();
  const twin = { ...PAPERS[0], id: "twin", publicationTypes: ["Retracted Publication"], retracted: true };
  const namesake = {
    id: "null",
    title: "Gout attacks after cherry juice in Lima",
    abstract: "Juice left gout attacks unchanged.",
  };
  await lumen.libraries.add("other", [writeJsonLines([twin, namesake])]);
  const brief = await ask({ sources: ["library:mine", "library:other"] });
  expect(brief.counts).toMatchObject({ retrieved: 5, duplicates: 1, works: 4 });
  expect(new Set(brief.evidence).size).toBe(4);
  expect(brief.references[0]).toMatchObject({
    records: ["library:mine/lowers", "library:other/twin"],
    retracted: true,
  });
  expect(renderBrief(brief)).toContain("adults.” [1] **RETRACTED**");
});

test("news is quoted by its headline, and the receipt holds what was sent", async () => {
  const records = [{ title: "台積電高雄廠舉行進機典禮", date: "2024-11-26", url: "https://news.example/a" }];
  const gdelt = await startStandIn("gdelt", { records });
  const brief = await (await asking({ settings: gdelt.settings })).ask({
    question: "2024年11月台積電高雄廠新聞",
    sources: ["gdelt"],
  });
  expect(brief).toMatchObject({ status: "answered", language: "zh-Hant", references: [{ kind: "news" }] });
  expect(gdelt.requests[0].params.startdatetime).toMatch(/^2024(1031|1101)/);
  expect(brief.receipts[0].query.split("\n")[0]).toBe(gdelt.requests[0].params.query);
  expect(renderBrief(brief)).toContain("## 參考文獻");
});

test("a project's papers can be asked, and a citation leads to the search that retrieved them", async () => {
  const lumen = await libraryProject(PAPERS, { strategy: "concentrate" });
  await expect(lumen.ask({ question: QUESTION, project: "p" })).rejects.toMatchObject({ code: "no-papers" });
  await lumen.call("approve", { project: "p", reason: "Small on purpose." });
  const { receipts } = await lumen.call("run", { project: "p", skipTest: true });
  const brief = await lumen.ask({ question: QUESTION, project: "p" });
  expect((await lumen.call("status", { project: "p" })).stage).toBe("synthesis");
  expect(brief.evidence).toEqual(["null"]);
  expect(brief.references[0].receipts).toContain(receipts[0].id);

  await lumen.ask({ question: QUESTION, project: "p", sources: ["library:mine"] });
  expect((await lumen.call("listProjects", {})).items).toMatchObject([{ id: "p", papers: 1 }]);
  expect((await lumen.call("listBriefs", { project: "p" })).total).toBe(2);
  expect(await lumen.call("getBrief", { id: brief.id })).toEqual(brief);
});

test("briefs outside a project are kept, out of a limited caller's reach, and can be deleted", async () => {
  const { ask, lumen } = await asking();
  const [first, second] = await Promise.all([ask(), ask()]);
  const { items } = await lumen.call("listBriefs", {});
  expect(items.map(({ id }) => id).sort()).toEqual([first.id, second.id].sort());
  expect((await lumen.call("listProjects", {})).items).toEqual([]);
  await expect(lumen.call("getBrief", { id: first.id }, { projects: ["p"] })).rejects.toMatchObject({
    code: "out-of-reach",
  });
  await lumen.call("deleteProject", { project: items[0].project });
  await expect(lumen.call("getBrief", { id: first.id })).rejects.toMatchObject({ code: "unknown-brief" });
});

test.each([
  ["a question with no subject", { question: "What is it?" }, "no-subject"],
  ["an overlong question", { question: "gout ".repeat(500) }, "bad-input"],
  ["a range that runs backwards", { timeRange: { from: "2022", to: "2020" } }, "bad-input"],
  ["a day that never was", { timeRange: { from: "2023-02-30" } }, "bad-input"],
  ["two sites as one", { policy: { blockSites: ["a.example, b.example"] } }, "bad-site"],
  ["an option that was not offered", { answer: "2" }, "no-such-option"],
])("%s is refused", async (_, request, code) => {
  await expect((await asking()).ask(request)).rejects.toMatchObject({ code });
});

test("text from records and the question stays text in every format", async () => {
  const markup = "<img src=x onerror=alert(1)> [a](javascript:alert(1))";
  const records = [
    {
      id: "x",
      title: "Cherry juice",
      abstract: `Cherry juice reduced gout attacks ${markup}`,
      url: "javascript:alert(1)",
    },
  ];
  const brief = await (await asking({ records })).ask({ question: `${QUESTION}\n# <img>` });
  expect(brief.status).toBe("answered");
  expect(renderBrief(brief, "html")).not.toMatch(/<img|href="javascript/);
  expect(renderBrief(brief, "markdown")).not.toMatch(/(?<!\\)<img|(?<!\\)\]\(|\n# /);
  const html = renderBrief(brief, "html");
  for (const [, anchor] of html.matchAll(/href="#(.+?)"/g)) expect(html).toContain(`id="${anchor}"`);
});

test("a brief is in the script of its question", async () => {
  const records = [{ id: "a", title: "樱桃汁与痛风", abstract: "樱桃汁使痛风发作减少三成。未见不良反应。" }];
  const markdown = renderBrief(await (await asking({ records })).ask({ question: "樱桃汁能减少痛风发作吗？" }));
  expect(markdown).toMatch(/本简报依据未经筛选的摘要[\s\S]*樱桃汁使痛风发作减少三成。[\s\S]*## 参考文献/);
});

test("the terminal names its sources first, writes the file asked for, and exits 1 when a search failed", async () => {
  const { lumen, folder } = terminal();
  await lumen("library", "add", "mine", writeJsonLines(PAPERS));
  const asked = await lumen("ask", QUESTION, "-s", "library:mine", "--out", "brief.html", "--json");
  expect([asked.code, asked.json.status]).toEqual([0, "answered"]);
  expect(asked.stderr).toMatch(/Searching Library "mine", with no model. Budget: 5 searches/);
  expect(readFileSync(join(folder, "brief.html"), "utf8")).toMatch(/^<!doctype html>/);
  expect((await lumen("briefs", asked.json.id)).stdout).toBe(renderBrief(asked.json));
  expect((await lumen("ask", QUESTION, "-s", "openalex")).code).toBe(1);
});

test("over HTTP the stages are streamed, and the brief can be downloaded", async () => {
  const shell = terminal();
  await shell.lumen("library", "add", "mine", writeJsonLines(PAPERS));
  const { stream, post } = await startServer(shell);
  const request = {
    question: "Does cherry juice reduce gout attacks in Dalmatians or melatonin?",
    sources: ["library:mine"],
  };
  const events = await allEventsOf(await stream("/api/ask", request));
  expect(events.map(({ stage }) => stage)).toEqual(expect.arrayContaining(["started", "gap_search_started"]));
  const { result } = events.at(-1);
  expect(await (await post("/api/export-brief", { id: result.id, format: "html" })).text()).toBe(
    renderBrief(result, "html"),
  );
});
