import type { SourceRecord } from "../works/record.ts";
import { byNearest, Clusters } from "./clusters.ts";
import { Corpus } from "./corpus.ts";
import { shuffledRows } from "./shuffle.ts";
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

/** Splits records into at most `most` themes, the largest first. Each record is in exactly one. */
export const findThemes = (records: readonly SourceRecord[], { most }: { most: number }): Theme[] =>
  themeFinder(records)(most);

/** As `findThemes`, for trying several numbers of themes on records that are read once. */
export function themeFinder(records: readonly SourceRecord[]): (most: number) => Theme[] {
  const matrix = new TermMatrix(new Corpus(records));
  const rows = shuffledRows(records.length);
  const clusters = new Clusters(matrix, rows.filter((row) => matrix.termCount(row) > 0).slice(0, FITTING_SAMPLE));
  return (most) => {
    if (records.length === 0) return [];
    const centres = clusters.best(most).map((members) => centreOf(matrix, members));
    const groups = byNearest(rows, centres, (centre, row) => matrix.dot(row, centre));
    return themesOf(
      records,
      matrix,
      groups.sort((a, b) => b.length - a.length),
    );
  };
}

function themesOf(records: readonly SourceRecord[], matrix: TermMatrix, groups: readonly number[][]): Theme[] {
  const summaries = groups.map((group) => {
    const mean = matrix.meanOf(group);
    return { group, mean, cohesion: cohesion(matrix, group, mean) };
  });
  return summaries.map(({ group, mean, cohesion }) => {
    const typical = group
      .map((row) => ({ row, fit: matrix.dot(row, mean) }))
      .sort((a, b) => b.fit - a.fit || a.row - b.row)
      .flatMap(({ row }) => records[row] ?? []);
    const telling = tellingTerms(matrix, mean, matrix.meanOf(groups.filter((other) => other !== group).flat()));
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

/** The mean likeness of two different records of a group. Leaving out each record's own keeps small groups comparable. */
function cohesion(matrix: TermMatrix, group: readonly number[], mean: Float64Array): number {
  const own = group.reduce((sum, row) => sum + matrix.lengthOf(row) ** 2, 0);
  return group.length < 2 ? own : (product(mean, mean) * group.length ** 2 - own) / (group.length * (group.length - 1));
}

function tellingTerms(matrix: TermMatrix, inside: Float64Array, outside: Float64Array): string[] {
  const most = 4 * TERMS;
  const leading: { label: string; lead: number }[] = [];
  let least = 0;
  for (let column = 0; column < inside.length; column++) {
    const lead = (inside[column] ?? 0) - (outside[column] ?? 0);
    if (lead <= least) continue;
    const label = matrix.labels[column] ?? "";
    if (label.length < 2) continue;
    leading.splice(leading.findLastIndex((each) => each.lead >= lead) + 1, 0, { label, lead });
    if (leading.length > most) leading.pop();
    least = leading[most - 1]?.lead ?? 0;
  }
  return leading.map(({ label }) => label);
}
