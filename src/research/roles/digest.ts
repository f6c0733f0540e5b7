import { tokenize } from "../../text/tokenize.ts";
import type { Claim } from "../brief.ts";
import type { Item } from "../evidence/evidence.ts";
import { findingScore, withoutLabel } from "../evidence/findings.ts";
import { hasSequence, mentions, namesOf } from "../evidence/names.ts";
import type { Passage } from "../evidence/passages.ts";
import type { Sentence } from "../evidence/reading.ts";
import { coverage, coverageBy, missingWords } from "../evidence/topic.ts";
import type { Desk, Draft } from "./roles.ts";
import { bearing, isSufficient } from "./sufficiency.ts";

const MOST_QUOTATIONS = 12;
const MOST_PER_WORK = 5;
/** A work that holds this much of the question in one sentence, or its title, speaks to all of it. */
const WHOLE_QUESTION = 0.75;
/** Past the first few works, an answer to a question of fact gains only namesakes. */
const CHAINED_WORKS = 4;
const SHORTEST_QUOTATION = 4;
/** Beside the best match, a work that scores less than this is about something else. */
const LEAST_RELEVANCE = 0.5;
const LEAST_BEARING = 0.15;

interface Candidate {
  item: Item;
  text: string;
  score: number;
  isFinding: boolean;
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
  const { reading } = item;
  const rank = chain.length > 0 ? -items.indexOf(item) / CHAINED_WORKS : (relevance.get(item) ?? 0);
  const standing = rank + 0.3 * coverageBy(topic, [reading.title, ...reading.sentences]);
  const quotable = (sentence: Sentence): Candidate[] => {
    const text = sentence === reading.title ? sentence.text : withoutLabel(sentence.text);
    const held = topic.termsIn(sentence);
    const isBridge = bridges.some((name) => hasSequence(sentence.terms, name.terms));
    if ((held.size === 0 && !isBridge) || tokenize(text).length < SHORTEST_QUOTATION) return [];
    const covered = (coverageBy(topic, [sentence]) + held.size / topic.terms.length) / 2;
    // Where a work says a word of the question only once or twice, that is the place to read.
    const seldom = coverage(topic, (term) => held.has(term) && (reading.counts.get(term) ?? 0) <= 2);
    const leaning = chain.length > 0 ? 0 : findingScore(reading, sentence);
    const score = standing + 1.5 * covered + 0.5 * seldom + leaning + (isBridge ? 0.3 : 0);
    return [{ item, text, score, isFinding: leaning >= 0 }];
  };
  const fromAbstract = sentences.flatMap(quotable).sort((a, b) => b.score - a.score);
  // News records have nothing but a headline.
  return fromAbstract.length > 0 ? fromAbstract : quotable(reading.title);
}

/** Where many works speak to the whole question each gives one sentence, and where few do they give several. */
function quotationsPerWork(passages: readonly Passage[], { topic, chain }: Desk["ranking"]): number {
  if (chain) return 2;
  const whole = passages.filter(({ item: { reading } }) =>
    [reading.title, ...reading.sentences].some((sentence) => coverageBy(topic, [sentence]) >= WHOLE_QUESTION),
  );
  return Math.max(1, Math.min(MOST_PER_WORK, Math.round(MOST_QUOTATIONS / whole.length)));
}

/** Aims and methods are quoted only to fill a digest that has few findings. */
function chooseQuotations(passages: readonly Passage[], desk: Desk): Candidate[] {
  const most = quotationsPerWork(passages, desk.ranking);
  const byWork = passages.map((passage) => candidatesIn(passage, desk));
  const best = (isWanted: (candidate: Candidate) => boolean) =>
    byWork.flatMap((candidates) => candidates.filter(isWanted).slice(0, most)).sort((a, b) => b.score - a.score);
  const findings = best(({ isFinding }) => isFinding);
  return most <= 2 && findings.length >= MOST_QUOTATIONS / 2
    ? findings
    : best(() => true).filter(({ isFinding }, place) => isFinding || place < MOST_QUOTATIONS / 2);
}

/** The sentences that bear most on the question, best first, and the words of it that none of their works has. */
export function draftDigest(desk: Desk): Draft {
  const { topic, relevance, items, chain = [] } = desk.ranking;
  const isAnswerable = isSufficient(
    desk.passages.map(({ item }) => item),
    desk.ranking,
  );
  const bears = (item: Item) =>
    bearing(item, topic) >= LEAST_BEARING &&
    (chain.length > 0 ? items.indexOf(item) < CHAINED_WORKS : (relevance.get(item) ?? 0) >= LEAST_RELEVANCE);
  const bearingOnIt = desk.passages.filter(({ item }) => isAnswerable && (bears(item) || chain.includes(item)));
  const candidates = chooseQuotations(bearingOnIt, desk);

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
