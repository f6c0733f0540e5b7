// Labelled reviews, and the trials that are run on them. A folder holds topics.json and an ID.jsonl.gz for each review.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const reviewsFolder = process.argv[2] ?? "../shared/data/reviews";
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each review's records without their labels, and the ids of the included ones. */
export function* readReviews() {
  if (!existsSync(reviewsFolder)) {
    console.log(`No labelled reviews at ${reviewsFolder}, so quality was not measured.`);
    return;
  }
  for (const { id, question } of JSON.parse(readFileSync(join(reviewsFolder, "topics.json"), "utf8"))) {
    const file = join(reviewsFolder, `${id}.jsonl.gz`);
    const lines = gunzipSync(readFileSync(file)).toString();
    const rows = lines.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    const records = rows.map(({ included: _label, ...record }) => record);
    yield { id, question, file, records, included: rows.flatMap((row) => (row.included ? row.id : [])) };
  }
}

/** Each numbered draw takes five other included records as the known papers. */
export function drawKnown(review, draw = 0) {
  const hashed = review.included.map((id) => [
    createHash("sha256")
      .update(draw ? `${draw}:${id}` : id)
      .digest("hex"),
    id,
  ]);
  const ids = hashed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, id]) => id);
  return { ...review, known: ids.slice(0, 5), toFind: new Set(ids.slice(5)) };
}

/** Work saved at 95% recall, and average precision, of reading in this order. */
export function scoreOrder(order, { records, known, toFind }) {
  const ranks = order.flatMap((id, index) => (toFind.has(id) ? index + 1 : []));
  return {
    saved: 0.95 - ranks[Math.ceil(0.95 * toFind.size) - 1] / (records.length - known.length),
    precision: mean(ranks.map((rank, index) => (index + 1) / rank)),
  };
}

/** Reads the likeliest record and judges it, until every included one is found. */
export function screen(pool, { toFind }) {
  const order = [];
  for (let found = 0; found < toFind.size;) {
    const [id] = pool.ranked(1);
    order.push(id);
    pool.judge(id, toFind.has(id));
    if (toFind.has(id)) found++;
  }
  return order;
}

/** Five rounds of ten judgements. */
export function judgeFifty(pool, { toFind }) {
  const asked = [];
  for (let round = 0; round < 5; round++) {
    for (const id of pool.nextToJudge(10)) {
      pool.judge(id, toFind.has(id));
      asked.push(id);
    }
  }
  return asked;
}
