import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { button, expectAccessible, openApp, shows } from "../../../test/support/browser.ts";
import { madeUpRecords } from "../../../test/support/lumen.ts";
import { asUpload, downloadedBy, openTab, serveProject } from "../../../test/support/web-project.ts";

async function openAudit() {
  const server = await serveProject({ library: madeUpRecords(60) });
  await server.must("set-strategy", { text: "gout AND diet" });
  await server.retrieve();
  await server.must("import", { source: "Scopus", files: [asUpload(madeUpRecords(5))] });
  return openApp(server, "/projects/p/audit");
}

test("the timeline shows each change, the diagram follows it, and an answer reaches the report", async () => {
  const page = await openAudit();
  const main = page.getByRole("main");
  await shows(main.locator("ins"), "AND diet");
  await expectAccessible(page);

  await openTab(page, "Flow diagram");
  await shows(main, "Records identified 65");
  await shows(main, "Records to screen 60");
  await expectAccessible(page);
  await page.goBack();
  await main.getByRole("listitem").filter({ hasText: "Import · Scopus" }).getByText("Receipt").click();
  await button(main, "Withdraw this search").click();
  await button(page.getByRole("dialog"), "Withdraw this search").click();
  await shows(main, "withdrawn");
  await openTab(page, "Flow diagram");
  await shows(main, "Records identified 60");

  await openTab(page, "Checklist");
  const item = main.getByRole("listitem").filter({ hasText: "Peer review" });
  await item.getByRole("textbox").fill("A second librarian checked <it>.");
  await page.reload();
  await button(item, "Save").click();
  await shows(item, "Answered");
  await expectAccessible(page);

  await openTab(page, "Bias");
  await shows(main, "These checks look only");
  await expectAccessible(page);
  await openTab(page, "Report");
  await shows(main, "A second librarian checked <it>.");
  await expectAccessible(page);
  expect((await downloadedBy(button(main, "HTML"))).buffer.toString()).toContain("checked &lt;it&gt;.");
});

test("every download is given, and a bundle verifies and opens unless it was altered", async () => {
  const page = await openAudit();
  const main = page.getByRole("main");
  await openTab(page, "Downloads");
  await button(main, "Word").waitFor();
  const files = [];
  for (const each of await main.getByRole("listitem").getByRole("button").all()) files.push(await downloadedBy(each));
  expect(new Set(files.map(({ name }) => name)).size).toBe(9);

  const { name, buffer } = files.at(-1);
  const drop = (bytes) =>
    main.locator("input[type=file]").setInputFiles({ name, mimeType: "application/gzip", buffer: bytes });
  await drop(gzipSync(gunzipSync(buffer).toString().replace("prevent gout", "cause gout")));
  await shows(main, "The bundle cannot be trusted.");
  await drop(buffer);
  await shows(main, "The bundle is intact.");
  await expectAccessible(page);
  await main.getByLabel("Id of the new project").fill("copy");
  await button(main, "Open as a project").click();
  await page.waitForURL("**/projects/copy");
});
