import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  button,
  byKeyboard,
  card,
  editor,
  eventually,
  expectAccessible,
  lineHits,
  openApp,
  panel,
  shows,
} from "../test/support/browser.ts";
import { terminal } from "../test/support/cli.ts";
import { startServer } from "../test/support/server.ts";
import { startStandIn } from "../test/support/stand-ins/start.ts";
import { DIET, goutRecords, IMAGING, topical } from "../test/support/topical-records.ts";

async function serverWith(records = goutRecords(), env = {}) {
  const server = await startServer(terminal(env));
  const base64 = Buffer.from(records.map((record) => JSON.stringify(record)).join("\n")).toString("base64");
  await server.call("/api/add-library", { name: "mine", files: [{ name: "mine.jsonl", base64 }] });
  return server;
}

async function openProject(server, start = {}, options = {}) {
  const input = { project: "p", question: "Does diet affect gout?", sources: ["library:mine"], strategy: "gout" };
  expect((await server.call("/api/new-project", { ...input, ...start })).status).toBe(200);
  return openApp(server, "/projects/p", options);
}

async function chooseOnlyLibrary(page) {
  await page.getByRole("checkbox", { name: /^mine/ }).check();
  for (const name of [/^PubMed/, /^Europe PMC/, /^OpenAlex/, /^arXiv/])
    await page.getByRole("checkbox", { name }).uncheck();
}

test("the whole journey by keyboard alone: start, test, judge, apply, approve, search, export, ask, report", async () => {
  const page = await openApp(await serverWith());
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
  const link = (name) => page.getByRole("link", { name }).first();
  async function saved(control) {
    const [download] = await Promise.all([page.waitForEvent("download"), byKeyboard(control)]);
    return download.suggestedFilename();
  }
  await byKeyboard(page.getByLabel("Research question"), { text: "Does diet affect gout?" });
  expect(page.url()).not.toContain("token");
  await byKeyboard(page.getByLabel("Strategy (optional)"), { text: "gout[tiab]" });
  await byKeyboard(page.getByLabel("Known papers (optional)"), { text: "d1, d2\nd3\nd4\nd5" });
  for (const name of [/^mine/, /^PubMed/, /^Europe PMC/, /^OpenAlex/, /^arXiv/])
    await byKeyboard(page.getByRole("checkbox", { name }), { key: "Space" });
  await expectAccessible(page);
  await byKeyboard(button(page, "Create the project"));
  await eventually(() => lineHits(page)).toEqual(["460"]);

  await byKeyboard(button(panel(page), "Test the plan"));
  await shows(card(page, "Breadth"), "Within the advised range");
  await shows(card(page, "Known papers"), "5 of 5 found");
  await byKeyboard(button(page, "Advised: 100–5,000"));
  await byKeyboard(page.getByLabel("Fewest hits"), { key: "Control+a" });
  await page.keyboard.type("10");
  await byKeyboard(page.getByLabel("Most hits"), { text: "200\n" });
  await shows(card(page, "Breadth"), "Too broad");

  await byKeyboard(button(page, "Start judging"));
  for (const [index, key] of ["y", "n", "ArrowLeft", "y"].entries()) {
    await page.locator("fieldset[aria-busy=false] h3").waitFor();
    const title = await page.locator(".to-judge h3").textContent();
    await page.keyboard.press(key);
    await eventually(() => page.locator(".to-judge h3").textContent()).not.toBe(title);
    if (index === 1) await shows(page, "2 judged, 1 relevant");
  }
  await shows(page, "2 judged, 2 relevant");
  const keys = await button(page, /Cannot tell/).boundingBox();
  expect(keys.y + keys.height).toBeLessThan(page.viewportSize().height);
  await expectAccessible(page);

  await byKeyboard(button(card(page, "Suggestions"), "Apply").first(), { back: true });
  await shows(card(page, "Iterations"), "Test 3");
  await shows(card(page, "Strategy"), "Plan version 2");
  // Applying leaves the focus in the editor.
  await page.keyboard.press("Control+a");
  await page.keyboard.type("1. gout\n2. purine OR seafood OR diet\n3. #1 AND #2");
  await page.keyboard.press("Control+Enter");
  await shows(card(page, "Breadth"), "60 hits");

  await byKeyboard(button(page, "Approve and continue"), { back: true });
  await shows(dialog, "60 hits");
  await expectAccessible(page);
  await byKeyboard(button(dialog, "Approve and continue"));
  await eventually(() => page.locator("[data-field=papersFound]").textContent()).toMatch(/Δ60/);
  await shows(panel(page), "Retrieval 2/4");
  await byKeyboard(button(main, "Export"));
  expect(await saved(button(dialog, "Download"))).toBe("does-diet-affect.ris");
  await dialog.waitFor({ state: "detached" });

  await byKeyboard(link("Ask"), { back: true });
  await byKeyboard(main.getByLabel("Question"));
  await byKeyboard(button(main, "Open citation 1").first());
  await dialog.locator("mark").first().waitFor();
  await page.keyboard.press("Escape");

  await byKeyboard(link("Audit"), { back: true });
  await byKeyboard(link("Checklist"));
  await byKeyboard(button(main, /No study registries were searched/));
  await shows(main.getByRole("listitem").filter({ hasText: "Study registries" }), "Answered");
  await byKeyboard(link("Downloads"), { back: true });
  expect(await saved(button(main, "Word"))).toBe("does-diet-affect-search-report.docx");
});

test("a failing source is never shown as zero, and each state looks different", async () => {
  const pubmed = await startStandIn("pubmed", {
    records: topical("p", 5, IMAGING, (n) => ({ id: `${n + 1}`, pmid: `${n + 1}` })),
  });
  const server = await serverWith(goutRecords(), pubmed.env);
  const page = await openProject(
    server,
    { sources: ["library:mine", "pubmed"], strategy: "purine" },
    { colorScheme: "dark" },
  );
  const source = card(page, "PubMed");
  await shows(source, "Not yet run");
  pubmed.fail("html");
  await button(page, "Test").click();
  await source.getByText("Failed", { exact: true }).waitFor({ timeout: 120_000 });
  await shows(source, "Count unknown");
  await shows(card(page, "Breadth"), "Incomplete");
  await expectAccessible(page);

  pubmed.recover();
  await button(card(page, "Source unavailable"), "Test again").first().click();
  await shows(source, "0 hits");
  await editor(page).fill("ultrasound");
  await button(page, "Save").click();
  await shows(source, "Out of date");
});

test("a running test is picked up after a reload, and can be cancelled", async () => {
  const pubmed = await startStandIn("pubmed", { records: [] });
  pubmed.fail("hang");
  const page = await openProject(await serverWith(goutRecords(), pubmed.env), { sources: ["pubmed"] });
  await button(page, "Test").click();
  await eventually(() => page.evaluate("sessionStorage.length")).toBe(1);
  await page.reload();
  await button(page, "Cancel").click();
  await shows(page, "Cancelled");
  await button(page, "Cancel").waitFor({ state: "detached" });
});

test("an ambiguous question is asked about, with example papers", async () => {
  const planet = topical("a", 30, ["mercury", "planet", "orbit", "crater", "spacecraft", "magnetosphere"]);
  const metal = topical("b", 30, ["mercury", "fish", "toxicity", "methylmercury", "exposure", "sediment"]);
  const server = await serverWith([...planet, ...metal]);
  const page = await openApp(server);
  await page.getByLabel("Research question").fill("Tell me about Mercury");
  await page.getByLabel("Project name").fill("p");
  await chooseOnlyLibrary(page);
  await button(page, "Create the project").click();
  const option = page.getByRole("dialog").getByRole("button", { name: /planet|orbit|crater/ });
  await option.locator("cite").first().waitFor();
  await expectAccessible(page);
  await option.press("Enter");
  await eventually(async () => (await lineHits(page)).at(-1)).toBe("30");
});

test("an agent's plan appears at once, needs a reason outside the range, and runs only when approved", async () => {
  const server = await serverWith();
  const page = await openProject(server, { strategy: "purine" });
  await editor(page).waitFor();
  const agent = await server.clientWith({ name: "scout", role: "agent" });
  await agent.call("/api/test", {});
  expect((await agent.call("/api/run", {})).status).toBe(428);
  await shows(panel(page), "scout is waiting for your approval");
  await shows(panel(page), /\d+ hits · no requests/);
  await expectAccessible(page);

  await button(panel(page), "Review and approve").press("Enter");
  await page.getByLabel("Why run it as it is?").waitFor();
  await button(page, "Approve").click();
  expect((await agent.call("/api/run", {})).status).toBe(428);
  await page.getByLabel("Why run it as it is?").fill("A small field.");
  await button(page, "Approve").click();
  await shows(panel(page), "Approved by");
  expect((await agent.call("/api/status", {})).body.approval.reason).toBe("A small field.");
  expect((await agent.call("/api/run", {})).body.complete).toBe(true);
  await shows(panel(page), "1/1");
});

test("markup in a title stays text, and a miss has its reason", async () => {
  const title = `Gout <img src=x onerror="document.title='run'"> <b>bold</b>`;
  const server = await serverWith([{ id: "m", title, abstract: title }, ...topical("d", 5, DIET)]);
  const page = await openProject(server, { question: title, strategy: "1. gout\n2. onerror\n3. #1 AND #2" });
  await page.getByLabel("Add known papers").fill("m\nd1");
  await button(page, "Add").click();
  await shows(card(page, "Known papers"), "d1");
  await button(page, "Test").click();
  await shows(card(page, "Known papers"), title);
  await shows(card(page, "Known papers"), /line 2/i);
  await shows(card(page, "Breadth"), "misses 1 known paper");
  await button(panel(page), "Refine the search").waitFor();
  await button(page, "Start judging").click();
  await page.locator("fieldset[aria-busy=false]").waitFor();
  await shows(panel(page), title);
  expect(await page.locator("main img, main b, aside img, aside b").count()).toBe(0);
});

test("no edit is lost to a reload, a dropped connection or someone else's change", async () => {
  const server = await serverWith();
  const page = await openProject(server);
  await editor(page).fill("gout AND surgery");
  await eventually(() => lineHits(page)).toEqual(["200"]);
  await page.reload();
  await shows(editor(page), "gout AND surgery");

  await page.route("**/api/**", (route) => route.abort());
  await button(page, "Save").click();
  await shows(page, "cannot be reached");
  await page.reload();
  await shows(page, "Reconnecting");
  await server.call("/api/set-strategy", { text: "gout AND diet" });
  await page.unroute("**/api/**");
  await shows(page, "Someone changed this");
  await button(page, "Save").click();
  await shows(card(page, "Strategy"), "Plan version 3");
  expect((await server.call("/api/get-plan")).body.plan.strategy).toContain("gout AND surgery");

  await button(page, "Undo").click();
  await shows(editor(page), "gout AND diet");
  await button(page, "Edit the box").click();
  await page.getByLabel("Open questions").fill("Children too?");
  await page.reload();
  await button(page.getByRole("dialog"), "Save").click();
  await eventually(() => page.locator("[data-field=openQuestions]").textContent()).toContain("ΔChildren too?");
});

test("a finding is fixed in one click, limits are counted, and a platform's export is dropped in", async () => {
  const server = await serverWith();
  const page = await openProject(server, { sources: ["library:mine", "scopus"] });
  await editor(page).fill("gout[tiab] AND (diet[tiab] or surgery[tiab])");
  await button(page, "Fix").first().click();
  await shows(editor(page), /diet\[tiab\] OR surgery/);
  await button(page, "Save").click();
  await button(page, "Sources and limits").click();
  await page.getByLabel("Published from").fill("2023");
  await expectAccessible(page);
  await page.getByLabel("Published from").press("Enter");
  await shows(page.locator(".hits-row").last(), /^10$/);

  const scopus = card(page, "Scopus");
  await shows(scopus, "TITLE-ABS-KEY");
  const file = join(server.folder, "scopus.ris");
  writeFileSync(file, "TY  - JOUR\nTI  - Gout and the weather\nPY  - 2024\nER  - \n");
  await scopus.getByLabel("Hits it showed").fill("2");
  await scopus.locator("input[type=file]").setInputFiles(file);
  await shows(scopus, "2 hits · 1 retrieved");
  const {
    items: [receipt],
  } = (await server.call("/api/list-receipts", { purposes: ["import"] })).body;
  expect(receipt.imported.given.query).toContain("TITLE-ABS-KEY");
  await shows(panel(page), "Partial");
});

test("without a token it asks for one; on a phone, in Chinese, nothing runs off the screen", async () => {
  const server = await startServer(terminal(), "--sample");
  const page = await openApp(server, "/projects/sample", {
    token: "wrong",
    locale: "zh-TW",
    viewport: { width: 390, height: 800 },
  });
  await page.getByLabel("權杖").fill(server.link);
  await page.keyboard.press("Enter");
  await button(page, "測試計畫").click();
  await shows(page, "過於寬泛");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
  await expectAccessible(page);
});

test("declining an agent, a strategy for one source, a short run, and deleting the project", async () => {
  const server = await serverWith();
  const page = await openProject(server, { sources: ["library:mine", "scopus"] });
  const agent = await server.clientWith({ name: "scout", role: "agent" });
  await agent.call("/plan-search", { database: "web", query: "everything" });
  await button(panel(page), "Decline").click();
  await eventually(async () => (await server.call("/api/status")).body.waiting).toEqual([]);

  await page.getByLabel("Strategy for").selectOption("scopus");
  await editor(page).fill("podagra");
  await button(page, "Save").click();
  const plan = async () => (await server.call("/api/get-plan")).body.plan;
  await eventually(plan).toMatchObject({ strategy: "gout", overrides: { scopus: "podagra" } });

  await button(page, "Approve and continue").first().click();
  await button(page, "Short run: first 20 hits").click();
  await eventually(async () => (await server.call("/api/status")).body.papersFound.identified).toBe(20);

  await page.goto("/");
  await button(page, "Delete p").click();
  await button(page, "Delete for good").click();
  await eventually(async () => (await server.call("/api/list-projects")).body.total).toBe(0);
});
