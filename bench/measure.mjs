import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

/** The median wall time of `runs` calls, in milliseconds. */
export async function time(work, runs = 1) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return percentile(times, 0.5);
}

export const peakMegabytes = () => process.resourceUsage().maxRSS / 1024;

/** Prints one figure beside its goal, `{ most }` or `{ least }`. A miss is shown, not failed: machines differ. */
export function report(label, value, unit, { most, least } = {}) {
  const goal = most === undefined ? least !== undefined && `≥ ${least}` : `≤ ${most}`;
  const verdict = goal ? `  (goal ${goal}: ${value > most || value < least ? "MISSED" : "met"})` : "";
  console.log(`${label.padEnd(72)} ${value.toFixed(value < 100 ? 2 : 0).padStart(9)} ${unit}${verdict}`);
}

/** A folder that is removed when the benchmark ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lumen-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
