import { say } from "../base/phrase.ts";
import { allOf, anyOf, type Query, term } from "../query/tree.ts";
import { subjectWords } from "../relevance/subject-words.ts";
import { fold } from "../text/tokenize.ts";
import type { Hits, RankedSearch } from "./source.ts";
import { SourceError } from "./source-error.ts";

const MAX_WORDS = 24;

/** The words that a question is about, once each. Chinese is cut into words, which is how remote indexes hold it. */
export function searchWords(text: string): string[] {
  const kept = [...new Set(subjectWords(text).map(fold))].slice(0, MAX_WORDS);
  if (kept.length > 0) return kept;
  throw new SourceError("query-refused", say`The question has no word to search for.`, {
    next: say`Name its subject.`,
  });
}

/** Ranks through a Boolean search: the best hits with every word, then, if those are too few, the best with any. */
export async function rankByWords(
  text: string,
  { size, limits }: RankedSearch,
  best: (query: Query) => Promise<Hits>,
  termOf: (word: string) => Query = term,
): Promise<Hits> {
  const terms = searchWords(text).map((word) => termOf(word));
  const sent: Query[] = [];
  function limited(words: Query): Promise<Hits> {
    const query = limits ? allOf([words, limits]) : words;
    sent.push(query);
    return best(query);
  }
  const strict = await limited(allOf(terms));
  if (strict.records.length >= size || terms.length === 1) return { ...strict, total: null, sent };
  const loose = await limited(anyOf(terms));
  const records = new Map([...strict.records, ...loose.records].map((record) => [record.id, record]));
  return {
    ...loose,
    sent,
    total: null,
    records: [...records.values()].slice(0, size),
    requests: strict.requests + loose.requests,
  };
}
