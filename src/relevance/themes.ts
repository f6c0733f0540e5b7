import type { SourceRecord } from "../works/record.ts";
import { Corpus } from "./corpus.ts";
import { seededRandom, shuffledRows } from "./shuffle.ts";
import { TermMatrix } from "./term-matrix.ts";
import { asWholeWords } from "./whole-words.ts";

export interface Theme {
  /** Its first three terms. */
  readonly label: string;
  /** The words and headings that set it apart, as the records write them, the most telling first. */
  readonly terms: string[];
  /** Its records, the most typical first. */
  readonly ids: string[];
  /** From 0, when the other themes use the same words, to 1, when they share none. */
  readonly separation: number;
}

/** From this separation on, a theme is another subject, and not one more side of the same. */
export const UNRELATED = 0.45;

const TERMS = 8;
const LABEL_TERMS = 3;
const TYPICAL_RECORDS = 20;
const FITTING_SAMPLE = 600;
const RESTARTS = 4;
const ROUNDS = 8;
/** A theme holds at least two records, and this share of them all. */
const SMALLEST_SHARE = 0.05;

/** Splits records into at most `most` themes, the largest first. Each record is in exactly one. */
export const findThemes = (records: readonly SourceRecord[], { most }: { most: number }): Theme[] =>
  themeFinder(records)(most);

/** As `findThemes`, for trying several numbers of themes on records that are read once. */
export function themeFinder(records: readonly SourceRecord[]): (most: number) => Theme[] {
  const matrix = new TermMatrix(new Corpus(records));
  return (most) => (records.length === 0 ? [] : themesOf(records, matrix, most));
}

function themesOf(records: readonly SourceRecord[], matrix: TermMatrix, most: number): Theme[] {
  const rows = shuffledRows(records.length);
  const sample = rows.filter((row) => matrix.termCount(row) > 0).slice(0, FITTING_SAMPLE);
  const groups = assign(matrix, rows, bestCentres(matrix, sample, most)).sort((a, b) => b.length - a.length);
  const summaries = groups.map((group) => {
    const mean = matrix.meanOf(group);
    return { group, mean, cohesion: cohesion(matrix, group, mean) };
  });
  return summaries.map(({ group, mean, cohesion }) => {
    const members = new Set(group);
    const typical = group
      .map((row) => ({ row, fit: matrix.dot(row, mean) }))
      .sort((a, b) => b.fit - a.fit || a.row - b.row)
      .flatMap(({ row }) => records[row] ?? []);
    const telling = tellingTerms(matrix, mean, matrix.meanOf(rows.filter((row) => !members.has(row))));
    const terms = asWholeWords(telling, typical.slice(0, TYPICAL_RECORDS)).slice(0, TERMS);
    const likeness = summaries
      .filter((other) => other.group !== group)
      .map((other) => Math.min(1, product(mean, other.mean) / Math.sqrt(Math.max(1e-12, cohesion * other.cohesion))));
    return {
      label: terms.slice(0, LABEL_TERMS).join(", "),
      terms,
      ids: typical.map(({ id }) => id),
      separation: groups.length > 1 ? 1 - Math.max(...likeness) : 0,
    };
  });
}

const product = (a: Float64Array, b: Float64Array): number => {
  let sum = 0;
  for (let column = 0; column < a.length; column++) sum += (a[column] ?? 0) * (b[column] ?? 0);
  return sum;
};

function centreOf(matrix: TermMatrix, rows: readonly number[]): Float64Array {
  const centre = matrix.meanOf(rows);
  const length = Math.sqrt(product(centre, centre)) || 1;
  for (let column = 0; column < centre.length; column++) centre[column] = (centre[column] ?? 0) / length;
  return centre;
}

/** Groups rows by their nearest centre, leaving out groups that stay empty. */
function assign(matrix: TermMatrix, rows: readonly number[], centres: readonly Float64Array[]): number[][] {
  if (centres.length < 2) return [[...rows]];
  const groups = centres.map((): number[] => []);
  for (const row of rows) {
    const fits = centres.map((centre) => matrix.dot(row, centre));
    groups[fits.indexOf(Math.max(...fits))]?.push(row);
  }
  return groups.filter((group) => group.length > 0);
}

/** Spherical k-means, from several starts. */
function bestCentres(matrix: TermMatrix, rows: readonly number[], most: number): Float64Array[] {
  const count = Math.min(most, Math.floor(rows.length / 2));
  const smallest = Math.max(2, rows.length * SMALLEST_SHARE);
  const random = seededRandom();
  let best = { centres: [] as Float64Array[], fit: 0 };
  for (let restart = 0; restart < RESTARTS && count > 1; restart++) {
    let centres = spreadCentres(matrix, rows, count, random);
    for (let round = 1, before = ""; round <= ROUNDS; round++) {
      const groups = assign(matrix, rows, centres).filter((group) => round < ROUNDS / 2 || group.length >= smallest);
      // The same groups have the same centres.
      const now = groups.join(" ");
      if (now === before && round >= ROUNDS / 2) break;
      if (now === before) continue;
      before = now;
      centres = groups.map((group) => centreOf(matrix, group));
    }
    const fit = rows.reduce((sum, row) => sum + nearestFit(matrix, row, centres), 0);
    if (fit > best.fit) best = { centres, fit };
  }
  return best.centres;
}

const nearestFit = (matrix: TermMatrix, row: number, centres: readonly Float64Array[]): number =>
  Math.max(0, ...centres.map((centre) => matrix.dot(row, centre)));

/** Each start is a row unlike the starts before it, with its neighbours, so that one odd record does not found a theme. */
function spreadCentres(matrix: TermMatrix, rows: readonly number[], count: number, random: () => number) {
  const centres: Float64Array[] = [];
  const byFit = (to: readonly Float64Array[]) =>
    rows
      .map((row) => ({ row, fit: nearestFit(matrix, row, to) / matrix.lengthOf(row) }))
      .sort((a, b) => a.fit - b.fit)
      .map(({ row }) => row);
  while (centres.length < count) {
    const choices = centres.length === 0 ? rows.length : rows.length / (2 * count);
    const seed = byFit(centres)[Math.floor(random() * choices)] ?? 0;
    const neighbours = Math.ceil(rows.length * SMALLEST_SHARE);
    centres.push(centreOf(matrix, byFit([centreOf(matrix, [seed])]).slice(-neighbours)));
  }
  return centres;
}

/** The mean likeness of two different records of a group. Leaving out each record's own keeps small groups comparable. */
function cohesion(matrix: TermMatrix, group: readonly number[], mean: Float64Array): number {
  const own = group.reduce((sum, row) => sum + matrix.lengthOf(row) ** 2, 0);
  return group.length < 2 ? own : (product(mean, mean) * group.length ** 2 - own) / (group.length * (group.length - 1));
}

function tellingTerms(matrix: TermMatrix, inside: Float64Array, outside: Float64Array): string[] {
  return matrix.labels
    .map((label, column) => ({ label, lead: (inside[column] ?? 0) - (outside[column] ?? 0) }))
    .filter(({ label, lead }) => lead > 0 && label.length > 1)
    .sort((a, b) => b.lead - a.lead)
    .slice(0, 4 * TERMS)
    .map(({ label }) => label);
}
