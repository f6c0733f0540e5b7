// How many of a review's included papers the first draft finds from its question alone.
//   node bench/draft.bench.mjs REVIEWS_FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { filterRecords, openLumen } from "../dist/index.js";
import { percentile, report } from "./measure.mjs";

async function measure(folder) {
  const lumen = openLumen({ memory: true });
  const shares = { included: [], others: [] };
  for (const { id, question } of JSON.parse(readFileSync(join(folder, "topics.json"), "utf8"))) {
    const lines = gunzipSync(readFileSync(join(folder, `${id}.jsonl.gz`)))
      .toString()
      .trim()
      .split("\n");
    const records = lines.map((line) => JSON.parse(line));
    // A platform is sent nothing.
    const { plan } = await lumen.call("newProject", { project: id, question, sources: ["embase"], clarify: false });
    const found = new Set(filterRecords(plan.strategy, records, { syntax: "lumen" }));
    const shareOf = (some) => (100 * some.filter((record) => found.has(record.id)).length) / some.length;
    shares.included.push(shareOf(records.filter(({ included }) => included)));
    shares.others.push(shareOf(records.filter(({ included }) => !included)));
  }
  await lumen.close();
  const mean = (values) => values.reduce((sum, each) => sum + each) / values.length;
  report("Included papers found, mean", mean(shares.included), "%");
  report("Included papers found, median", percentile(shares.included, 0.5), "%");
  report("Excluded papers found, mean", mean(shares.others), "%");
}

if (process.argv[2]) await measure(process.argv[2]);
else console.log("Name a folder of labelled reviews to measure the first draft.");
