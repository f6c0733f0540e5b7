import { LumenError } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import type { Strategy, StrategyLine } from "../../query/strategy.ts";
import { allOf, anyOf, type Query, term } from "../../query/tree.ts";
import { type Concept, findConcepts, type Phrase } from "./concepts.ts";
import { wordVariants } from "./word-variants.ts";

/** Each further concept loses relevant papers, and narrowing can be measured later, so a draft asks little. */
const MOST_CONCEPTS = 2;

const wordQuery = (word: string): Query => anyOf(wordVariants(word).map((variant) => term(variant)));
const phraseQuery = (phrase: Phrase): Query => allOf(phrase.map(wordQuery));
const nameOf = (concept: Concept): string => concept.map((phrase) => phrase.join(" ")).join(" or ");

/** A line for each word of a plain concept, so that each has its own count and can be given synonyms. */
function blocksOf(concept: Concept): Omit<StrategyLine, "number">[] {
  const [phrase] = concept;
  if (phrase && concept.length === 1) return phrase.map((word) => ({ label: word, query: wordQuery(word) }));
  return [{ label: nameOf(concept), query: anyOf(concept.map(phraseQuery)) }];
}

/** A first strategy from the question alone, with what it assumes. */
export function draftStrategy(question: string): { strategy: Strategy; assumptions: Prose[] } {
  const { concepts, framing } = findConcepts(question);
  const blocks = new Map<string, Omit<StrategyLine, "number">>();
  for (const block of concepts.slice(0, MOST_CONCEPTS).flatMap(blocksOf))
    blocks.set(JSON.stringify(block.query), block);
  const unused = concepts.slice(MOST_CONCEPTS).map(nameOf);
  if (blocks.size === 0) {
    throw new LumenError("invalid", "empty-question", say`The question has no words to search for.`, {
      next: say`Name its topic, or give a strategy of your own.`,
    });
  }
  const lines = [...blocks.values()].map((block, index) => ({ ...block, number: index + 1 }));
  const combined = { number: lines.length + 1, query: allOf(lines.map(({ number }) => ({ kind: "line", number }))) };
  const leftOut = [...new Set([...unused, ...framing])].map((words) => say`"${words}"`);
  const assumptions: Prose[] = [
    say`The first draft uses the question's own words and their variants, in title, abstract and keywords; it has no synonyms.`,
    ...(leftOut.length > 0
      ? [say`The first draft leaves ${listed(leftOut)} to screening: relevant papers may put it otherwise.`]
      : []),
  ];
  return { strategy: { lines: lines.length > 1 ? [...lines, combined] : lines }, assumptions };
}
