import { fold, isUnspaced } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import { searchedTextsOf } from "./corpus.ts";

let segmenter: Intl.Segmenter | undefined;

/**
 * Terms as a reader would say them, without repeats. A pair of Chinese characters becomes the word of `records` that
 * holds it, and is left out if it only straddles two words.
 */
export function asWholeWords(terms: readonly string[], records: readonly SourceRecord[]): string[] {
  const lowerCase = [...new Set(terms.map((term) => term.toLowerCase()))];
  if (!lowerCase.some(isUnspaced)) return lowerCase;
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  const counts = new Map<string, number>();
  for (const text of records.flatMap(searchedTextsOf)) {
    for (const { segment } of segmenter.segment(fold(text))) counts.set(segment, (counts.get(segment) ?? 0) + 1);
  }
  const words = [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
  const whole = lowerCase.flatMap((term) =>
    isUnspaced(term) ? (words.find((word) => word.includes(term)) ?? []) : term,
  );
  // The segmenter's dictionary lacks many technical words, and pairs say more than nothing.
  return whole.length > 0 ? [...new Set(whole)] : lowerCase;
}
