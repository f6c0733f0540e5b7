import type { HitList } from "./hit-list.ts";
import { COUNT_BITS, MOST_COUNTED, type Postings } from "./postings.ts";
import type { Numbers } from "./rows.ts";

const K1 = 1.2;
const B = 0.75;
const MOST_MEASURED = 20_000;

/** What BM25 needs to know of the whole library. A record's length is in characters. */
interface Collection {
  records: number;
  lengths: Numbers;
  meanLength: number;
}

/** Over evenly spread rows, which in a large library tell as much as all. */
export function meanOf(lengths: Numbers): number {
  const step = Math.ceil(lengths.length / MOST_MEASURED);
  let [total, records] = [0, 0];
  for (let row = 1; row < lengths.length; row += step) {
    total += lengths[row] ?? 0;
    records += Math.sign(lengths[row] ?? 0);
  }
  return total / records || 1;
}

/** By hit, as Lucene defines it. */
export function bm25Scores(
  hits: HitList,
  terms: Postings[],
  { records, lengths, meanLength }: Collection,
): Float32Array {
  const scores = new Float32Array(hits.rows.length);
  const dampers = scores.map((_, hit) => K1 * (1 - B + (B * (lengths[hits.rows[hit] ?? 0] ?? 0)) / meanLength));
  for (const postings of terms) {
    const uses = hits.usesOf(postings);
    addScores(uses.inHits, Math.log(1 + (records - uses.records + 0.5) / (uses.records + 0.5)), dampers, scores);
  }
  return scores;
}

function addScores(uses: Int32Array, rarity: number, dampers: Float32Array, scores: Float32Array): void {
  for (let index = 0; index < uses.length; index++) {
    const use = uses[index] ?? 0;
    const hit = use >> COUNT_BITS;
    const count = use & MOST_COUNTED;
    scores[hit] = (scores[hit] ?? 0) + (rarity * count) / (count + (dampers[hit] ?? 0));
  }
}

/** The first `size` of the rows, which must be rising: highest score first, and equal scores as they were added. */
export function best(rows: Uint32Array, scores: Float32Array, size: number): number[] {
  let kept: number[] = [];
  let floor = -Infinity;
  const trimmed = () => kept.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || a - b).slice(0, size);
  for (let hit = 0; hit < scores.length; hit++) {
    if ((scores[hit] ?? 0) <= floor) continue;
    if (kept.push(hit) < 4 * size) continue;
    kept = trimmed();
    floor = scores[kept.at(-1) ?? 0] ?? 0;
  }
  return trimmed().map((hit) => rows[hit] ?? 0);
}

/** Scores that put the rows in a random order, the same for the same seed. */
export function randomScores(rows: Uint32Array, seed: number): Float32Array {
  const salt = scramble(seed);
  return new Float32Array(rows.length).map((_, hit) => scramble(scramble(rows[hit] ?? 0) ^ salt));
}

/** The final mix of MurmurHash3. */
function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
