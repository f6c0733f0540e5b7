import { matchingRecords } from "../../query/evaluate.ts";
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
const EXAMPLES = 3;

/** The unrelated topics that some hits fall into: two or three, or none when they are about one subject. */
export function readingsOf(hits: readonly SourceRecord[]): Reading[] {
  if (hits.length < FEWEST_RECORDS) return [];
  const records = hits.slice(0, MOST_RECORDS);
  const byId = new Map(records.map((record) => [record.id, record]));
  const themesOf = themeFinder(records);
  for (const most of [3, 2]) {
    const readings = themesOf(most).flatMap(({ label, terms, ids, separation }): Reading[] => {
      const share = ids.length / records.length;
      if (separation < UNRELATED || share < SMALLEST_SHARE) return [];
      const own = new Set(ids);
      const telling = terms
        .map((text) => term(text.replace(/[*?$]/g, " ")))
        .filter((each) => {
          const found = matchingRecords(each, records);
          return found.length > 0 && found.filter(({ id }) => own.has(id)).length >= found.length * PURITY;
        });
      if (telling.length === 0) return [];
      const examples = ids.slice(0, EXAMPLES).map((id) => labelOf(id, byId.get(id) ?? { id }));
      return [{ label, share, examples, filter: printQuery(anyOf(telling)) }];
    });
    if (readings.length >= 2) return readings;
  }
  return [];
}
