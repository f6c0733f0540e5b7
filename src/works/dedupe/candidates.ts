import { readAuthors } from "./authors.ts";
import type { Profile } from "./profile.ts";

/** Continues a 32-bit FNV-1a hash over part of a text, so that keys are made without building strings. */
function mix(start: number, text: string, from = 0, to = text.length): number {
  let hash = start;
  for (let at = Math.max(from, 0); at < to && at < text.length; at++)
    hash = Math.imul(hash ^ text.charCodeAt(at), 16_777_619);
  return hash;
}

const mixNumber = (start: number, number = 0): number => Math.imul(Math.imul(start, 40_503) ^ number, 16_777_619);

function longestWordOf(text: string): string {
  let longest = "";
  for (const word of text.match(/[a-z]{5,}/gi) ?? []) if (word.length > longest.length) longest = word;
  return longest.toLowerCase();
}

const IDENTIFIER = mix(0, "identifier");
const TITLE = mix(0, "title");
const AUTHOR = mix(0, "author");
const PLACE = mix(0, "place");

/** Two records are compared only when they share one of these 32-bit integers, each a hash of a few fields. */
export function candidateKeys({ record, title, locator, trialNumber }: Profile): number[] {
  const { volume, firstPage, lastPage } = locator;
  const family = readAuthors(record.authors, 1)[0]?.family;
  const author = mix(AUTHOR, `${family} `);
  const keys: number[] = [];
  const add = (key: number) => keys.includes(key) || keys.push(key);
  for (const id of [record.doi, record.pmid, record.pmcid, record.arxivId, trialNumber])
    if (id) add(mix(IDENTIFIER, id));
  for (const { letters, text } of title.wordings) {
    add(mix(TITLE, letters, 0, 40));
    add(mix(TITLE, letters, letters.length - 40));
    if (!family) continue;
    add(mix(author, letters, 0, 10));
    add(mix(author, letters, letters.length - 10));
    add(mixNumber(mix(author, longestWordOf(text)), record.year));
  }
  if (firstPage) {
    const place = mixNumber(mixNumber(PLACE, volume), firstPage);
    // With neither title nor first author in common, only a whole range of pages is evidence.
    if (lastPage && lastPage > firstPage) add(mixNumber(mixNumber(place, record.year), lastPage));
    if (family) add(mix(place, family));
  }
  return keys;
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

/** The positions of the items that share each key, for the keys that several share. */
export function* blocksOf<Item>(
  items: readonly Item[],
  keysOf: (item: Item) => readonly number[],
): Generator<number[]> {
  // A key and a position fit one double, so a million of them are grouped by one native sort.
  const POSITIONS = 2 ** 21;
  const entries: number[] = [];
  items.forEach((item, position) => {
    for (const key of keysOf(item)) entries.push((key >>> 0) * POSITIONS + position);
  });
  let block: number[] = [];
  let current = -1;
  for (const entry of new Float64Array(entries).sort()) {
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
    block.forEach((one, index) => {
      for (let next = index + 1; next < block.length && next <= index + reach; next++) {
        const other = block[next] ?? one;
        pairs.push(Math.min(one, other) * profiles.length + Math.max(one, other));
      }
    });
  };
  for (const block of blocksOf(profiles, candidateKeys)) {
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
  for (const pair of new Float64Array(pairs).sort()) {
    const [a, b] = [profiles[Math.floor(pair / profiles.length)], profiles[pair % profiles.length]];
    if (pair !== previous && a && b) yield [a, b];
    previous = pair;
  }
}
