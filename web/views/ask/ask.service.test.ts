import { expect, test } from "vitest";
import { claim, FINDING, PAPERS, QUESTION, says } from "../../../test/support/asking.ts";
import { button, expectAccessible, openApp, shows } from "../../../test/support/browser.ts";
import { misbehave, startModelStandIn } from "../../../test/support/model-stand-in.ts";
import { downloadedBy, serveProject } from "../../../test/support/web-project.ts";

test("a gap search shows as it happens, and after a cancel the brief's citation opens its quotation", async () => {
  const sleep = claim("Fruit <b>lengthened</b> sleep.", "sleep", "lengthened sleep by 25 minutes");
  const model = await startModelStandIn([
    says.search("Nothing on sleep.", "melatonin sleep"),
    misbehave.hang(),
    says.draft(FINDING, sleep),
    says.accept("Small trials."),
    says.write("Effects", { text: FINDING.text, from: [1] }, { text: sleep.text, from: [2] }),
  ]);
  const page = await openApp(await serveProject({ env: model.env, library: PAPERS }), "/projects/p/ask");
  const main = page.getByRole("main");
  await main.getByLabel("Question").fill(QUESTION);
  await main.getByLabel("Ask me if it is ambiguous").uncheck();
  await button(main, "Ask").click();
  await shows(main, "Found 1 new paper");
  await page.reload();
  const gap = main.getByRole("listitem").filter({ hasText: "Searching for what is missing" });
  await shows(gap, "Nothing on sleep.");
  await shows(gap, "melatonin sleep");
  await expectAccessible(page);

  await expect.poll(() => model.requests.length).toBe(2);
  await button(main, "Cancel").click();
  await shows(main, "Cancelled");
  await button(main, "Ask").click();
  await shows(main, sleep.text);
  await shows(main, "Small trials.");
  await expectAccessible(page);

  await button(main, "Open citation 2").click();
  await page.reload();
  const dialog = page.getByRole("dialog", { name: "Citation 2" });
  await shows(dialog, "Tart fruit lengthened sleep by 25 minutes.");
  expect(await dialog.locator("mark").allTextContents()).toEqual(["lengthened sleep by 25 minutes"]);
  await shows(dialog, "Gap search");
  await shows(dialog, "melatonin sleep");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const { buffer } = await downloadedBy(button(main, "Markdown"));
  expect(buffer.toString()).toMatch(/^2\. Melatonin in tart fruit/m);
  await shows(page.getByRole("region", { name: "Past briefs" }), "2 claims");
});

test("an ambiguous question is clarified, and a failed source is a warning", async () => {
  const page = await openApp(await serveProject({ library: PAPERS }), "/ask");
  const main = page.getByRole("main");
  await main.getByText("Searches PubMed, Europe PMC, OpenAlex and arXiv").click();
  for (const name of [/^Europe PMC/, /^OpenAlex/, /^arXiv/]) await main.getByRole("checkbox", { name }).uncheck();
  await main.getByRole("checkbox", { name: /^mine/ }).check();
  await main.getByLabel("Question").fill("What do recent studies say of cherry juice for gout?");
  await main.getByLabel("Question").press("Enter");
  await page.getByRole("dialog").waitFor();
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Skip").click();
  await shows(main.locator(".note.warn"), "PubMed");
  await button(main, "Open citation 1").first().waitFor();

  await shows(page.getByRole("region", { name: "Past briefs" }), "recent studies");
  await button(main, "Delete this question").click();
  await button(page.getByRole("dialog"), "Delete this question").click();
  await shows(page.getByRole("region", { name: "Past briefs" }), "None yet");
});
