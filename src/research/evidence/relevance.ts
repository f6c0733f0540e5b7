import type { Reading } from "./reading.ts";
import { coverageBy, phraseCoverage, type Topic } from "./topic.ts";

export interface Hit {
  reading: Reading;
  /** Its best place, from 0, in a first search. A source may know synonyms that the words here do not show. */
  place: number | undefined;
}

const LEADERS = 5;

/** BM25 with the weights squared, since among hits that all share the common words the rare ones decide. */
function termScore({ counts, length }: Reading, topic: Topic, meanLength: number): number {
  let [score, most] = [0, 0];
  for (const { term, weight } of topic.terms) {
    const count = counts.get(term) ?? 0;
    score += (weight ** 2 * 2.3 * count) / (count + 0.5 + (1.5 * length) / meanLength);
    most += weight ** 2;
  }
  return score / (most || 1);
}

/** The share of the title that the question repeats. */
function namedShare({ title }: Reading, topic: Topic): number {
  const named = title.terms.filter((term) => topic.terms.some((each) => each.term === term));
  return named.length / (title.terms.length || 1);
}

function matchScore({ reading, place }: Hit, topic: Topic, meanLength: number): number {
  const sentences = [reading.title, ...reading.sentences];
  const [inTitle = 0, ...inSentences] = sentences.map((sentence) => coverageBy(topic, [sentence]));
  return (
    termScore(reading, topic, meanLength) +
    0.3 * coverageBy(topic, sentences) +
    0.25 * phraseCoverage(topic, reading) +
    0.8 * inTitle +
    0.6 * Math.max(inTitle, ...inSentences) +
    0.2 * namedShare(reading, topic) +
    (place === undefined ? 0 : 0.6 / (place + 3))
  );
}

/** How like the best matches each hit is, in all its words. This only reorders: expanding the query with them hurts. */
function likenessToLeaders(hits: readonly Hit[], scores: readonly number[]): number[] {
  const holders = new Map<string, number>();
  for (const { reading } of hits)
    for (const term of reading.counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
  const rarities = Array.from({ length: hits.length + 1 }, (_, held) => Math.log(1 + hits.length / held));
  const weigh = (term: string, count: number) =>
    (count === 1 ? 1 : 1 + Math.log(count)) * (rarities[holders.get(term) ?? 1] ?? 0);

  const best = Math.max(...scores) || 1;
  const leaders = [...hits.keys()].sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, LEADERS);
  const centre = new Map<string, number>();
  for (const index of leaders) {
    const weights = Array.from(hits[index]?.reading.counts ?? [], ([term, count]) => ({
      term,
      weight: weigh(term, count),
    }));
    const scale = (scores[index] ?? 0) / best / Math.hypot(...weights.map(({ weight }) => weight));
    for (const { term, weight } of weights) centre.set(term, (centre.get(term) ?? 0) + weight * scale);
  }
  return hits.map(({ reading }, index) => {
    let [product, square] = [0, 0];
    for (const [term, count] of reading.counts) {
      const weight = weigh(term, count);
      product += weight * (centre.get(term) ?? 0);
      square += weight ** 2;
    }
    // A leader is wholly like itself, which counts only as much as a close neighbour would.
    const own = leaders.includes(index) ? (0.8 * (scores[index] ?? 0)) / best : 0;
    return square === 0 ? 0 : (product / Math.sqrt(square) - own) / LEADERS;
  });
}

/** One score for each hit, comparable across sources and searches. */
export function scoreRelevance(hits: readonly Hit[], topic: Topic): number[] {
  const meanLength = hits.reduce((sum, { reading }) => sum + reading.length, 0) / hits.length || 1;
  const scores = hits.map((hit) => matchScore(hit, topic, meanLength));
  return likenessToLeaders(hits, scores).map((likeness, index) => (scores[index] ?? 0) + 4 * likeness);
}
