import { english, type Prose, say } from "../../base/phrase.ts";
import { compilePlaces, compileQuery, Searchable } from "../../query/evaluate.ts";
import { sharedFields, withFields } from "../../query/shape.ts";
import { allOf, anyOf, DEFAULT_FIELDS, nodesOf, type Query, type Term, term } from "../../query/tree.ts";
import { contentWordAt, isFiller, stem } from "../../relevance/terms.ts";
import { isUnspaced, tokenize } from "../../text/tokenize.ts";
import { parseHeading } from "../../works/headings.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Probe } from "./probe.ts";
import { isBlock, type Requirement } from "./requirements.ts";
import { TermForms } from "./term-forms.ts";

/** A way in which a paper that fails a block names that block's concept. */
export interface OwnWord {
  text: string;
  /** Where the words alone do not say why the block misses them. */
  note?: Prose;
  /** Finds the paper, when ORed with the block. */
  query: Query;
  /** Another form of one of the block's terms, or a heading that names it. Any other word is only a guess. */
  isForm: boolean;
  /** How likely it is to mean the same. Only the order among one paper's words counts. */
  score: number;
}

const TEXT = ["title", "abstract", "keywords"] as const;
const WEIGHT = {
  sameWords: 8,
  spelling: 4,
  neighbours: 2,
  title: 1,
  keyword: 0.7,
  repeats: 0.5,
  phrase: 0.3,
  company: 5,
};

const likeliestFirst = (a: OwnWord, b: OwnWord): number => Number(b.isForm) - Number(a.isForm) || b.score - a.score;

export const termsIn = (query: Query): Term[] => nodesOf(query).filter((node) => node.kind === "term");

function trigrams(word: string): string[] {
  return isUnspaced(word) ? [...word] : Array.from({ length: word.length - 2 }, (_, at) => word.slice(at, at + 3));
}

/** From 0 to 1. Near spellings and shared parts ("phone", "smartphone") count; a chance syllable does not. */
function likeness(a: string, b: string): number {
  if (stem(a) === stem(b)) return 1;
  const [first, second] = [trigrams(stem(a)), trigrams(stem(b))];
  const shared = first.filter((gram) => second.includes(gram)).length;
  const share = shared / Math.max(1, Math.min(first.length, second.length));
  return share >= 0.5 && (shared >= 2 || isUnspaced(a)) ? share * 0.8 : 0;
}

/** The share of the block's matches in other papers that have each word before ("<word") or after (">word") them. */
function neighboursOf(block: Query, others: readonly Searchable[]): Map<string, number> {
  const counts = new Map<string, number>();
  const terms = termsIn(block);
  if (terms.length === 0) return counts;
  const find = compilePlaces(withFields(anyOf(terms), TEXT));
  let places = 0;
  for (const field of TEXT) {
    for (const tokens of others.flatMap((other) => other.tokens(field))) {
      for (const { from, to } of find(field, tokens)) {
        places++;
        const sides = { "<": contentWordAt(tokens, from - 1), ">": contentWordAt(tokens, to) };
        for (const [side, word] of Object.entries(sides)) {
          if (word) counts.set(side + stem(word), (counts.get(side + stem(word)) ?? 0) + 1);
        }
      }
    }
  }
  return new Map([...counts].map(([neighbour, count]) => [neighbour, count / places]));
}

interface Use {
  words: string[];
  count: number;
  neighbours: number;
  inTitle: boolean;
  isKeyword: boolean;
}

/** Each word and pair of words of the paper that no other block already stands for. */
function usesIn(paper: Searchable, otherBlocks: Term[], neighbours: Map<string, number>): Map<string, Use> {
  const findTaken = otherBlocks.length > 0 ? compilePlaces(withFields(anyOf(otherBlocks), TEXT)) : () => [];
  const uses = new Map<string, Use>();
  for (const field of TEXT) {
    for (const tokens of paper.tokens(field)) {
      const taken = findTaken(field, tokens);
      const wordAt = (at: number) => {
        const word = taken.some(({ from, to }) => at >= from && at < to) ? undefined : contentWordAt(tokens, at);
        return word && word.length > 1 && !/^\d+$/.test(word) ? word : undefined;
      };
      const beside = (side: string, at: number) => neighbours.get(side + stem(contentWordAt(tokens, at) ?? "")) ?? 0;
      tokens.forEach((_, at) => {
        const [first, second] = [wordAt(at), wordAt(at + 1)];
        if (!first) return;
        for (const words of second && !isUnspaced(first + second) ? [[first], [first, second]] : [[first]]) {
          const text = words.join(" ");
          const use = uses.get(text) ?? { words, count: 0, neighbours: 0, inTitle: false, isKeyword: false };
          use.count++;
          use.neighbours = Math.max(use.neighbours, beside("<", at - 1) + beside(">", at + words.length));
          use.inTitle ||= field === "title";
          use.isKeyword ||= field === "keywords" && tokens.length === words.length;
          uses.set(text, use);
        }
      });
    }
  }
  return uses;
}

/** The block's own words, in another field or not side by side. */
function loosened(paper: Searchable, terms: readonly Term[]): OwnWord[] {
  return terms.flatMap(({ text }): OwnWord[] => {
    const [first, second, third] = text.split(/\s+/).map((word) => term(word));
    const forms: [Prose, Query][] = [[say`outside the fields searched`, term(text)]];
    if (first && second && !third) {
      forms.push([say`not as a phrase`, { kind: "near", left: first, right: second, distance: 3, ordered: false }]);
    }
    const [note, query] = forms.find(([, form]) => compileQuery(form)(paper)) ?? [];
    return query ? [{ text, note, query, isForm: true, score: WEIGHT.sameWords }] : [];
  });
}

/**
 * What a paper says in place of a block that it fails, likeliest first. A word is a likely stand-in when it is spelt
 * like one of the block's, or stands between the same words as the block's do in the `others`, which meet it.
 */
export function ownWords(
  record: SourceRecord,
  block: Requirement,
  all: readonly Requirement[],
  others: readonly Searchable[],
): OwnWord[] {
  const paper = new Searchable(record);
  const terms = termsIn(block.query);
  const names = nodesOf(block.query).flatMap((node) => (node.kind === "heading" ? [node.name] : []));
  const sought = [...terms.map(({ text }) => text), ...names].flatMap((text) => {
    const tokens = tokenize(text);
    return [...tokens.flatMap((_, at) => contentWordAt(tokens, at) ?? []), tokens.join("")];
  });
  const spelling = (words: readonly string[]) =>
    Math.max(0, ...sought.flatMap((each) => [...words, words.join("")].map((word) => likeness(word, each))));
  const otherBlocks = all.filter((each) => isBlock(each) && each !== block).flatMap(({ query }) => termsIn(query));
  const fields = sharedFields(block.query) ?? DEFAULT_FIELDS;

  const inFields = (text: string) =>
    fields === DEFAULT_FIELDS || compileQuery(term(text, fields))(paper) ? term(text, fields) : term(text);
  const termForms = [...terms.map(({ text }) => text), ...names].map((text) => new TermForms(text));
  const texts = TEXT.flatMap((field) => paper.tokens(field));
  const same = loosened(paper, terms);
  const forms = [...new Set(termForms.flatMap((each) => texts.flatMap((tokens) => each.in(tokens))))]
    .filter((text) => !same.some((each) => each.text === text))
    .map((text): OwnWord => ({ text, query: inFields(text), isForm: true, score: WEIGHT.sameWords }));

  const uses = [...usesIn(paper, otherBlocks, neighboursOf(block.query, others))].filter(
    ([text, { words }]) =>
      !words.every(isFiller) &&
      !forms.some((each) => each.text === text) &&
      !termForms.some((each) => each.hasAsPart(words)),
  );
  const words = uses.map(([text, use]): OwnWord => {
    const isPhrase = use.words.length > 1;
    const score =
      WEIGHT.spelling * spelling(use.words) * (isPhrase && use.count === 1 ? 0.6 : 1) +
      WEIGHT.neighbours * Math.sqrt(use.neighbours) +
      WEIGHT.title * Number(use.inTitle) +
      WEIGHT.keyword * Number(use.isKeyword) +
      WEIGHT.repeats * Math.log2(use.count) +
      WEIGHT.phrase * Number(isPhrase && use.count > 1);
    return { text, query: inFields(text), isForm: false, score };
  });
  const headings = (record.mesh ?? []).map(parseHeading).map(({ name, major }): OwnWord => {
    const query = { kind: "heading", vocabulary: "mesh", name, explode: false, major: false, subheadings: [] } as const;
    const isForm = termForms.some((each) => each.isNamedBy(tokenize(name)));
    const score = WEIGHT.spelling * (isForm ? 1 : spelling(tokenize(name))) + WEIGHT.keyword * Number(major);
    return { text: name, note: say`heading`, query, isForm, score };
  });
  return [...same, ...forms, ...words, ...headings].filter(({ score }) => score >= WEIGHT.keyword).sort(likeliestFirst);
}

const MOST_WEIGHED = 30;
/** A word with about this many hits has shown half of what company it keeps. */
const HALF_PROVEN = 5;

/**
 * Weighs in what a library can count for nothing: papers that use one name of a concept often use another too.
 * Papers that meet the other blocks are left out, or every word of the topic would seem such a name.
 */
export async function weighByCompany(words: readonly OwnWord[], block: Requirement, probe: Probe): Promise<OwnWord[]> {
  const others = probe.requirements.filter((each) => isBlock(each) && each !== block).map(({ query }) => query);
  const offTopic = (include: Query): Query =>
    others.length > 0 ? { kind: "not", include, exclude: allOf(others) } : include;
  const weighed: OwnWord[] = [];
  for (const word of words.slice(0, MOST_WEIGHED)) {
    const hits = (await probe.count(word.query)) ?? 0;
    const alone = (await probe.count(offTopic(word.query))) ?? 0;
    const together = (await probe.count(offTopic(allOf([word.query, block.query])))) ?? 0;
    const company = Math.sqrt(together / (alone + HALF_PROVEN));
    weighed.push({ ...word, score: (word.score + WEIGHT.company * company) * Math.sqrt(hits / (hits + HALF_PROVEN)) });
  }
  return weighed.sort(likeliestFirst);
}

export const shownAs = ({ text, note }: OwnWord, words: Prose = text): Prose =>
  note ? say`${words} (${note})` : words;

const WORTH_NAMING = 0.6;

/** The first few, leaving out any that is far less likely than the first (as a guess is than a form), or repeats a word of an earlier one. */
export function distinctWords(words: readonly OwnWord[], most: number): OwnWord[] {
  const seen = new Set<string>();
  const chosen: OwnWord[] = [];
  const [first] = words;
  const rivals = words.filter(({ isForm, score }) => isForm === first?.isForm && score >= first.score * WORTH_NAMING);
  for (const word of rivals) {
    const stems = tokenize(english(shownAs(word))).map(stem);
    if (chosen.length === most || stems.some((each) => seen.has(each))) continue;
    chosen.push(word);
    for (const each of stems) seen.add(each);
  }
  return chosen;
}
