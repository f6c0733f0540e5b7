import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { connect, createServer } from "node:net";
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

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const panel = (page) => page.getByRole("complementary");
export const editor = (page) => page.getByRole("textbox", { name: "Strategy", exact: true });
export const lineHits = (page) => page.locator(".hits-gutter .hit-cells span").allTextContents();
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** Tabs to a control, as someone with no mouse must, then presses `key` or types `text`. */
export async function byKeyboard(control, { key = "Enter", text, back } = {}) {
  const { keyboard } = control.page();
  const element = await control.elementHandle();
  for (let tabs = 0; !(await element.evaluate((each) => each === each.ownerDocument.activeElement)); tabs++) {
    if (tabs > 150) throw new Error(`Tab never reaches ${control}.`);
    await keyboard.press(back ? "Shift+Tab" : "Tab");
  }
  await (text === undefined ? keyboard.press(key) : keyboard.type(text));
}

/** The same server behind a relay. `cut` breaks every connection and refuses new ones, until `mend`. */
export async function behindRelay(server) {
  const sockets = new Set();
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(Number(new URL(server.url).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on("error", () => {})
        .on("close", () => to.destroy())
        .pipe(to);
    }
  });
  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  function mend() {
    isCut = false;
  }
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    cut();
    relay.close();
  });
  return { ...server, url: `http://127.0.0.1:${relay.address().port}`, cut, mend };
}
