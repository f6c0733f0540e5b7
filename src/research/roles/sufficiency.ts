import type { Item } from "../evidence/evidence.ts";
import type { Ranking } from "../evidence/ranking.ts";
import { coverage, coverageBy, phraseCoverage, type Topic } from "../evidence/topic.ts";

/** A work that holds this many of a question's words is no chance match, however many it lacks. */
const TELLING_WORDS = 8;
const SUFFICIENT = 1;

/** The topic without the words that only frame it. */
function subjectOf(topic: Topic): Topic {
  // In a collection on the question's own subject its words are common, but must still weigh something.
  const terms = topic.terms.flatMap((each) => (each.isSubject ? { ...each, weight: Math.max(1, each.weight) } : []));
  return { ...topic, terms, weight: terms.reduce((sum, { weight }) => sum + weight, 0) };
}

/** The share of a subject that a work holds, where a word mentioned once outside its title counts half, and how many words that is. */
function hold({ reading }: Item, subject: Topic): { share: number; words: number } {
  const { title, sentences, counts } = reading;
  const isHeld = (term: string) => [title, ...sentences].some((sentence) => subject.termsIn(sentence).has(term));
  const isDwelt = (term: string) => subject.termsIn(title).has(term) || (counts.get(term) ?? 0) > 1;
  const words = subject.terms.filter(({ term }) => isHeld(term)).length;
  if (words < Math.min(2, subject.terms.length)) return { share: 0, words: 0 };
  return { share: (coverage(subject, isHeld) + coverage(subject, isDwelt)) / 2, words };
}

/** How much of the question a work holds, from 0 to 1. */
export function bearing(item: Item, topic: Topic): number {
  const subject = subjectOf(topic);
  const { share, words } = hold(item, subject);
  return Math.max(share, (0.55 * words) / (subject.terms.length || 1));
}

/**
 * Whether any of the works is about the question. One on another subject also has some of its words, but few and
 * scattered, and then the telling ones are in no record at all.
 */
export function isSufficient(items: readonly Item[], { topic, chain = [] }: Ranking): boolean {
  const subject = subjectOf(topic);
  const sentences = items.flatMap(({ reading }) => [reading.title, ...reading.sentences]);
  const unseen = new Set(subject.terms.flatMap(({ term, count }) => (count === 0 ? term : [])));
  const absent = coverage(
    subject,
    (term) => unseen.has(term) && !sentences.some((each) => subject.termsIn(each).has(term)),
  );
  const chained = coverage(subject, (term) => chain.some(({ reading }) => reading.counts.has(term)));
  return items.some((item) => {
    const { share, words } = hold(item, subject);
    if (words === 0 && chained < 1) return false;
    const { reading } = item;
    const inOneSentence = Math.max(
      ...[reading.title, ...reading.sentences].map((sentence) => coverageBy(subject, [sentence])),
    );
    const together = inOneSentence + phraseCoverage(subject, reading);
    return share + Math.min(1, words / TELLING_WORDS) + (together + chained) / 2 - absent >= SUFFICIENT;
  });
}
