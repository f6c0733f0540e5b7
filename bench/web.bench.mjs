// The script loaded before first paint, and the time from a pause in typing to new line counts on screen.
// Usage: node bench/web.bench.mjs [RECORDS]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { openLumen } from "../dist/index.js";
import { launchChromium } from "../test/support/chromium.mjs";
import { percentile, report, scratchFolder } from "./measure.mjs";
import { startServer } from "./processes.mjs";
import { syntheticRecords, TOPICS } from "./synthetic.mjs";

const size = Number(process.argv[2] ?? 100_000);
const folder = scratchFolder();
const file = join(folder, "records.jsonl");
writeFileSync(file, Array.from(syntheticRecords(size), (record) => JSON.stringify(record)).join("\n"));
const words = TOPICS.flatMap((topic) => String(topic).match(/[a-z]{5,}/g));
const block = (from) =>
  words
    .slice(from, from + 5)
    .map((word) => `${word}*`)
    .join(" OR ");
const lumen = openLumen({ home: join(folder, "home") });
await lumen.libraries.add("bench", [file]);
const strategy = `1. ${block(0)}\n2. ${block(5)}\n3. #1 AND #2`;
await lumen.call("newProject", { project: "bench", question: "A benchmark", sources: ["library:bench"], strategy });
await lumen.close();

const { url, token, stop } = await startServer(folder);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(`${url}/projects/bench#token=${token}`);
  await page.locator(".hits-gutter .hit-cells").first().waitFor();
  const kilobytes = (paths) =>
    paths.reduce((sum, path) => sum + gzipSync(readFileSync(join("dist/web", path))).length, 0) / 1000;
  const blocking = readFileSync("dist/web/index.html", "utf8").match(/\/assets\/[^"]+\.js/g);
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname),
  );
  report("Gzipped script before first paint", kilobytes(blocking), "kB", { most: 200 });
  report(
    "Gzipped script of the whole main screen, with its editor",
    kilobytes(loaded.filter((path) => path.endsWith(".js"))),
    "kB",
  );

  // From the last key to the frame after the editor has the counts of what was typed.
  await page.evaluate(() => {
    const editor = document.querySelector(".editor");
    let lastKey = 0;
    window.delays = [];
    addEventListener(
      "keydown",
      ({ timeStamp }) => {
        lastKey = timeStamp;
      },
      true,
    );
    new MutationObserver(() => {
      if (!editor.classList.contains("counting"))
        requestAnimationFrame(() => window.delays.push(performance.now() - lastKey));
    }).observe(editor, { attributeFilter: ["class"] });
  });
  const delays = [];
  for (const word of words.slice(10, 30)) {
    await page
      .locator(".cm-line")
      .nth(delays.length % 2)
      .click();
    await page.keyboard.press("End");
    await page.keyboard.type(` OR ${word}`, { delay: 120 });
    await page.locator(".editor:not(.counting)").waitFor();
    await page.waitForTimeout(500);
    delays.push(await page.evaluate(() => window.delays.at(-1)));
  }
  const label = `Last key to line counts on screen, ${size.toLocaleString("en")} records`;
  report(`${label}, median`, percentile(delays, 0.5), "ms", { most: 200 });
  report(`${label}, slowest of ${delays.length}`, Math.max(...delays), "ms");
} finally {
  await browser.close();
  await stop();
}
