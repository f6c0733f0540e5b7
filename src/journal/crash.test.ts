import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { libraryProject, madeUpRecords } from "../../test/support/lumen.ts";
import { sha256 } from "../base/hash.ts";
import { entryBody } from "./entry.ts";

/** Runs `body` in another process with `lumen` open, and kills it once it has printed `lines` lines. */
async function killAfter(lines, home, body) {
  const script = `const { openLumen } = await import(${JSON.stringify(pathToFileURL("dist/index.js"))});
    const lumen = openLumen({ home: ${JSON.stringify(home)} });
    ${body}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const printed = [];
  for await (const line of createInterface(child.stdout)) if (printed.push(line) === lines) child.kill("SIGKILL");
  expect((await exited)[1]).toBe("SIGKILL");
  return printed;
}

test("writers killed side by side lose nothing that they reported, and the chain holds", async () => {
  const lumen = await libraryProject(madeUpRecords(3));
  const writer = (name) => `for (let n = 0; ; n++) {
    await lumen.call("addKnown", { ids: ["${name}-" + n] });
    console.log("${name}-" + n);
  }`;
  const reported = await Promise.all([3, 17, 40].map((lines) => killAfter(lines, lumen.home, writer(`w${lines}`))));
  const kept = (await lumen.call("listKnown", {})).known.map(({ value }) => value);
  expect(kept).toEqual(expect.arrayContaining(reported.flat()));

  let previous = null;
  for await (const line of (await lumen.call("export", { format: "ndjson" })).chunks) {
    const entry = JSON.parse(line);
    expect([entry.previous, entry.hash]).toEqual([previous, sha256(entryBody(entry))]);
    previous = entry.hash;
  }
});

const RUN = `await lumen.call("run", { skipTest: true }, { onNotice({ done }) {
  if (done > 0) { console.log(done); for (;;); }
} });`;

test("a run that is killed resumes under the same approval, with every record once", async () => {
  const lumen = await libraryProject(madeUpRecords(2500));
  await lumen.call("approve", {});
  const [received] = await killAfter(1, lumen.home, RUN);
  expect(await lumen.call("status", {})).toMatchObject({
    running: false,
    unfinished: [{ received: Number(received), total: 2500 }],
  });
  const { resumed, receipts, box } = await lumen.call("run", {});
  expect([resumed, box.papersFound.identified]).toEqual([true, 2500]);
  expect(receipts).toMatchObject([{ status: "ok", retrieved: 2500 }]);
});

test("a killed run whose plan is then changed gets a partial receipt", async () => {
  const lumen = await libraryProject(madeUpRecords(2500));
  await lumen.call("approve", {});
  const [received] = await killAfter(1, lumen.home, RUN);
  await lumen.call("setStrategy", { text: "diet" });
  expect(await lumen.call("status", {})).toMatchObject({
    unfinished: [],
    papersFound: { identified: Number(received) },
    latestReceipt: { status: "partial", retrieved: Number(received), resultsCount: 2500, planVersion: 1 },
  });
});
