import { tokenize } from "../../text/tokenize.ts";
import type { Claim } from "../brief.ts";
import type { Item } from "../evidence/evidence.ts";
import { hasSequence, mentions, namesOf } from "../evidence/names.ts";
import type { Passage } from "../evidence/passages.ts";
import type { Sentence } from "../evidence/reading.ts";
import { coverage, missingWords, type Topic } from "../evidence/topic.ts";
import { findingScores } from "./findings.ts";
import type { Desk, Draft } from "./roles.ts";

const MOST_QUOTATIONS = 12;
const MOST_PER_WORK = 5;
/** Past the first few works, an answer to a question of fact gains only namesakes. */
const CHAINED_WORKS = 4;
const SHORTEST_QUOTATION = 4;
/** Beside the best match, a work that scores less than this is about something else. */
const LEAST_RELEVANCE = 0.5;
/** With no work above `best` the evidence is insufficient. Given one, any above `each` may be quoted. */
const LEAST_BEARING = { best: 0.33, each: 0.15 };

/** How much of the question a work holds, from 0 to 1. A word that it mentions once, outside its title, counts half. */
function bearing({ reading: { counts, title } }: Item, topic: Topic): number {
  const terms = topic.terms.filter(({ isSubject }) => isSubject);
  let [held, weight, words] = [0, 0, 0];
  for (const each of terms) {
    const firmness = title.terms.includes(each.term) ? 1 : Math.min(2, counts.get(each.term) ?? 0) / 2;
    // In a collection on the question's own subject its words are common, but must still weigh something.
    const floored = Math.max(1, each.weight);
    held += firmness * floored;
    weight += floored;
    if (firmness > 0) words++;
  }
  if (words < Math.min(2, terms.length) || words === 0) return 0;
  return Math.max(held / weight, (0.55 * words) / terms.length);
}

interface Candidate {
  item: Item;
  text: string;
  score: number;
}

function candidatesIn({ item, sentences }: Passage, { ranking }: Desk): Candidate[] {
  const { topic, chain = [], relevance, items } = ranking;
  const others = chain.includes(item) ? chain.filter((other) => other !== item) : [];
  const bridges = namesOf(item.reading).filter(({ terms }) =>
    others.some(
      ({ reading }) =>
        hasSequence(reading.title.terms, terms) ||
        (hasSequence(item.reading.title.terms, terms) && mentions(reading, terms)),
    ),
  );
  const { counts } = item.reading;
  const rank = chain.length > 0 ? -items.indexOf(item) / CHAINED_WORKS : (relevance.get(item) ?? 0);
  const standing = rank + 0.4 * coverage(topic, (term) => counts.has(term));
  const leanings = findingScores(item.reading.sentences);
  const worth = ({ text, terms }: Sentence): number => {
    const covered = coverage(topic, (term) => terms.includes(term));
    const isBridge = bridges.some((name) => hasSequence(terms, name.terms));
    if (covered === 0 && !isBridge) return 0;
    // Where a work says a word of the question only once or twice, that is the place to read.
    const seldom = coverage(topic, (term) => terms.includes(term) && (counts.get(term) ?? 0) <= 2);
    return 1 + covered + 0.3 * seldom + (chain.length > 0 ? 0 : (leanings.get(text) ?? 0)) + (isBridge ? 0.3 : 0);
  };
  const quotable = (all: readonly Sentence[]) =>
    all
      .map((sentence) => ({ item, text: sentence.text, score: worth(sentence) }))
      .filter(({ text, score }) => score > 0 && tokenize(text).length >= SHORTEST_QUOTATION)
      .map((candidate) => ({ ...candidate, score: candidate.score + standing }))
      .sort((a, b) => b.score - a.score);
  const fromAbstract = quotable(sentences);
  // News records have nothing but a headline.
  return fromAbstract.length > 0
    ? fromAbstract.slice(0, chain.length > 0 ? 2 : MOST_PER_WORK)
    : quotable([item.reading.title]);
}

/** The sentences that bear most on the question, best first, and the words of it that none of their works has. */
export function draftDigest(desk: Desk): Draft {
  const { topic, relevance, items, chain = [] } = desk.ranking;
  const chainCovers = coverage(topic, (term) => chain.some(({ reading }) => reading.counts.has(term))) >= 0.7;
  const bearings = new Map(desk.passages.map(({ item }) => [item, bearing(item, topic)]));
  const isAnswerable = chainCovers || [...bearings.values()].some((share) => share >= LEAST_BEARING.best);
  const bears = (item: Item) =>
    (bearings.get(item) ?? 0) >= LEAST_BEARING.each &&
    (chain.length > 0 ? items.indexOf(item) < CHAINED_WORKS : (relevance.get(item) ?? 0) >= LEAST_RELEVANCE);
  const candidates = desk.passages
    .filter(({ item }) => isAnswerable && (bears(item) || chain.includes(item)))
    .flatMap((passage) => candidatesIn(passage, desk))
    .sort((a, b) => b.score - a.score);

  // A sentence that several works share, as syndicated news does, is one quotation with several citations.
  const claims = new Map<string, Claim>();
  const quoted = new Set<Item>();
  for (const { item, text } of candidates) {
    const claim = claims.get(text) ?? { text, citations: [], kind: "quotation" };
    if (claims.size < MOST_QUOTATIONS) claims.set(text, claim);
    if (!claims.has(text) || claim.citations.some(({ id }) => id === item.id)) continue;
    claim.citations.push({ id: item.id, quote: text });
    quoted.add(item);
  }
  const read = quoted.size > 0 ? [...quoted] : desk.passages.map(({ item }) => item);
  const missing = missingWords(
    desk.text,
    read.map(({ reading }) => reading),
  );
  const describe = quoted.size > 0 ? desk.wording.notInQuotedWorks : desk.wording.notInWorksRead;
  return { claims: [...claims.values()], gaps: missing.length > 0 && read.length > 0 ? [describe(missing)] : [] };
}
