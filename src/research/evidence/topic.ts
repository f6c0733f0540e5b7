import { subjectWords } from "../../relevance/subject-words.ts";
import { contentTerms, contentWordAt, stem } from "../../relevance/terms.ts";
import { tokenize } from "../../text/tokenize.ts";
import { mentions } from "./names.ts";
import type { Reading, Sentence } from "./reading.ts";
import { variantFinder } from "./variants.ts";

interface TopicTerm {
  term: string;
  /** The form that the question uses. */
  word: string;
  /** False for a word that only frames the question, and for a pair of characters that straddles two words. */
  isSubject: boolean;
  /** How many records hold it. */
  count: number;
  /** Inverse document frequency. */
  weight: number;
}

/** What a question is about: its distinct terms in order, with the rare ones weighing most. */
export interface Topic {
  terms: TopicTerm[];
  weight: number;
  /** Those of its terms that a sentence holds, in any spelling or derived form. */
  termsIn: (sentence: Sentence) => ReadonlySet<string>;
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

export type CountTerms = (terms: readonly string[]) => Promise<TermCounts>;

/** The words of the `focus` weigh in the order, but are no part of the subject. An `earlier` reading lends what it has found. */
export async function readTopic(
  question: string,
  focus: string,
  countTerms: CountTerms,
  earlier?: Topic,
): Promise<Topic> {
  const words = wordsByTerm(`${question}, ${focus}`);
  const { records, counts } = await countTerms([...words.keys()]);
  const subject = new Set(subjectWords(question).flatMap((word) => contentTerms(word)));
  const terms = [...words].map(([term, word], index) => {
    const count = counts[index] ?? 0;
    // A word that no record has is often a slip, or a pair of characters that straddles two words.
    const weight = count > 0 ? rarity(count, records) : 0.7 * rarity(1, Math.max(records, 2));
    return { term, word, count, weight, isSubject: subject.size === 0 || subject.has(term) };
  });
  return {
    terms,
    weight: terms.reduce((sum, { weight }) => sum + weight, 0),
    termsIn: earlier?.termsIn ?? variantFinder([...words.keys()]),
  };
}

/** The share of the topic's weight, from 0 to 1, that lies on the terms for which `has` is true. */
export function coverage(topic: Topic, has: (term: string) => boolean): number {
  let covered = 0;
  for (const { term, weight } of topic.terms) if (has(term)) covered += weight;
  return covered / (topic.weight || 1);
}

/** The share of the topic's weight that any of these sentences holds. */
export function coverageBy(topic: Topic, sentences: readonly Sentence[]): number {
  const held = sentences.map((sentence) => topic.termsIn(sentence));
  return coverage(topic, (term) => held.some((terms) => terms.has(term)));
}

/** The share of the topic's weight that a record holds in the question's own phrases, two terms side by side. */
export function phraseCoverage(topic: Topic, reading: Reading): number {
  const terms = topic.terms.map(({ term }) => term);
  const pairs = terms.slice(1).map((_, at) => terms.slice(at, at + 2));
  const held = new Set(pairs.filter((pair) => mentions(reading, pair)).flat());
  return coverage(topic, (term) => held.has(term));
}

/** The words of a question that none of these records has. */
export const missingWords = (question: string, readings: readonly Reading[]): string[] =>
  subjectWords(question).filter(
    (word) => !readings.some(({ counts }) => contentTerms(word).every((term) => counts.has(term))),
  );
