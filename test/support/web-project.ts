import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { terminal } from "./cli.ts";
import { startServer } from "./server.ts";

export const asUpload = (records, name = "records.jsonl") => ({
  name,
  base64: Buffer.from(records.map((record) => JSON.stringify(record)).join("\n")).toString("base64"),
});

/** A server with project "p" on gout. `must` calls an operation on it, which has to succeed. */
export async function serveProject({ env, library, sources = ["library:mine"], strategy = "gout" }) {
  const server = await startServer(terminal(env));
  async function must(path, input) {
    const { status, body } = await server.call(`/api/${path}`, { project: "p", ...input });
    expect(status, JSON.stringify(body)).toBe(200);
    return body;
  }
  if (library) await must("add-library", { project: undefined, name: "mine", files: [asUpload(library)] });
  await must("new-project", { question: "Does diet prevent gout?", sources, strategy, clarify: false });
  async function retrieve() {
    await must("approve");
    await must("run", { skipTest: true });
  }
  return { ...server, must, retrieve };
}

/** Presses a button that gives a file. */
export async function downloadedBy(button) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

export const openTab = (page, name) => page.locator(".tabs").getByRole("link", { name }).click();
