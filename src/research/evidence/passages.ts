import type { Item } from "./evidence.ts";
import { findingScore } from "./findings.ts";
import type { Sentence } from "./reading.ts";
import { coverageBy, type Topic } from "./topic.ts";

/** The part of a work that the roles get to read. */
export interface Passage {
  item: Item;
  /** In the record's order. */
  sentences: Sentence[];
}

/** The best few works are read in full if they fit their share, and the rest by their best sentences. */
const SHARES_OF_BUDGET = { leading: 1 / 8, other: 1 / 35 };
const LEADING_WORKS = 3;
const SMALLEST_ALLOWANCE = 600;

/** A passage as a model sees it. */
export const presentPassage = ({ item: { id, kind, record }, sentences }: Passage) => ({
  id,
  kind,
  year: record.year,
  retracted: record.retracted || undefined,
  title: record.title,
  sentences: sentences.map(({ text }) => text),
});

function bestSentences({ reading }: Item, topic: Topic, allowance: number): Sentence[] {
  const { sentences } = reading;
  // An abstract ends with its conclusion, which often says "it" for the question's words.
  const worth = (sentence: Sentence) =>
    coverageBy(topic, [sentence]) + findingScore(reading, sentence) + (sentence === sentences.at(-1) ? 0.15 : 0);
  const chosen = new Set<Sentence>();
  let left = allowance;
  for (const { sentence } of sentences
    .map((each) => ({ sentence: each, worth: worth(each) }))
    .sort((a, b) => b.worth - a.worth)) {
    // Text with no full stops, such as a transcript, is read from its start.
    if (chosen.size === 0 && sentence.text.length > allowance) {
      return [{ ...sentence, text: sentence.text.slice(0, allowance).replace(/\s\S{0,40}$|[\ud800-\udbff]$/, "") }];
    }
    if (sentence.text.length > left) continue;
    chosen.add(sentence);
    left -= sentence.text.length;
  }
  return sentences.filter((sentence) => chosen.has(sentence));
}

/** The best passages of the best works, in at most `budget` characters as presented. */
export function selectPassages(items: readonly Item[], topic: Topic, budget: number): Passage[] {
  const passages: Passage[] = [];
  let left = budget - "[]".length;
  for (const [index, item] of items.entries()) {
    const share = index < LEADING_WORKS ? SHARES_OF_BUDGET.leading : SHARES_OF_BUDGET.other;
    const passage = { item, sentences: bestSentences(item, topic, Math.max(SMALLEST_ALLOWANCE, budget * share)) };
    const size = JSON.stringify(presentPassage(passage)).length + ",".length;
    if (size > left && passages.length > 0) break;
    if (size > left) continue;
    passages.push(passage);
    left -= size;
  }
  return passages;
}
