import { expect, test } from "vitest";
import { eventually, openApp } from "../test/support/browser.ts";
import { madeUpRecords } from "../test/support/lumen.ts";
import { serveProject } from "../test/support/web-project.ts";

/** Each view, with something that it shows once it has loaded. */
const VIEWS = {
  "/": ".choices",
  "/settings": ".tabs",
  "/projects/p": "text=不符合第",
  "/projects/p/papers": ".tabs",
  "/projects/p/ask": "main form",
  "/projects/p/audit": ".tabs",
};
const FOUR_WORDS = /\b[A-Za-z]+(?: [a-z]+){3,}/g;

/** Closed disclosures count too. Queries do not, nor what is marked as English. */
const textsIn = (page) =>
  page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) {
      if (!walker.currentNode.parentElement.closest('code, pre, .cm-content, [lang="en"]'))
        texts.push(walker.currentNode.textContent);
    }
    return texts;
  });

test("what an English caller did reads in Chinese on every screen", async () => {
  const library = [...madeUpRecords(40), ...madeUpRecords(5, "podagra")];
  const server = await serveProject({ library, sources: ["library:mine", "pubmed", "scopus"] });
  await server.must("set-strategy", { text: "1. gout OR qqq*\n2. diet NEAR/2 gout\n3. #1 AND #2" });
  await server.must("add-known", { ids: ["gout-1", "podagra-1"] });
  await server.must("test");
  await server.must("approve", { reason: "試驗" });
  await server.must("run");
  const own = JSON.stringify([library, (await server.must("status")).researchQuestion]);

  const page = await openApp(server, "/", { locale: "zh-TW" });
  // The token is taken from the address once the catalogue has loaded.
  await page.locator(VIEWS["/"]).first().waitFor();
  const english = new Set();
  let chinese = 0;
  async function read() {
    await eventually(() => page.getByText("載入中").count()).toBe(0);
    const texts = await textsIn(page);
    chinese += texts.filter((text) => text.endsWith("。")).length;
    for (const words of texts.flatMap((text) => text.match(FOUR_WORDS) ?? []))
      if (!own.includes(words)) english.add(words);
  }
  for (const [view, sign] of Object.entries(VIEWS)) {
    await page.goto(view);
    await page.locator(sign).first().waitFor();
    await read();
    for (const tab of await page.locator(".tabs").getByRole("link").all()) {
      await tab.click();
      await eventually(() => tab.getAttribute("aria-current")).toBeTruthy();
      await read();
    }
  }
  expect([...english]).toEqual([]);
  expect(chinese).toBeGreaterThan(100);
});
