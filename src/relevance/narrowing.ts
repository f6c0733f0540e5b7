import { anyOf, type Query, term } from "../query/tree.ts";
import { TEXT_END } from "./corpus.ts";
import { chooseCover } from "./cover.ts";
import type { Labels, Model } from "./ranker.ts";
import { matchTerms, type SearchTerm, type TermFinder, termFinderOf, titleTermsOf } from "./search-terms.ts";
import type { TermMatrix } from "./term-matrix.ts";
import { isFiller } from "./terms.ts";
import type { Tuning } from "./tuning.ts";

/** The recommended clause comes first, then a more careful and a bolder one. */
const BOLDNESSES = [1, 0.6, 1.6];
const MOST_TERMS = 40;
const MOST_CANDIDATES = 800;

export interface Fitting {
  readonly matrix: TermMatrix;
  readonly tuning: Tuning;
  readonly model: Model;
  readonly labels: Labels;
  readonly relevant: readonly number[];
  /** A random sample of the unlabelled rows. */
  readonly sample: readonly number[];
  readonly chance: (row: number) => number;
  /** How many judged-relevant papers go with a sample of this size. */
  readonly found: number;
  /** The recommended clause cuts a record whose chance is below this share of the average. */
  readonly threshold: number;
}

export interface Clause {
  readonly query: Query;
  /** 1 for each row of the matrix that the query matches. */
  readonly kept: Uint8Array;
}

/** OR-blocks that keep every relevant row and the likely ones, and as few others as they can. */
export function fitClauses(fitting: Fitting): Clause[] {
  const { matrix, tuning, labels, relevant, sample, chance, found } = fitting;
  const size = sample.length + labels.size;
  const expected = sample.reduce((sum, row) => sum + chance(row), found);
  const averageChance = Math.max(1, expected) / size;
  const worth = new Float64Array(matrix.corpus.size);
  for (const row of sample) worth[row] = chance(row) / averageChance;
  for (const row of relevant) worth[row] = 1 / averageChance;

  const termOf = termFinderOf(matrix);
  const candidates = candidatesOf(fitting, termOf, worth);
  const limits = { most: MOST_TERMS, leastGain: tuning.leastGain * size, overhead: tuning.termOverhead * size };
  const blocks = BOLDNESSES.map((each) => each * fitting.threshold).flatMap((threshold) => {
    const gains = worth.map((each, row) =>
      labels.get(row) ? Math.max(each, tuning.relevantGain * size) : each - threshold,
    );
    const block = protect(fitting, termOf, (spare) =>
      chooseCover(candidates, gains, { ...limits, most: MOST_TERMS - spare }).map((candidate) => candidate.term),
    );
    return block.length > 0 ? [block] : [];
  });

  const used = [...new Set(blocks.flat())];
  const matches = matchTerms(matrix.corpus, used, [...worth.keys()]);
  const rowsOf = (each: SearchTerm) => matches[used.indexOf(each)] ?? [];
  return blocks.map((block) => {
    const kept = new Uint8Array(worth.length);
    for (const each of block) for (const row of rowsOf(each)) kept[row] = 1;
    return { query: queryOf(block.toSorted((a, b) => rowsOf(b).length - rowsOf(a).length)), kept };
  });
}

/** The subject terms of the relevant papers and the question, anywhere or in the title, that go most with relevance. */
function candidatesOf(
  { matrix, tuning, model, labels, relevant, sample }: Fitting,
  termOf: TermFinder,
  worth: Float64Array,
): { term: SearchTerm; rows: number[] }[] {
  const rows = [...sample, ...labels.keys()].sort((a, b) => a - b);
  const titleCounts = titleTermsOf(matrix, termOf, rows);
  // "Studied" is no filler, but its term `stud*` mostly finds "study", which is.
  const isProse = ({ columns }: SearchTerm) => columns.every((column) => isFiller(matrix.labels[column] ?? ""));
  const subjects = [...titleCounts].flatMap(([each, count]) =>
    count >= 2 && weightOf(model, each) > 0 && !isProse(each) ? [each] : [],
  );
  const questionRow = matrix.corpus.size - 1;
  const attested = matchTerms(matrix.corpus, subjects, [...relevant, questionRow]);
  const favoured = subjects
    .filter((_, index) => attested[index]?.length)
    .flatMap((each) => (each.first === TEXT_END ? [each, { ...each, titleOnly: true }] : [each]));
  const matches = matchTerms(matrix.corpus, favoured, rows);
  return favoured
    .map((each, index) => {
      const rows = matches[index] ?? [];
      const lift = rows.reduce((sum, row) => sum + (worth[row] ?? 0) - tuning.neutralWorth, 0) / Math.sqrt(rows.length);
      return { term: each, rows, lift };
    })
    .filter(({ term, rows }) => term.titleOnly || (titleCounts.get(term) ?? 0) >= tuning.titleShare * rows.length)
    .sort((a, b) => b.lift - a.lift)
    .slice(0, MOST_CANDIDATES);
}

const weightOf = ({ weights }: Model, { columns }: SearchTerm): number =>
  columns.reduce((sum, column) => sum + (weights[column] ?? 0), 0);

/**
 * Fits a block, then adds the best word of each relevant row that it misses, fitting again with spare places if it
 * grows too long. The block is empty if no short one keeps them all.
 */
function protect(
  { matrix, model, relevant }: Fitting,
  termOf: TermFinder,
  choose: (spare: number) => SearchTerm[],
): SearchTerm[] {
  for (let spare = 0; spare < MOST_TERMS;) {
    const block = choose(spare);
    const kept = new Set(matchTerms(matrix.corpus, block, relevant).flat());
    for (const row of relevant) {
      if (kept.has(row)) continue;
      const [best] = [...matrix.corpus.wordsOf(row)]
        .flatMap((word) => termOf(word) ?? [])
        .sort((a, b) => weightOf(model, b) - weightOf(model, a));
      if (!best) return [];
      block.push(best);
      for (const other of matchTerms(matrix.corpus, [best], relevant).flat()) kept.add(other);
    }
    if (block.length <= MOST_TERMS) return block;
    spare += block.length - MOST_TERMS;
  }
  return [];
}

function queryOf(block: readonly SearchTerm[]): Query {
  const anywhere = block.filter((each) => !each.titleOnly).map(({ text }) => term(text));
  const inTitle = block.filter((each) => each.titleOnly).map(({ text }) => term(text, ["title"]));
  return anyOf([...anywhere, ...(inTitle.length > 0 ? [anyOf(inTitle)] : [])]);
}
