import { isFraming, subjectWords } from "../../relevance/subject-words.ts";
import { contentTerms } from "../../relevance/terms.ts";
import type { Theme } from "../../relevance/themes.ts";
import { isUnspaced } from "../../text/tokenize.ts";
import type { SourceRecord } from "../../works/record.ts";

const LABEL_WORDS = 3;
const TYPICAL_RECORDS = 4;

/**
 * Words to name a theme by, which the question does not have already. Those in its titles come first, because an
 * abstract's telling words include "CI" and "nmol". A pair of Chinese characters gives way to the word that holds it.
 */
export function themeWords({ terms, ids }: Theme, records: readonly SourceRecord[], question: string): string[] {
  const members = ids.flatMap((id) => records.find((record) => record.id === id) ?? []);
  const asked = new Set(contentTerms(question));
  const inTitles = new Set(members.flatMap(({ title = "" }) => contentTerms(title)));
  const typical = members.slice(0, TYPICAL_RECORDS).map(({ title = "", abstract = "" }) => `${title}, ${abstract}`);
  const chineseWords = terms.some(isUnspaced) ? subjectWords(typical.join(", ")) : [];
  const words = terms
    .flatMap((term) => (isUnspaced(term) ? (chineseWords.find((word) => word.includes(term)) ?? []) : term))
    .filter((word) => contentTerms(word).some((term) => !asked.has(term) && !isFraming(term)));
  const isInTitles = (word: string) => contentTerms(word).every((term) => inTitles.has(term));
  const others = words.filter((word) => isUnspaced(word) || word.length > 4);
  return [
    ...new Set([...words.filter((word) => isInTitles(word) && (isUnspaced(word) || word.length > 2)), ...others]),
  ].slice(0, LABEL_WORDS);
}
