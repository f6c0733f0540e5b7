import { rareNames } from "../evidence/chains.ts";
import type { Item } from "../evidence/evidence.ts";
import { coverageBy, missingWords } from "../evidence/topic.ts";
import { type Desk, MOST_GAP_QUERIES } from "./roles.ts";

/** When one record holds this much of the question there is no gap, and searching again only adds noise. */
const COVERED = 0.8;
const LEADING_WORKS = 5;
const NAMES_PER_QUERY = 7;

/** What the record leaves unanswered, with the rare names that it brings in: the next record is about one of them. */
async function bridgeFrom(item: Item, { text, ranking, countTerms }: Desk): Promise<string[]> {
  const names = (await rareNames(item, ranking.topic, countTerms)).slice(0, NAMES_PER_QUERY);
  return [...missingWords(text, [item.reading]), ...names.map((name) => name.text)];
}

/** Up to three searches for what the best hit lacks, or undefined when it lacks little. */
export async function findGap(desk: Desk): Promise<{ gap: string; queries: string[] } | undefined> {
  const { topic, items, chain } = desk.ranking;
  const [best] = items;
  if (!best) return undefined;
  const covered = Math.max(
    ...items.slice(0, LEADING_WORKS).map(({ reading }) => coverageBy(topic, [reading.title, ...reading.sentences])),
  );
  const missing = missingWords(desk.text, [best.reading]);
  if (missing.length === 0 || (!chain && covered >= COVERED)) return undefined;

  const rarest = topic.terms
    .filter(({ count, isSubject }) => isSubject && count > 0)
    .sort((a, b) => b.weight - a.weight);
  const wordLists = chain
    ? await Promise.all(items.slice(0, MOST_GAP_QUERIES).map((item) => bridgeFrom(item, desk)))
    : [
        [...missing, ...rarest.slice(0, 1).map(({ word }) => word)],
        rarest.length > 3 ? rarest.slice(0, 2).map(({ word }) => word) : [],
      ];
  // Commas keep Chinese words from running together.
  const queries = wordLists.map((words) => [...new Set(words)].join(", ")).filter(Boolean);
  return { gap: desk.wording.noRecordCoversAll(missing), queries };
}
