import { expect, test } from "vitest";
import { button, expectAccessible, openApp, shows } from "../../../test/support/browser.ts";
import { terminal } from "../../../test/support/cli.ts";
import { startServer } from "../../../test/support/server.ts";
import { goutRecords, startStandIn } from "../../../test/support/stand-ins/start.ts";
import { openTab } from "../../../test/support/web-project.ts";

test("a library is uploaded and removed, and a token made and revoked", async () => {
  const server = await startServer();
  const page = await openApp(server, "/settings");
  await shows(page, "No libraries yet");
  const buffer = Buffer.from("TY  - JOUR\nTI  - Gout\nER  - \n");
  await page.locator("input[type=file]").setInputFiles({ name: "My papers (1).ris", mimeType: "text/plain", buffer });
  await shows(page, "“My-papers-1” now has 1 record");
  await expectAccessible(page);
  await button(page, "Remove").click();
  await button(page.getByRole("dialog"), "Remove").click();
  await shows(page, "No libraries yet");

  await openTab(page, "Tokens");
  await page.getByLabel("Name").fill("bot");
  await button(page, "Create token").click();
  const secret = await page.getByRole("status").locator("pre").innerText();
  const whoAmI = () => server.post("/api/who-am-i", {}, { Authorization: `Bearer ${secret}` });
  expect(await (await whoAmI()).json()).toEqual({ name: "bot", role: "agent", projects: null });
  await expectAccessible(page);
  await button(page, "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await shows(page, "Revoked");
  expect((await whoAmI()).status).toBe(401);
});

test("a key reaches its source and is never shown again, and an address gives its command", async () => {
  const pubmed = await startStandIn("pubmed", { records: goutRecords(1) });
  const page = await openApp(await startServer(terminal(pubmed.env)), "/settings?tab=sources");
  const key = page.getByRole("form", { name: "PubMed key" });
  await key.locator("input").fill("s3cret-key");
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage])")).not.toContain("s3cret");
  await button(key, "Save").click();
  await button(key, "Clear").waitFor();
  expect(await page.content()).not.toContain("s3cret");

  await button(page, "Check now").click();
  await shows(page.getByRole("row", { name: /^PubMed/ }), "OK");
  await shows(page.getByRole("row", { name: /^arXiv/ }), "Failed");
  expect(pubmed.requests.at(-1).params.api_key).toBe("s3cret-key");
  await expectAccessible(page);

  await openTab(page, "Model");
  await shows(page, "lumen config set modelUrl ADDRESS");
  await expectAccessible(page);

  await openTab(page, "General");
  const size = page.getByRole("form", { name: "Records in a test’s sample" });
  await size.getByRole("textbox").fill("many");
  await button(size, "Save").click();
  await size.getByRole("alert").waitFor();
  await size.getByRole("textbox").fill("80");
  await size.getByRole("textbox").press("Enter");
  await shows(size, "Saved");
  await expectAccessible(page);
});
