import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.mjs";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
// Chromium logs every refused or broken request, which the app shows and tests cause on purpose.
const FAILED_REQUEST = /^Failed to load resource/;

let browser = null;
afterAll(() => browser?.close());

/**
 * The built app in Chromium, signed in to a server from `startServer`. The test fails if the page logs an error,
 * breaks its Content-Security-Policy or asks another host for anything.
 */
export async function openApp(server, path = "/", { token = server.token, ...options } = {}) {
  if (!existsSync("dist/web/index.html")) throw new Error("Run `npm run build:web` first.");
  browser ??= await launchChromium();
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    baseURL: server.url,
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error" && !FAILED_REQUEST.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(server.url)) faults.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(token ? `${path}#token=${token}` : path);
  return page;
}

/** Fails on any serious or critical axe finding in the page as it stands. */
export async function expectAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
  ).toEqual([]);
}

/** Waits until the page, or a part of it, shows this text. */
export const shows = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();
