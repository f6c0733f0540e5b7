import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { anyOf, term } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import { themeFinder, UNRELATED } from "../../relevance/themes.ts";
import type { SourceRecord } from "../../works/record.ts";
import { labelOf } from "../advice/suggestion.ts";
import type { Reading } from "./remedy.ts";

const FEWEST_RECORDS = 16;
const MOST_RECORDS = 120;
const SMALLEST_SHARE = 0.15;
/** A word joins a reading's filter when this share of its hits belong to that reading. */
const PURITY = 0.8;
/** And when at most this share of the other records have it: in a reading of most hits, any common word is pure. */
const MOST_ELSEWHERE = 0.25;
const EXAMPLES = 3;

/** The unrelated topics that some hits fall into: two or three, or none when they are about one subject. */
export function readingsOf(hits: readonly SourceRecord[]): Reading[] {
  if (hits.length < FEWEST_RECORDS) return [];
  const records = hits.slice(0, MOST_RECORDS);
  const byId = new Map(records.map((record) => [record.id, record]));
  const searchables = records.map((record) => new Searchable(record));
  const themesOf = themeFinder(records);
  for (const most of [3, 2]) {
    const apart = themesOf(most).filter(
      ({ ids, separation }) => separation >= UNRELATED && ids.length / records.length >= SMALLEST_SHARE,
    );
    if (apart.length < 2) continue;
    const readings = apart.flatMap(({ label, terms, ids }): Reading[] => {
      const own = new Set(ids);
      const telling = terms
        .map((text) => term(text.replace(/[*?$]/g, " ")))
        .filter((each) => {
          const found = searchables.filter(compileQuery(each));
          const inside = found.filter(({ record }) => own.has(record.id)).length;
          const isRareElsewhere = found.length - inside <= (records.length - ids.length) * MOST_ELSEWHERE;
          return inside > 0 && inside >= found.length * PURITY && isRareElsewhere;
        });
      if (telling.length === 0) return [];
      const examples = ids.slice(0, EXAMPLES).map((id) => labelOf(id, byId.get(id) ?? { id }));
      return [{ label, share: ids.length / records.length, examples, filter: printQuery(anyOf(telling)) }];
    });
    if (readings.length >= 2) return readings;
  }
  return [];
}
