// How many of a review's included papers the first draft finds from its question alone.
//   node bench/draft.bench.mjs REVIEWS_FOLDER
import { filterRecords, openLumen } from "../dist/index.js";
import { percentile, report } from "./measure.mjs";
import { mean, readReviews } from "./reviews.mjs";

async function measure() {
  const lumen = openLumen({ memory: true });
  const shares = { included: [], others: [] };
  for (const { id, question, records, included } of readReviews()) {
    // A platform is sent nothing.
    const { plan } = await lumen.call("newProject", { project: id, question, sources: ["embase"], clarify: false });
    const found = new Set(filterRecords(plan.strategy, records, { syntax: "lumen" }));
    const shareOf = (some) => (100 * some.filter((record) => found.has(record.id)).length) / some.length;
    shares.included.push(shareOf(records.filter((record) => included.includes(record.id))));
    shares.others.push(shareOf(records.filter((record) => !included.includes(record.id))));
  }
  await lumen.close();
  report("Included papers found, mean", mean(shares.included), "%");
  report("Included papers found, median", percentile(shares.included, 0.5), "%");
  report("Excluded papers found, mean", mean(shares.others), "%");
}

if (process.argv[2]) await measure();
else console.log("Name a folder of labelled reviews to measure the first draft.");
