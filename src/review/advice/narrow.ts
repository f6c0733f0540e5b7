import { say } from "../../base/phrase.ts";
import { counted, formatCount } from "../../base/wording.ts";
import { compileQuery, Searchable, textFieldsOf } from "../../query/evaluate.ts";
import { parseQuery } from "../../query/read.ts";
import { sharedFields, withFields } from "../../query/shape.ts";
import { anyOf, hasPositions, type Query, type Term, term } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import { type Corpus, TEXT_END } from "../../relevance/corpus.ts";
import { contentTerms, isStopWord, stem } from "../../relevance/terms.ts";
import { tokenize } from "../../text/tokenize.ts";
import type { Examination } from "../diagnosis/examine.ts";
import { termsIn } from "../diagnosis/own-words.ts";
import { isBlock, nameOf } from "../diagnosis/requirements.ts";
import type { TermShare } from "../diagnosis/terms.ts";
import type { Plan } from "../plan/plan.ts";
import { MOST_TERMS, placeOf, propose, type Tried } from "./candidates.ts";
import type { Evidence } from "./evidence.ts";
import { heavyTerms, percent } from "./noise.ts";
import { type Mask, sizeOf } from "./record-index.ts";
import type { Candidate } from "./suggestion.ts";

/** An edit is not worth reading unless it removes this share of the hits. */
const SMALLEST_CUT = 0.05;
/** How many points of hits removed make up for one point of relevant papers lost. */
const PRICE_OF_LOSS = 3;
/** Reviews aim at 95% recall, so each point lost beyond that counts twice. */
const USUAL_LOSS = 0.05;
/** Of two edits that do much the same, the one with fewer new terms is easier to defend. */
const PRICE_OF_TERM = 0.001;
const LARGEST_LOSS = 0.25;
/** The start of the ranking, where most of the relevant papers are. */
const LIKELY_SHARE = 0.2;
const MOST_EXCLUDED_WORDS = 6;
const DISTANCES = [5, 10, 15];

interface Ground {
  plan: Plan;
  question: string;
  lead: Examination;
  evidence: Evidence;
}
type Rule = (ground: Ground) => Candidate[];

const conceptBlocks: Rule = ({ plan, lead, evidence }) =>
  evidence.pool.suggestNarrowing().map(({ clause, query, recall }) => {
    const { length } = evidence.relevant;
    const rationale =
      length > 0
        ? say`These words cover the hits that are most like the ${counted(length, "relevant paper")} so far, and few of the others.`
        : say`These words cover the hits that are most like the question, and few of the others.`;
    const description = say`Add a concept block of ${counted(termsIn(query).length, "term")}`;
    return {
      ...propose(plan, lead.probe, "ADD_CONCEPT_BLOCK", { kind: "require", clause }, rationale, description),
      heldOutRecall: recall,
    };
  });

/** Dropping "rat" while "rats" stays would select papers by their grammar. */
function hasOtherForm({ term, without }: TermShare): boolean {
  const stemsOf = ({ text }: Term) => tokenize(text).map(stem).join(" ");
  return term.kind === "term" && termsIn(without).some((other) => stemsOf(other) === stemsOf(term));
}

const noisyTerms: Rule = ({ plan, lead, evidence }) =>
  heavyTerms(lead, plan.limits, evidence)
    .filter((each) => !hasOtherForm(each))
    .map(({ line, written, termLine, term, share }) => {
      const rationale = say`${percent(share)} of the hits in ${lead.probe.source.info.name} come from this term alone.`;
      const edit = { kind: "remove", line, target: printQuery(written) } as const;
      return propose(
        plan,
        lead.probe,
        "DROP_NOISY_TERM",
        edit,
        rationale,
        say`Drop ${printQuery(term)} from line ${termLine}`,
      );
    });

const fieldRestrictions: Rule = ({ plan, lead: { probe } }) =>
  probe.requirements.filter(isBlock).flatMap((block) => {
    const searched = termsIn(block.query).map(({ fields }) => textFieldsOf(fields));
    if (!searched.some((fields) => fields.includes("abstract"))) return [];
    // A term must not be moved into a field that it does not search now.
    const narrower = ([["title"], ["title", "keywords"]] as const).filter((only) =>
      only.every((field) => searched.every((fields) => fields.includes(field))),
    );
    return narrower.map((only) => {
      const edit = { kind: "replace", ...placeOf(block), clause: printQuery(withFields(block.query, only)) } as const;
      const rationale = say`Hits that name this concept only in the abstract often mention it in passing.`;
      return propose(
        plan,
        probe,
        "ADD_FIELD_RESTRICTION",
        edit,
        rationale,
        only.length === 1
          ? say`Search ${nameOf(block)} in the title only`
          : say`Search ${nameOf(block)} in the title and keywords only`,
      );
    });
  });

const proximity: Rule = ({ plan, lead: { probe }, evidence }) => {
  const blocks = probe.requirements.filter(isBlock).filter(({ query }) => hasPositions(query) && sharedFields(query));
  const relevant = evidence.relevant.map(({ record }) => new Searchable(record));
  const [first, ...others] = blocks.slice(0, 3);
  return others.flatMap((second) => {
    if (!first || termsIn(first.query).length + termsIn(second.query).length > MOST_TERMS) return [];
    const both = relevant.filter(compileQuery({ kind: "and", operands: [first.query, second.query] }));
    const near = DISTANCES.map(
      (distance) => ({ kind: "near", left: first.query, right: second.query, distance, ordered: false }) as const,
    ).find((query) => both.every(compileQuery(query)));
    if (!near) return [];
    const description = say`Require ${nameOf(first)} within ${near.distance} words of ${nameOf(second)}`;
    const rationale = say`With AND, the two concepts may stand in unrelated sentences.`;
    return [
      propose(
        plan,
        probe,
        "TIGHTEN_TO_PROXIMITY",
        { kind: "require", clause: printQuery(near) },
        rationale,
        description,
      ),
    ];
  });
};

/** Starts a little before the oldest relevant paper, and before nearly all of the likely ones. It would lose undated ones too. */
const dateRange: Rule = ({ plan, lead, evidence }) => {
  const likely = evidence.likeliest(LIKELY_SHARE);
  for (const { key } of evidence.relevant) likely[evidence.rowOf(key)] = 1;
  const years = evidence.hits
    .filter((_, row) => likely[row])
    .map(({ record }) => record.year ?? 0)
    .sort((a, b) => a - b);
  const oldest = Math.min(...evidence.relevant.flatMap(({ record }) => record.year ?? []));
  const from = Math.min(years[Math.floor(years.length * 0.03)] ?? Number.NaN, oldest - 1);
  if (!(from >= 1000)) return [];
  const since = years.filter((year) => year >= from).length / years.length;
  const rationale = say`${percent(since)} of the ${formatCount(years.length)} likeliest hits are from ${from} or later. A date limit needs a reason from the topic itself.`;
  const edit = { kind: "set-limits", limits: { ...plan.limits, from: String(from) } } as const;
  return [propose(plan, lead.probe, "NARROW_DATE_RANGE", edit, rationale, say`Search from ${from} onwards`)];
};

/** For each word of the corpus, how many of the first rows have it in their title, and how many `likely` ones. */
function titleCounts({ vocabulary, stream, starts }: Corpus, rows: number, likely: Mask) {
  const [inAll, inLikely] = [new Int32Array(vocabulary.size), new Int32Array(vocabulary.size)];
  for (let row = 0; row < rows; row++) {
    for (let start = starts[row] ?? 0, at = start; stream[at] !== TEXT_END; at++) {
      const word = stream[at] ?? 0;
      let first = start;
      while (stream[first] !== word) first++;
      if (first < at) continue;
      inAll[word] = (inAll[word] ?? 0) + 1;
      if (likely[row]) inLikely[word] = (inLikely[word] ?? 0) + 1;
    }
  }
  return { inAll, inLikely };
}

/** Only in titles, where a word says what a paper is about: a NOT on abstracts removes every paper that mentions it. */
const exclusion: Rule = ({ plan, question, lead, evidence }) => {
  const { hits, relevant } = evidence;
  const { corpus } = evidence.read;
  const likely = evidence.likeliest(0.4);
  const { inAll, inLikely } = titleCounts(corpus, hits.length, likely);
  const spared = new Set(
    contentTerms([question, plan.strategy, ...relevant.map(({ record }) => record.title)].join(" ")),
  );
  const fewest = Math.max(5, hits.length / 200);
  const common: [string, number][] = [];
  for (let word = 0; word < inAll.length; word++) {
    const count = inAll[word] ?? 0;
    if (count >= fewest && (inLikely[word] ?? 0) <= count / 20) common.push([corpus.vocabulary.wordAt(word), count]);
  }
  const words = common
    .filter(([word]) => /^\p{L}{4,}$/u.test(word) && !isStopWord(word) && !spared.has(stem(word)))
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_EXCLUDED_WORDS)
    .map(([word]): Query => term(word, ["title"]));
  if (words.length === 0) return [];
  const rationale = say`These title words are common among the least likely hits, and rare among the likely ones.`;
  return [
    propose(
      plan,
      lead.probe,
      "ADD_EXCLUSION_TERM",
      { kind: "exclude", clause: printQuery(anyOf(words)) },
      rationale,
      say`Exclude ${counted(words.length, "title word")}`,
    ),
  ];
};

export const narrowingCandidates = (ground: Ground): Candidate[] =>
  [conceptBlocks, noisyTerms, fieldRestrictions, proximity, dateRange, exclusion].flatMap((rule) => rule(ground));

/** By what they do to the pool, the best first. One that loses a relevant paper, or costs too much, is left out. */
export function rankNarrowings(tried: readonly Tried[], evidence: Evidence): Tried[] {
  const { hits, relevant } = evidence;
  const likely = evidence.likeliest(LIKELY_SHARE);
  const harmless = tried.filter(({ trial }) => !relevant.some(({ record }) => trial.harms(record)));
  evidence.index.prepare(harmless.flatMap(({ trial }) => trial.newQueries));
  return harmless
    .flatMap((each) => {
      const kept = each.trial.keptOf(evidence);
      const cut = 1 - sizeOf(kept.subarray(0, hits.length)) / hits.length;
      if (cut < SMALLEST_CUT) return [];
      const { edit, heldOutRecall } = each.candidate;
      const { recall } = evidence.recall(kept, heldOutRecall);
      // With recall unknown, the ranking still tells a careful edit from a blind one.
      const likelyLost = sizeOf(likely.map((bit, row) => (kept[row] ? 0 : bit))) / Math.max(1, sizeOf(likely));
      const loss = recall ? 1 - recall.estimate : likelyLost;
      const isTooCostly = recall ? loss > Math.min(LARGEST_LOSS, cut / 2) : loss > cut * 0.8;
      const length = edit.kind === "require" || edit.kind === "exclude" ? termsIn(parseQuery(edit.clause)).length : 0;
      const price = PRICE_OF_LOSS * (loss + Math.max(0, loss - USUAL_LOSS)) + PRICE_OF_TERM * length;
      return isTooCostly ? [] : [{ each, merit: cut - price }];
    })
    .sort((a, b) => b.merit - a.merit)
    .map(({ each }) => each);
}
