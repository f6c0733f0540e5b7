import { crc32 } from "node:zlib";
import { readAuthors } from "./authors.ts";
import type { Profile } from "./profile.ts";

/** Two records are compared only when they share one of these numbers, each a hash of a few fields. */
export function candidateKeys({ record, title, locator, trialNumber }: Profile): number[] {
  const { doi, pmid, pmcid, arxivId, year } = record;
  const { volume, firstPage, lastPage } = locator;
  const author = readAuthors(record.authors, 1)[0]?.family;
  const keys = [doi, pmid, pmcid, arxivId, trialNumber];
  for (const { letters, text } of title.wordings) {
    keys.push(`<${letters.slice(0, 40)}`, `>${letters.slice(-40)}`);
    if (!author) continue;
    const longestWord = text
      .split(/[^\p{L}]/u)
      .reduce((longest, word) => (word.length > longest.length ? word : longest));
    keys.push(
      `${author}<${letters.slice(0, 10)}`,
      `${author}>${letters.slice(-10)}`,
      `${author} ${year} ${longestWord.toLowerCase()}`,
    );
  }
  if (firstPage)
    keys.push(
      `${year} ${volume} ${firstPage} ${firstPage === 1 ? lastPage : ""}`,
      author && `${author} ${firstPage} ${volume}`,
    );
  return [...new Set(keys.filter((key) => key !== undefined).map((key) => crc32(key)))];
}

/** In a larger block, such as all the records titled "Editorial", only neighbours in each order are compared. */
const LARGEST_COMPARED_IN_FULL = 24;
const NEIGHBOURS = 3;
const ORDERS: ((profile: Profile) => unknown[])[] = [
  ({ title, authors, record, locator }) => [
    title.wordings[0]?.letters,
    authors[0]?.family,
    record.year,
    locator.volume,
    locator.issue,
    locator.firstPage,
  ],
  ({ record, locator, authors }) => [record.year, locator.firstPage, locator.volume, record.doi, authors[0]?.family],
];

/** The positions of the profiles that share each key, for the keys that several share. */
function* blocksOf(profiles: readonly Profile[]): Generator<number[]> {
  // A key and a position fit one double, so a million of them are grouped by one native sort.
  const POSITIONS = 2 ** 21;
  const entries = Float64Array.from(
    profiles.flatMap((profile, position) => candidateKeys(profile).map((key) => key * POSITIONS + position)),
  ).sort();
  let block: number[] = [];
  let current = -1;
  for (const entry of entries) {
    const key = Math.floor(entry / POSITIONS);
    if (key !== current) {
      if (block.length > 1) yield block;
      [block, current] = [[], key];
    }
    block.push(entry - key * POSITIONS);
  }
  if (block.length > 1) yield block;
}

/** Each pair worth comparing, once, the earlier profile first. Their number grows in step with the number of profiles. */
export function* candidatePairs(profiles: readonly Profile[]): Generator<[Profile, Profile]> {
  const pairs: number[] = [];
  const pairUp = (block: number[], reach: number) => {
    for (const [index, one] of block.entries()) {
      for (const other of block.slice(index + 1, index + 1 + reach))
        pairs.push(Math.min(one, other) * profiles.length + Math.max(one, other));
    }
  };
  for (const block of blocksOf(profiles)) {
    if (block.length <= LARGEST_COMPARED_IN_FULL) {
      pairUp(block, block.length);
      continue;
    }
    for (const order of ORDERS) {
      const placed = block.map((position) => ({
        position,
        key: profiles[position] ? order(profiles[position]).join(" ") : "",
      }));
      placed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
      pairUp(
        placed.map(({ position }) => position),
        NEIGHBOURS,
      );
    }
  }
  let previous = -1;
  for (const pair of Float64Array.from(pairs).sort()) {
    const [a, b] = [profiles[Math.floor(pair / profiles.length)], profiles[pair % profiles.length]];
    if (pair !== previous && a && b) yield [a, b];
    previous = pair;
  }
}
