import { seededRandom } from "./shuffle.ts";
import type { TermMatrix } from "./term-matrix.ts";

const RESTARTS = 4;
const ROUNDS = 8;
/** A cluster holds at least two rows, and this share of them all. */
const SMALLEST_SHARE = 0.05;

/** Members are places in the sample. `fits` has each place's product with their mean, scaled to length 1. */
interface Centre {
  members: readonly number[];
  fits: Float64Array;
}

/**
 * Spherical k-means on a sample of rows. It works from their products with each other, which are few beside the
 * columns, and serve every start and every number of clusters.
 */
export class Clusters {
  readonly #rows: readonly number[];
  readonly #places: number[];
  readonly #products: Float64Array;

  constructor(matrix: TermMatrix, rows: readonly number[]) {
    const size = rows.length;
    this.#rows = rows;
    this.#places = [...rows.keys()];
    this.#products = new Float64Array(size * size);
    const vector = matrix.meanOf([]);
    rows.forEach((row, place) => {
      matrix.addTo(vector, row, 1);
      for (let other = 0; other <= place; other++) {
        const product = matrix.dot(rows[other] ?? row, vector);
        this.#products[place * size + other] = product;
        this.#products[other * size + place] = product;
      }
      matrix.addTo(vector, row, -1);
    });
  }

  /** The rows of at most `most` clusters: the best from several starts. */
  best(most: number): number[][] {
    const count = Math.min(most, Math.floor(this.#rows.length / 2));
    const random = seededRandom();
    let best = { centres: [] as Centre[], fit: 0 };
    for (let restart = 0; restart < RESTARTS && count > 1; restart++) {
      const centres = this.#settle(this.#spread(count, random));
      const fit = this.#places.reduce((sum, place) => sum + nearestFit(centres, place), 0);
      if (fit > best.fit) best = { centres, fit };
    }
    return best.centres.map(({ members }) => members.map((place) => this.#rows[place] ?? 0));
  }

  #settle(start: Centre[]): Centre[] {
    const smallest = Math.max(2, this.#rows.length * SMALLEST_SHARE);
    let centres = start;
    for (let round = 1; round <= ROUNDS; round++) {
      const isLate = round >= ROUNDS / 2;
      const groups = byNearest(this.#places, centres, ({ fits }, place) => fits[place] ?? 0).filter(
        (group) => !isLate || group.length >= smallest,
      );
      const isSettled =
        round > 1 && groups.length === centres.length && groups.every((each, at) => isOf(each, centres[at]));
      if (!isSettled) centres = groups.map((group) => this.#centreOf(group));
      else if (isLate) break;
    }
    return centres;
  }

  /** Each start is a row unlike the starts before it, with its neighbours, so that one odd row does not found a cluster. */
  #spread(count: number, random: () => number): Centre[] {
    const size = this.#rows.length;
    const byFit = (to: readonly Centre[]) => {
      const fits = this.#places.map(
        (place) => nearestFit(to, place) / Math.sqrt(this.#products[place * (size + 1)] ?? 1),
      );
      return this.#places.toSorted((a, b) => (fits[a] ?? 0) - (fits[b] ?? 0));
    };
    const centres: Centre[] = [];
    while (centres.length < count) {
      const choices = centres.length === 0 ? size : size / (2 * count);
      const seed = byFit(centres)[Math.floor(random() * choices)] ?? 0;
      centres.push(this.#centreOf(byFit([this.#centreOf([seed])]).slice(-Math.ceil(size * SMALLEST_SHARE))));
    }
    return centres;
  }

  #centreOf(members: readonly number[]): Centre {
    const size = this.#rows.length;
    const products = this.#products;
    const fits = new Float64Array(size);
    for (const member of members)
      for (let place = 0; place < size; place++)
        fits[place] = (fits[place] ?? 0) + (products[member * size + place] ?? 0);
    const length = Math.sqrt(members.reduce((sum, member) => sum + (fits[member] ?? 0), 0)) || 1;
    for (let place = 0; place < size; place++) fits[place] = (fits[place] ?? 0) / length;
    return { members, fits };
  }
}

const isOf = (group: readonly number[], centre: Centre | undefined): boolean =>
  group.length === centre?.members.length && group.every((place, at) => place === centre.members[at]);

const nearestFit = (centres: readonly Centre[], place: number): number =>
  centres.reduce((most, { fits }) => Math.max(most, fits[place] ?? 0), 0);

/** Groups rows by the centre that fits each best, the first on a tie. Groups that stay empty are left out. */
export function byNearest<Point>(
  rows: readonly number[],
  centres: readonly Point[],
  fitOf: (centre: Point, row: number) => number,
): number[][] {
  if (centres.length < 2) return [[...rows]];
  const groups = centres.map((): number[] => []);
  for (const row of rows) {
    let nearest = 0;
    let most = Number.NEGATIVE_INFINITY;
    centres.forEach((centre, at) => {
      const fit = fitOf(centre, row);
      if (fit <= most) return;
      nearest = at;
      most = fit;
    });
    groups[nearest]?.push(row);
  }
  return groups.filter((group) => group.length > 0);
}
