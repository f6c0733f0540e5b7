// The web app in Chromium. A step is timed from its last click or key to the frame that shows the right result.
import { join } from "node:path";
import { launchChromium } from "../../test/support/chromium.mjs";
import { startServer } from "../processes.mjs";
import { QUESTION, REASON } from "./features.mjs";

const count = (number) => number.toLocaleString("en");

function stepsOf(page, folder, { size, duplicates, papers, records, library, exported, strategy, known }) {
  const main = page.getByRole("main");
  const button = (name, within = page) => within.getByRole("button", { name, exact: true }).first();
  const link = (name) => page.getByRole("link", { name }).first().click();
  const tab = (name) => page.locator(".tabs").getByRole("link", { name }).click();
  const drop = (path) => main.locator("input[type=file]").setInputFiles(path);
  // Checked in the page at every frame, since Playwright's own waiting backs off to half a second.
  const shows = (selector, text = "") =>
    page.waitForFunction(
      ([where, what]) => [...document.querySelectorAll(where)].some((each) => each.textContent.includes(what)),
      [selector, text],
    );
  async function save(name, out, within = main) {
    const [download] = await Promise.all([page.waitForEvent("download"), button(name, within).click()]);
    await download.saveAs(out);
  }
  async function chooseLibrary() {
    await main.getByRole("checkbox", { name: /^big/ }).check();
    for (const name of [/^PubMed/, /^Europe PMC/, /^OpenAlex/, /^arXiv/])
      await main.getByRole("checkbox", { name }).uncheck();
  }
  return {
    async "Add a library"() {
      await link("Settings");
      await drop(library);
      await shows("main", "“big” now has");
    },
    async "New project"() {
      await page.goto("/");
      await page.getByLabel("Research question").fill(QUESTION);
      await page.getByLabel("Strategy (optional)").fill("smartphone");
      await page.getByLabel("Project name").fill("p");
      await chooseLibrary();
      await button("Create the project").click();
      await shows(".cm-line", "smartphone");
    },
    async "Line counts"() {
      await page.getByRole("textbox", { name: "Strategy", exact: true }).fill(strategy);
      await shows(".hits-gutter", count(size));
    },
    async "Set the strategy"() {
      await button("Save").click();
      await shows("main", "Plan version 2");
    },
    async "Add known papers"() {
      await page.getByLabel("Add known papers").fill(known.join("\n"));
      await button("Add").click();
      await shows("main table", known.at(-1));
    },
    async "Test, with advice"() {
      await button("Test").click();
      await shows("main", `${known.length} of ${known.length} found`);
    },
    async "Papers to judge"() {
      await button("Start judging").click();
      await shows("fieldset[aria-busy=false] h3");
    },
    async Judge() {
      await page.keyboard.press("y");
      await shows("main", "1 judged, 1 relevant");
    },
    async Approve() {
      await button("Approve and continue").click();
      const dialog = page.getByRole("dialog");
      await dialog
        .getByText(`${count(size)} hits`)
        .first()
        .waitFor();
      for (const why of await dialog.getByLabel("Why run it as it is?").all()) await why.fill(REASON);
      await button("Approve and continue", dialog).click();
      await page.waitForFunction(() => !document.querySelector("[role=dialog], dialog[open]"));
    },
    // The click that approves also starts the search.
    Run: () => shows("main", `${count(size)} papers from`),
    async "Import a tenth more"() {
      await tab("Search further");
      await page.getByLabel("Database or other source").fill("embase");
      await drop(exported);
      await shows("main", `${count(papers)} papers from ${count(records)} records`);
    },
    async Status() {
      await page.reload({ waitUntil: "commit" });
      await shows("[data-field=papersFound]", count(papers));
    },
    async "Overlap of sources"() {
      await tab("Overlap");
      await shows(".in-common", count(duplicates));
    },
    async "Merged works"() {
      await tab("Duplicates");
      await button("Merged").click();
      await shows("main button", "Split off");
    },
    async "Split a work"() {
      await button("Split off").click();
      await shows("main", `${count(papers + 1)} papers from`);
    },
    async "Undo that"() {
      await button("Undo").click();
      await shows("main", `${count(papers)} papers from`);
    },
    async "Papers, first page"() {
      await tab("List");
      await shows(`[aria-posinset="1"][aria-setsize="${papers}"]`, "Journal of");
    },
    async "Papers, last page"() {
      await page.getByRole("listbox").press("End");
      await shows(`[aria-posinset="${papers}"]`, "Journal of");
    },
    async "A known paper, whole"() {
      await page.getByRole("listbox").press("Home");
      await shows('[aria-posinset="1"]', "Known paper");
      await page.getByRole("listbox").press("Enter");
      await shows("main", "From question to source");
    },
    async Themes() {
      await tab("Themes");
      await shows(".themes a");
    },
    async "Export as RIS"({ out }) {
      await button("Export").click();
      await save("Download", out, page);
    },
    async Ask() {
      await page.goto("/ask");
      await main.getByText("Searches PubMed").click();
      await chooseLibrary();
      await main.getByLabel("Question").fill(QUESTION);
      await main.getByLabel("Ask me if it is ambiguous").uncheck();
      await button("Ask", main).click();
      await shows('main [aria-label="Open citation 1"]');
    },
    async Timeline() {
      await page.goto("/projects/p/audit", { waitUntil: "commit" });
      await shows(".timeline", "Import");
    },
    async Report({ out }) {
      await tab("Downloads");
      await save("Markdown", out);
    },
    Bundle: ({ out }) => save("Bundle", out),
    async "Verify it"() {
      await drop(join(folder, "published.gz"));
      await shows("main", "The bundle is intact.");
    },
    "Full bundle": ({ out }) => save("Full bundle", out),
    async "Open it"() {
      await drop(join(folder, "full.gz"));
      await main.getByLabel("Id of the new project").fill("copy");
      await button("Open as a project").click();
      await shows(".project-name", "copy");
    },
  };
}

function noteActions() {
  window.actedAt = performance.timeOrigin;
  for (const type of ["click", "keydown", "input", "change"])
    addEventListener(type, () => Object.assign(window, { actedAt: Date.now() }), true);
}

export async function browser(folder, inputs) {
  const { url, token, stop } = await startServer(folder);
  const chromium = await launchChromium();
  const page = await chromium.newPage({ baseURL: url, locale: "en-GB", viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(30_000 + 2 * inputs.size);
  await page.addInitScript(noteActions);
  await page.goto(`/#token=${token}`);
  const steps = stepsOf(page, folder, inputs);
  return {
    offers: ({ name }) => name in steps,
    async take(feature) {
      await steps[feature.name](feature);
      return { milliseconds: Date.now() - (await page.evaluate(() => window.actedAt)) };
    },
    close: () => chromium.close().then(stop),
  };
}
