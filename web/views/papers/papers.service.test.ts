import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { button, expectAccessible, openApp, panel, shows } from "../../../test/support/browser.ts";
import { madeUpRecords } from "../../../test/support/lumen.ts";
import { goutRecords, startStandIn } from "../../../test/support/stand-ins/start.ts";
import { asUpload, downloadedBy, openTab, serveProject } from "../../../test/support/web-project.ts";

const PAPERS = "/projects/p/papers";
const MARKUP = 'Gout <img src=x onerror="throw 1"> & <script>throw 2</script>';

test("the list is read by keyboard, shows markup as text, and leads from a paper back to its search", async () => {
  const odd = { id: "odd", title: MARKUP, year: 2026, url: "javascript:alert(1)", retracted: true };
  const server = await serveProject({ library: [...madeUpRecords(1500), odd] });
  const page = await openApp(server, PAPERS);
  await shows(page, "No papers yet");
  await expectAccessible(page);
  await server.retrieve();

  await page.getByLabel("Order").selectOption("Newest first");
  const rows = page.getByRole("listbox").getByRole("option");
  await shows(rows.first(), MARKUP);
  await shows(rows.first(), "Retracted");
  expect(await rows.first().locator("mark").allTextContents()).toEqual(["Gout"]);
  expect(await rows.count()).toBeLessThan(30);

  await page.getByRole("listbox").press("Enter");
  const details = page.getByRole("region", { name: "Paper", exact: true });
  await shows(details, "From question to source");
  expect(await details.locator(".trail > li").allInnerTexts()).toEqual([
    expect.stringContaining("Does diet prevent gout?"),
    expect.stringContaining("gout"),
    expect.stringContaining("mine"),
  ]);
  await details.getByText("Receipt").click();
  await shows(details, "1,501 hits");
  expect(await page.locator('main img, main script, a[href^="javascript"]').count()).toBe(0);
  await expectAccessible(page);

  await page.getByRole("listbox").press("End");
  await shows(page.locator('[aria-posinset="1501"]'), "Cohort");
  await page.getByRole("listbox").press("Enter");
  await shows(details, "2000 · Journal");
  await button(details, "Relevant").click();
  await shows(page.locator('[aria-posinset="1501"]'), "Judged relevant");
  await page.reload();
  await shows(details, "Judged relevant");

  await page.getByLabel("Find in titles").fill("DIET 1499");
  await shows(page, "1 title with these words");
  await shows(rows.first(), "Cohort 1499 on gout and diet");

  await openTab(page, "Themes");
  await shows(page, "Sizes count all 1,501 papers");
  await expectAccessible(page);

  await button(page, "Export").click();
  await expectAccessible(page);
  const { name, buffer } = await downloadedBy(button(page, "Download"));
  expect([name, buffer.toString().match(/^TY {2}- /gm).length]).toEqual(["p.ris", 1501]);
});

test("a search started elsewhere is cancelled, and resumed after a reload", async () => {
  const openalex = await startStandIn("openalex", { records: goutRecords(450) });
  const server = await serveProject({ env: openalex.env, sources: ["openalex"] });
  await server.must("approve");
  openalex.fail("hang", { after: 1 });
  const run = server.must("run", { skipTest: true });
  const page = await openApp(server, PAPERS);
  const main = page.getByRole("main");
  await shows(main, /^\d00 \/ 450$/);
  await button(main, "Cancel").click();
  expect(await run).toMatchObject({ complete: false });

  await page.reload();
  await shows(main, "The search stopped before its end");
  await shows(main.locator(".note"), /OpenAlex Partial .*Cancelled/);
  await expectAccessible(page);
  await button(main, "Resume").click();
  await button(main, "Cancel").waitFor();
  await page.reload();
  await button(main, "Cancel").click();

  await button(main, "Resume").waitFor();
  openalex.recover();
  await button(main, "Resume").click();
  await shows(main, "450 papers from 450 records");
  await button(main, /Resume|Cancel/).waitFor({ state: "detached" });
});

test("an uncertain pair is merged, and a merge is split", async () => {
  const trial = {
    title: "Cherry juice and gout attacks in older adults: a randomised trial",
    authors: ["Lee, A"],
    year: 2019,
  };
  const same = { title: "Diet and gout in a national cohort of nurses", year: 2015, doi: "10.5555/nurses" };
  const server = await serveProject({
    library: [
      { ...trial, id: "a", venue: "Gout", volume: "3", pages: "1-9" },
      { ...same, id: "b" },
    ],
  });
  await server.retrieve();
  const page = await openApp(server, `${PAPERS}?tab=further`);
  await page.getByLabel("Database or other source").fill("Ask Dr Lee");
  await page.getByLabel("Counted in the flow diagram under").selectOption("Other sources");
  await page.getByLabel("Hits shown there").fill("2");
  const { name, base64 } = asUpload([
    { ...trial, id: "c", title: `${trial.title}: study protocol` },
    { ...same, id: "d" },
  ]);
  await page
    .locator("main input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(base64, "base64") });
  await shows(page, "3 papers from 4 records");
  await shows(page.getByRole("region", { name: "Import a search" }), "2 hits");
  await expectAccessible(page);
  expect((await server.must("get-report")).flow.other.identified).toBe(2);
  await page.getByLabel("Database or other source").fill("Another");
  expect(await page.getByLabel("Hits shown there").inputValue()).toBe("");

  await openTab(page, "Overlap");
  await page.getByTitle("Found only by mine").click();
  await shows(page, trial.title);
  await expectAccessible(page);

  await openTab(page, "Duplicates");
  await shows(page.locator("tr.differs"), "study protocol");
  await expectAccessible(page);
  await page.keyboard.press("s");
  await shows(page, "No pair waits for a decision");
  await shows(page, "2 papers from 4 records");

  await button(page, "Merged").click();
  await button(page.getByRole("region").filter({ hasText: same.title }), "Split off")
    .first()
    .click();
  await shows(page, "3 papers from 4 records");
});

test("an update and a citation search each wait for approval, and a failed check is not a clean one", async () => {
  const library = [...madeUpRecords(3), { id: "cited", title: "Urate stones in Dalmatians", year: 1990 }];
  library[0].references = ["cited"];
  const server = await serveProject({ library });
  await server.retrieve();
  const added = { id: "new", title: "Gout after bariatric surgery", year: 2026 };
  await server.must("add-library", { project: undefined, name: "mine", files: [asUpload([added])] });
  const page = await openApp(server, `${PAPERS}?tab=further`);
  const dialog = page.getByRole("dialog");

  await button(page, "Update the search").click();
  await dialog.waitFor();
  await expectAccessible(page);
  await button(dialog, "Approve and run").click();
  await shows(page, "New 1 · No longer returned 0");
  expect((await downloadedBy(button(page, "The new papers as RIS"))).buffer.toString().match(/^TI.*/gm)).toEqual([
    `TI  - ${added.title}`,
  ]);

  await page.getByLabel("Start from").fill("gout-0");
  await button(page, "Plan the citation search").click();
  await button(dialog, "Approve and continue").click();
  await shows(page, /^5 papers from/);

  await openTab(page, "Checks");
  await button(page, "Check for retractions").click();
  await shows(page, "The check did not finish.");
  await expectAccessible(page);
});

test("papers that only a widened clause found are set aside, and brought back", async () => {
  const records = ["Gout diet trial", "Gout was studied in many ways before diet"].map((title, n) => ({
    title,
    abstract: `${title}.`,
    doi: `10.1000/${n}`,
    date: "2020-01-01",
  }));
  const arxiv = await startStandIn("arxiv", { records });
  const server = await serveProject({ env: arxiv.env, sources: ["arxiv"], strategy: "title:(gout NEAR/1 diet)" });
  await server.retrieve();
  const page = await openApp(server, `${PAPERS}?tab=checks`);
  await shows(page, "1 of 2 records fail the clause as written");
  await button(page, "Set them aside").click();
  await shows(page, "and 1 set aside");
  await button(page, "Bring them back").click();
  await shows(page, "2 papers from 2 records");
});

test("an update that a source broke off is resumed from the next action, and says what it found", async () => {
  const openalex = await startStandIn("openalex", { records: goutRecords(450) });
  const server = await serveProject({ env: openalex.env, sources: ["openalex"] });
  await server.retrieve();
  await server.must("approve");
  openalex.fail("html", { after: 1 });
  expect(await server.must("update", { skipTest: true })).toMatchObject({ complete: false });
  const page = await openApp(server, "/projects/p/papers?dialog=export");
  await shows(page.getByRole("dialog"), "not been fully searched in OpenAlex");
  await page.keyboard.press("Escape");

  openalex.recover();
  await button(panel(page), "Resume the search").click();
  await page.getByRole("link", { name: "See what the update found" }).click();
  await shows(page.locator(".note.good"), "New 0 · No longer returned 0");
  await shows(page.getByRole("row", { name: /^OpenAlex/ }), "450");
});

test("every format of export holds the papers, and several files come as a ZIP", async () => {
  const server = await serveProject({ library: madeUpRecords(5) });
  await server.retrieve();
  const page = await openApp(server, PAPERS);
  async function exported(format, split = "") {
    await button(page, "Export").click();
    await page.getByLabel("Format").selectOption(format);
    await page.getByLabel("Most records in a file").fill(split);
    return downloadedBy(button(page, "Download"));
  }
  const files = { csv: "p.csv", bibtex: "p.bib", "endnote-xml": "p.xml", "csl-json": "p.json", jsonl: "p.jsonl" };
  for (const [format, file] of Object.entries(files)) {
    const { name, buffer } = await exported(format);
    expect([name, new Set(buffer.toString().match(/Cohort\W+\d/g)).size]).toEqual([file, 5]);
  }
  expect(Object.keys(unzipSync((await exported("csv", "2")).buffer))).toHaveLength(3);
});
