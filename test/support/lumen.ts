import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openLumen } from "../../src/open-lumen.ts";
import { scratchFolder } from "./scratch.ts";
import { NO_WAITING } from "./stand-ins/start.ts";

export const AGENT = { actor: { name: "bot", role: "agent" } };

export function writeJsonLines(records, folder = scratchFolder()) {
  const path = join(folder, "records.jsonl");
  writeFileSync(path, records.map((record) => JSON.stringify(record)).join("\n"));
  return path;
}

/** A Lumen on a scratch home, closed when the test ends. */
export function testLumen(options = {}) {
  const lumen = openLumen({ home: scratchFolder(), sourceTuning: NO_WAITING, ...options });
  onTestFinished(() => lumen.close());
  return lumen;
}

/** Made-up records that are all different publications. */
export const madeUpRecords = (count, topic = "gout") =>
  Array.from({ length: count }, (_, n) => ({
    id: `${topic}-${n}`,
    title: `Cohort ${n} on ${topic} and diet`,
    abstract: `We followed ${n + 20} adults with ${topic}.`,
    year: 2000 + (n % 20),
    venue: `Journal ${n % 7}`,
    doi: `10.5555/${topic}.${n}`,
  }));

/** Project "p" over a library "mine" of these records. */
export async function libraryProject(records, { strategy = "gout", sources = ["library:mine"], ...options } = {}) {
  const lumen = testLumen(options);
  await lumen.libraries.add("mine", [writeJsonLines(records)]);
  await lumen.call("newProject", {
    project: "p",
    question: "Does diet prevent gout?",
    sources,
    strategy,
    clarify: false,
  });
  return lumen;
}
