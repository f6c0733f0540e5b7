import { expect, test } from "vitest";
import {
  button,
  card,
  editor,
  eventually,
  expectAccessible,
  lineHits,
  openApp,
  shows,
} from "../../../test/support/browser.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";
import { goutRecords, topical } from "../../../test/support/topical-records.ts";
import { serveProject } from "../../../test/support/web-project.ts";

test("remedies drop a failing source, forget a paper that no source holds and keep one meaning; an earlier test is restored", async () => {
  const planet = topical("a", 30, ["mercury", "planet", "orbit", "crater", "spacecraft", "magnetosphere"]);
  const metal = topical("b", 30, ["mercury", "fish", "toxicity", "methylmercury", "exposure", "sediment"]);
  const pubmed = await startStandIn("pubmed", { records: [] });
  pubmed.fail("html");
  const sources = ["library:mine", "pubmed"];
  const server = await serveProject({ env: pubmed.env, library: [...planet, ...metal], sources, strategy: "mercury" });
  await server.must("add-known", { ids: ["a1", "10.1000/nowhere"] });
  await server.must("test");
  const page = await openApp(server, "/projects/p");
  const dialog = page.getByRole("dialog");
  async function otherWay(remedy, name) {
    await card(page, remedy).getByText("Other ways").click();
    await button(card(page, remedy), name).first().click();
    await card(page, remedy).waitFor({ state: "detached" });
  }

  await otherWay("Source unavailable", /PubMed/);
  await card(page, "PubMed").waitFor({ state: "detached" });
  await otherWay("Gap in coverage", /off the known papers/);
  await shows(card(page, "Known papers"), "1 of 1 found");

  await button(card(page, "Ambiguous terms"), /^See what/)
    .first()
    .click();
  await shows(dialog, "60 → 30");
  await expectAccessible(page);
  await button(dialog, "Apply").click();
  await shows(card(page, "Breadth"), "30 hits");

  await button(page, "Compare the tests").click();
  await expectAccessible(page);
  await button(dialog, "Go back to this plan").last().click();
  await shows(card(page, "Iterations"), "Test 5");
  expect((await server.must("get-plan")).plan).toMatchObject({ sources, strategy: "mercury" });
});

test("an edit keeps a remote source's counts of the lines that it leaves alone, and a mended error goes", async () => {
  const records = goutRecords()
    .slice(0, 20)
    .map((record, at) => ({ ...record, pmid: `${at + 1}` }));
  const pubmed = await startStandIn("pubmed", { records });
  const server = await serveProject({
    env: pubmed.env,
    sources: ["pubmed"],
    strategy: "1. gout\n2. diet\n3. #1 OR #2",
  });
  await server.must("test");
  const page = await openApp(server, "/projects/p");
  await eventually(async () => (await lineHits(page)).length).toBe(3);

  await editor(page).press("Control+End");
  await page.keyboard.type(" OR #4");
  await shows(page, "There is no line 4");
  await page.keyboard.press("Control+Enter");
  await shows(page, "Not saved.");
  for (const _ of " OR #4") await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await page.keyboard.type("s");

  await eventually(() => lineHits(page)).toEqual(["20"]);
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("the researcher's own edit is previewed before it is saved, with the known papers that it would lose", async () => {
  const server = await serveProject({ library: goutRecords() });
  await server.must("add-known", { ids: ["d1", "d2", "d3"] });
  const page = await openApp(server, "/projects/p");
  const dialog = page.getByRole("dialog");
  await editor(page).fill("gout NOT diet");
  await button(page, "Preview").click();
  await shows(dialog, "460 → 400");
  await shows(dialog, "Known papers: 3 lost");
  await expectAccessible(page);
  expect((await server.must("get-plan")).version).toBe(1);
  await button(dialog, "Apply").click();
  await shows(card(page, "Known papers"), "0 of 3 found");
});
