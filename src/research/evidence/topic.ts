import { contentTerms, contentWordAt, stem } from "../../relevance/terms.ts";
import { isUnspaced, tokenize } from "../../text/tokenize.ts";
import type { Reading } from "./reading.ts";

export interface TopicTerm {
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

export async function readTopic(question: string, countTerms: CountTerms): Promise<Topic> {
  const words = wordsByTerm(question);
  const { records, counts } = await countTerms([...words.keys()]);
  const subject = new Set(subjectWords(question).flatMap((word) => contentTerms(word)));
  const terms = [...words].map(([term, word], index) => {
    const count = counts[index] ?? 0;
    // A word that no record has is often a slip, or a pair of characters that straddles two words.
    const weight = count > 0 ? rarity(count, records) : 0.7 * rarity(1, Math.max(records, 2));
    return { term, word, count, weight, isSubject: subject.size === 0 || subject.has(term) };
  });
  return { terms, weight: terms.reduce((sum, { weight }) => sum + weight, 0) };
}

/** The share of the topic's weight, from 0 to 1, that lies on the terms for which `has` is true. */
export function coverage(topic: Topic, has: (term: string) => boolean): number {
  let covered = 0;
  for (const { term, weight } of topic.terms) if (has(term)) covered += weight;
  return covered / (topic.weight || 1);
}

const FRAMING = `effect affect impact influence role association associated relation relationship link evidence research
  study literature paper article known know say tell show information news recent latest please find explain describe
  summarise summarize use 影響 影响 關係 关系 研究 文獻 文献 證據 证据 新聞 新闻 報導 报道 效果 作用 是否 最近 最新
  誰 谁 何時 何时 時候 时候 一年 一位 名稱 名称 稱為 称为 為什 为什 原因`;
let framing: Set<string> | undefined;

/** Whether a term says how the question is put, and not what it is about. An answer need not contain it. */
export function isFraming(term: string): boolean {
  framing ??= new Set(contentTerms(FRAMING.replace(/\s+/g, ",")));
  return framing.has(term);
}

let segmenter: Intl.Segmenter | undefined;

/** The words of a text that say what it is about, with Chinese cut into whole words. */
export function subjectWords(text: string): string[] {
  const words = (text.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}])+/gu) ?? []).flatMap((run) => {
    if (!isUnspaced(run)) return [run];
    segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    // The dictionary leaves a name that it does not know as single characters, which belong together.
    const pieces = Array.from(segmenter.segment(run), ({ segment }) => segment);
    const marked = pieces.map((piece) => (piece.length > 1 || contentTerms(piece).length === 0 ? ` ${piece} ` : piece));
    return marked
      .join("")
      .split(" ")
      .filter((word) => word.length > 1);
  });
  return [...new Set(words)].filter((word) => contentTerms(word).some((term) => !isFraming(term)));
}

/** The words of a question that none of these records has. */
export const missingWords = (question: string, readings: readonly Reading[]): string[] =>
  subjectWords(question).filter(
    (word) => !readings.some(({ counts }) => contentTerms(word).every((term) => counts.has(term))),
  );
