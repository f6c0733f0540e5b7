import { contentTerms } from "../../relevance/terms.ts";
import { recordKey, splitRecordKey } from "../../works/record.ts";
import { jurisdictionsIn, withoutJurisdictions } from "../clarify/jurisdictions.ts";
import { scoreChains } from "./chains.ts";
import type { Evidence, Item } from "./evidence.ts";
import { namesIn } from "./names.ts";
import { scoreRelevance } from "./relevance.ts";
import { type CountTerms, readTopic, type Topic } from "./topic.ts";

export interface Ranking {
  topic: Topic;
  /** Best first. */
  items: Item[];
  /** How well each item's own words match, where the best is 1. */
  relevance: Map<Item, number>;
  /** Set for a question of fact about something named: the records that answer it together. */
  chain: Item[] | undefined;
  /** The keys of the records that the best hits cite, most cited first. */
  cited: string[];
}

const CITING_HITS = 20;
const SHARE_PASSED_ON = 0.25;
const LONGEST_ENTRY_TITLE = 5;

const descending = <Key>(scores: ReadonlyMap<Key, number>): Key[] =>
  [...scores].sort(([, a], [, b]) => b - a).map(([key]) => key);

/**
 * Following names pays for facts about named things, and in collections of entries on such things. In abstracts the
 * rare names are those of methods and places, which lead away from the question.
 */
function followsNames(question: string, best: readonly Item[]): boolean {
  const isEntry = ({ reading: { title }, record }: Item) =>
    title.terms.length > 0 && title.terms.length <= LONGEST_ENTRY_TITLE && !record.doi && !record.venue;
  const asksForAFact = /^(?:who|whom|whose|where|when)\b/i.test(question) && namesIn(question).length > 0;
  const isQuestion = /\b(?:who|whom|whose|where|when|which|what|how)\b|[?？誰谁哪]/i.test(question);
  return asksForAFact || (isQuestion && best.filter(isEntry).length > best.length / 2);
}

/** Each of the best hits passes a share of its score to the papers that it cites. */
function citationScores(scores: ReadonlyMap<Item, number>): Map<string, number> {
  const passed = new Map<string, number>();
  for (const item of descending(scores).slice(0, CITING_HITS)) {
    const { source } = splitRecordKey(item.keys[0] ?? "");
    for (const id of new Set(item.record.references)) {
      const key = recordKey(source, id);
      passed.set(key, (passed.get(key) ?? 0) + SHARE_PASSED_ON * (scores.get(item) ?? 0));
    }
  }
  return passed;
}

/** Orders the evidence for a question. Works that lack the words of a chosen scope or entity go last. */
export async function rankEvidence(
  evidence: Evidence,
  { text, focus }: { text: string; focus: string },
  countTerms: CountTerms,
  earlier?: Topic,
): Promise<Ranking> {
  const { items } = evidence;
  // A country goes by several names, so none of them is asked of a work as a word.
  const topic = await readTopic(text, focus && withoutJurisdictions(focus), countTerms, earlier);
  const matches = scoreRelevance(items, topic);
  const most = Math.max(...matches) || 1;
  const relevance = new Map(items.map((item, index) => [item, (matches[index] ?? 0) / most]));

  const chains = followsNames(text, descending(relevance).slice(0, 10))
    ? await scoreChains(items, matches, topic, countTerms)
    : undefined;
  const scores = new Map(items.map((item, index) => [item, chains?.scores[index] ?? relevance.get(item) ?? 0]));
  const cited = citationScores(relevance);
  for (const [key, share] of cited) {
    const item = evidence.withKey(key);
    if (item) scores.set(item, (scores.get(item) ?? 0) + share);
  }
  const ordered = descending(scores);
  const inFocus = hasFocus({ text, focus });
  return {
    topic,
    items: [...ordered.filter(inFocus), ...ordered.filter((item) => !inFocus(item))],
    relevance,
    chain: chains?.best,
    cited: descending(cited),
  };
}

/** Whether a work has any word that the focus adds to the question. A country counts under any of its names. */
export function hasFocus({ text, focus }: { text: string; focus: string }): (item: Item) => boolean {
  if (!focus) return () => true;
  const [place] = jurisdictionsIn(focus);
  if (place) return ({ record }) => jurisdictionsIn(`${record.title} ${record.abstract}`).includes(place);
  const asked = contentTerms(text);
  const terms = contentTerms(focus).filter((term) => !asked.includes(term));
  return ({ reading }) => terms.length === 0 || terms.some((term) => reading.counts.has(term));
}
