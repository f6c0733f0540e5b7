import { contentWordAt, stem } from "../../relevance/terms.ts";
import { tokenize } from "../../text/tokenize.ts";
import type { Reading } from "./reading.ts";

export interface TopicTerm {
  term: string;
  /** The form that the question uses. */
  word: string;
  /** Inverse document frequency. */
  weight: number;
}

/** What a question is about: its distinct terms in order, with the rare ones weighing most. */
export interface Topic {
  terms: TopicTerm[];
  weight: number;
}

/** Of `records`, how many hold each term. */
export interface TermCounts {
  records: number;
  counts: number[];
}

/** The distinct content terms of a text, each with the word that first gave it. */
export function wordsByTerm(text: string): Map<string, string> {
  const tokens = tokenize(text);
  const words = new Map<string, string>();
  for (const index of tokens.keys()) {
    const word = contentWordAt(tokens, index);
    if (word !== undefined && !words.has(stem(word))) words.set(stem(word), word);
  }
  return words;
}

/**
 * Where the sources cannot count, the hits stand in for them. Hits over-represent the question's words, so they are
 * taken as part of a collection in which the other records hold none.
 */
export function countInHits(terms: readonly string[], hits: readonly Reading[]): TermCounts {
  return {
    records: 20 * hits.length,
    counts: terms.map((term) => hits.filter(({ counts }) => counts.has(term)).length),
  };
}

export const rarity = (count: number, records: number): number => Math.log(1 + (records - count + 0.5) / (count + 0.5));

export function weighTopic(words: ReadonlyMap<string, string>, { records, counts }: TermCounts): Topic {
  const terms = [...words].map(([term, word], index) => {
    const count = counts[index] ?? 0;
    // A word that no record has is often a slip, or a pair of characters that straddles two words.
    return { term, word, weight: count > 0 ? rarity(count, records) : 0.7 * rarity(1, Math.max(records, 2)) };
  });
  return { terms, weight: terms.reduce((sum, { weight }) => sum + weight, 0) };
}

/** The share of the topic's weight, from 0 to 1, that lies on the terms for which `has` is true. */
export function coverage(topic: Topic, has: (term: string) => boolean): number {
  let covered = 0;
  for (const { term, weight } of topic.terms) if (has(term)) covered += weight;
  return covered / (topic.weight || 1);
}
