import { tokenize } from "../../text/tokenize.ts";
import type { Claim } from "../brief.ts";
import type { Item } from "../evidence/evidence.ts";
import { hasSequence, namesOf } from "../evidence/names.ts";
import type { Passage } from "../evidence/passages.ts";
import type { Sentence } from "../evidence/reading.ts";
import { coverage, isFraming, missingWords, type Topic } from "../evidence/topic.ts";
import type { Desk, Draft } from "./roles.ts";

const MOST_QUOTATIONS = 12;
const MOST_PER_WORK = 3;
const SHORTEST_QUOTATION = 4;
/** Beside the best match, a work that scores less than this is about something else. */
const LEAST_RELEVANCE = 0.55;

const REPORTS_A_FINDING =
  /^(?:results?|conclusions?|findings|interpretation)\b|\b(?:we (?:\w+ )?(?:show|found|find|demonstrate|report|conclude)|(?:results?|findings|data) (?:\w+ )?(?:show|suggest|indicate|demonstrate|reveal)|associated with|significant)|結果|结果|發現|发现|顯示|显示|結論|结论/i;
const STATES_AN_AIM =
  /^(?:aims?|objectives?|purpose|methods?|design|setting|participants|main outcome|to \w+)\b|\b(?:whether|aim(?:s|ed)?|sought|we (?:\w+ )?(?:investigated?|examined?|assessed|tested|evaluated|studied|hypothesi[sz]ed?)|unclear|unknown|poorly understood|little is known)\b|©|\?$|旨在|目的|探[討讨]/i;

/** Whether a work holds enough of the question to be quoted for it. */
function bearsOn({ reading }: Item, topic: Topic): boolean {
  const terms = topic.terms.filter(({ term }) => !isFraming(term));
  const held = terms.filter(({ term }) => reading.counts.has(term)).length;
  // In a collection on the question's own subject its words are common, and weigh next to nothing.
  const share = Math.max(
    coverage(topic, (term) => reading.counts.has(term) || isFraming(term)),
    (0.8 * held) / (terms.length || 1),
  );
  return held >= Math.min(2, terms.length) && share >= (held >= 4 ? 0.35 : 0.5);
}

interface Candidate {
  item: Item;
  text: string;
  score: number;
}

function candidatesIn({ item, sentences }: Passage, { ranking }: Desk): Candidate[] {
  const { topic, chain = [], relevance } = ranking;
  const others = chain.includes(item) ? chain.filter((other) => other !== item) : [];
  const bridges = namesOf(item.reading).filter(({ terms }) =>
    others.some(({ reading }) => hasSequence(reading.title.terms, terms)),
  );
  const standing = chain.includes(item) ? 1.2 : (relevance.get(item) ?? 0);
  const worth = ({ text, terms }: Sentence): number => {
    const covered = coverage(topic, (term) => terms.includes(term));
    const isBridge = bridges.some((name) => hasSequence(terms, name.terms));
    if (covered === 0 && !isBridge) return 0;
    const tone = (REPORTS_A_FINDING.test(text) ? 0.12 : 0) - (STATES_AN_AIM.test(text) ? 0.25 : 0);
    return 1 + covered + tone + (isBridge ? 0.3 : 0);
  };
  const quotable = (all: readonly Sentence[]) =>
    all
      .map((sentence) => ({ item, text: sentence.text, score: worth(sentence) }))
      .filter(({ text, score }) => score > 0 && tokenize(text).length >= SHORTEST_QUOTATION)
      .map((candidate) => ({ ...candidate, score: candidate.score + standing }))
      .sort((a, b) => b.score - a.score);
  const fromAbstract = quotable(sentences);
  // News records have nothing but a headline.
  return fromAbstract.length > 0 ? fromAbstract.slice(0, MOST_PER_WORK) : quotable([item.reading.title]);
}

/** The sentences that bear most on the question, best first, and the words of it that none of their works has. */
export function draftDigest(desk: Desk): Draft {
  const { topic, relevance, chain = [] } = desk.ranking;
  const chainCovers = coverage(topic, (term) => chain.some(({ reading }) => reading.counts.has(term))) >= 0.7;
  const bearing = desk.passages.filter(({ item }) => (chainCovers && chain.includes(item)) || bearsOn(item, topic));
  const best = Math.max(...bearing.map(({ item }) => relevance.get(item) ?? 0));
  const candidates = bearing
    .filter(({ item }) => chain.includes(item) || (relevance.get(item) ?? 0) >= LEAST_RELEVANCE * best)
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
    `${desk.text}, ${desk.focus}`,
    read.map(({ reading }) => reading),
  );
  const describe = quoted.size > 0 ? desk.wording.notInQuotedWorks : desk.wording.notInWorksRead;
  return { claims: [...claims.values()], gaps: missing.length > 0 && read.length > 0 ? [describe(missing)] : [] };
}
