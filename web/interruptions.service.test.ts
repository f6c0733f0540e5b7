import { expect, test } from "vitest";
import { behindRelay, button, eventually, openApp, panel, shows } from "../test/support/browser.ts";
import { madeUpRecords } from "../test/support/lumen.ts";
import { goutRecords, startStandIn } from "../test/support/stand-ins/start.ts";
import { serveProject } from "../test/support/web-project.ts";

/** Each place with something to type: its address, and the button that opens its dialog. */
const PLACES = [
  ["/"],
  ["/ask"],
  ["/settings"],
  ["/settings?tab=general"],
  ["/settings?tab=tokens"],
  ["/settings?tab=bundles"],
  ["/projects/p"],
  ["/projects/p", "Edit the box"],
  ["/projects/p", "Sources and limits"],
  ["/projects/p", /^Advised/],
  ["/projects/p", "Approve and continue"],
  ["/projects/p/papers"],
  ["/projects/p/papers", "Export"],
  ["/projects/p/papers?tab=further"],
  ["/projects/p/papers?tab=further", "Update the search"],
  ["/projects/p/audit?tab=checklist"],
];
const TYPED = { number: "7", date: "2024-02-03" };

test("every field of every view and dialog survives a reload", async () => {
  const server = await serveProject({ library: madeUpRecords(20), sources: ["library:mine", "scopus"] });
  await server.must("test");
  await server.must("approve", { reason: "A small field." });
  await server.must("run");
  const page = await openApp(server);
  for (const [address, opener] of PLACES) {
    await page.goto(address);
    if (opener) await button(page, opener).click();
    const fields = page
      .getByRole(opener ? "dialog" : "main")
      .locator("textarea, input:not([type=file], [type=password])")
      .filter({ visible: true });
    const values = () =>
      fields.evaluateAll((all) => all.map((each) => (each.type === "checkbox" ? each.checked : each.value)));
    await fields.first().waitFor();
    await page.locator(".spinner").first().waitFor({ state: "detached" });
    const before = await values();
    for (const field of (await fields.all()).toReversed()) {
      const type = await field.getAttribute("type");
      await (type === "checkbox" ? field.press("Space") : field.fill(TYPED[type] ?? "cohort"));
    }
    if (address.endsWith("papers") && !opener) await page.waitForURL(/find=cohort/);
    const typed = await values();
    expect(typed).not.toEqual(before);
    await page.reload();
    await expect.poll(values, { timeout: 30_000, message: `${address} ${opener}` }).toEqual(typed);
  }
}, 240_000);

test("a clarification and its half-typed answer survive a reload and a failed attempt", async () => {
  const server = await behindRelay(await serveProject({ library: madeUpRecords(20) }));
  const page = await openApp(server, "/projects/p/ask");
  await page.getByRole("main").getByLabel("Question").fill("What do recent studies say of diet and gout?");
  await button(page.getByRole("main"), "Ask").click();
  await page.getByLabel("Or say it in your own words").fill("since 2010");
  await page.reload();
  await page.getByRole("dialog").waitFor();
  server.cut();
  await button(page, "Continue").click();
  await shows(page.getByRole("dialog"), "cannot be reached");
  server.mend();
  await button(page, "Continue").click();
  await shows(page.locator(".brief"), /2010/);
  await page.reload();
  await page.locator(".brief").waitFor();
  expect(await page.getByRole("dialog").count()).toBe(0);
});

test("a search goes on while its stream is cut, and the page catches up", async () => {
  const openalex = await startStandIn("openalex", { records: goutRecords(450), latencyMs: 700 });
  const server = await behindRelay(await serveProject({ env: openalex.env, sources: ["openalex"] }));
  const page = await openApp(server, "/projects/p?approve=plan");
  const main = page.getByRole("main");
  await button(page.getByRole("dialog"), "Approve and continue").click();
  await shows(main, /^\d00 \/ 450$/);
  server.cut();
  await shows(main, "Reconnecting");
  await eventually(async () => (await server.must("status")).papersFound.unique).toBe(450);
  server.mend();
  await shows(main, "450 papers from 450 records");
  await shows(panel(page), "1/1");
  await main
    .getByText(/Reconnecting|Cancel/)
    .first()
    .waitFor({ state: "detached" });
  await page.getByRole("listbox").waitFor();
  expect((await server.must("list-receipts", { purposes: ["search"] })).total).toBe(1);
});

test("editing the box in Chinese leaves Lumen's own assumptions as they were", async () => {
  const server = await serveProject({ library: madeUpRecords(3) });
  const before = (await server.must("status")).searchAssumptions;
  const page = await openApp(server, "/projects/p?dialog=box", { locale: "zh-TW" });
  const field = page.getByRole("dialog").getByLabel("假設");
  expect(await field.inputValue()).toContain("文獻庫「mine」");
  await field.fill(`${await field.inputValue()}\n只含成人`);
  await button(page, "儲存").click();
  await shows(panel(page), "只含成人");
  await shows(panel(page), /^來源：/);
  expect((await server.must("status")).searchAssumptions).toEqual([...before, "只含成人"]);
});
