import { setImmediate } from "node:timers/promises";
import { isStopWord, stem } from "../../relevance/terms.ts";
import { recordIn } from "../incoming.ts";
import type { Database } from "./database.ts";
import { ITEM_BREAK, indexTexts, readColumn, TEXT_TABLES, textTables, writeColumn } from "./schema.ts";
import { extendLists, FEWEST_LISTED, hasWordLists, NO_WORD_LISTS } from "./word-lists.ts";

/** Past this share of the rows, reading the whole index is quicker than indexing the changed rows a second time. */
const MOST_CHANGED_SHARE = 1 / 4;
/** Later imports share a part of each list for this many rows, so that none rewrites much and none is read in shreds. */
const ROWS_PER_PART = 2 ** 16;
/** Bounds the text that one statement returns. */
const MOST_LISTED_USES = 20_000_000;
/** The many words that are rarer than this would take a third of the time, to save a fraction of a millisecond each. */
const LEAST_LISTED_SHARE = 1 / 500;
const APART = "apart_";

/** An import added the rows from `firstRow`. The table `outdated` has the bodies of the rows that it replaced. */
interface Change {
  firstRow: number;
  rowCount: number;
  outdated: readonly number[];
}

/** Brings the counts and lists of the words up to date with the index, at a cost in proportion to the change. */
export async function updateVocabulary(database: Database, change: Change, signal?: AbortSignal): Promise<void> {
  const { firstRow, rowCount, outdated } = change;
  const isCurrent = hasWordLists(database, firstRow);
  if (isCurrent && rowCount === firstRow) return;
  database.define("stem", (word) => (isStopWord(word) ? null : stem(word)));
  const replaced = [...readColumn(database, "replaced"), ...outdated];
  const isSmall = isCurrent && rowCount - firstRow + replaced.length <= rowCount * MOST_CHANGED_SHARE;
  if (isSmall) {
    countApart(database, "outdated", 0, -1);
    countApart(database, "records", firstRow, 1);
  } else {
    database.exec(`DROP INDEX IF EXISTS words_by_stem; DELETE FROM words; ${NO_WORD_LISTS}`);
    countWords(database, "", 1);
    database.exec("CREATE INDEX words_by_stem ON words (stem)");
  }
  const fewest = Math.max(FEWEST_LISTED, Math.ceil(rowCount * LEAST_LISTED_SHARE));
  const isFrequent = `records >= ${fewest} AND uses <= ${MOST_LISTED_USES} AND stem IS NOT NULL AND word <> '${ITEM_BREAK}'`;
  const words = database.all<{ word: string; isListed: number }>(
    `SELECT word, EXISTS (SELECT 1 FROM word_lists WHERE word_lists.word = words.word) AS isListed
     FROM ${isSmall ? `${APART}texts_totals CROSS JOIN words ON word = term` : "words"} WHERE isListed OR ${isFrequent}`,
  );
  for (const { word, isListed } of words) {
    if (isListed) extendLists(database, word, 1 + Math.floor(firstRow / ROWS_PER_PART), `${APART}texts`);
    else extendLists(database, word, 0, "texts");
    await setImmediate();
    signal?.throwIfAborted();
  }
  writeColumn(database, "listed", [rowCount]);
  writeColumn(database, "replaced", isSmall ? replaced : [0]);
}

function countWords(database: Database, prefix: string, sign: 1 | -1): void {
  database.exec(`
    INSERT INTO words SELECT term, ${sign} * doc, ${sign} * cnt, stem(term) FROM ${prefix}texts_totals WHERE true
      ON CONFLICT DO UPDATE SET records = records + excluded.records, uses = uses + excluded.uses, stem = excluded.stem;
    INSERT INTO words SELECT term, 0, ${sign} * cnt, NULL FROM ${prefix}details_totals WHERE true
      ON CONFLICT DO UPDATE SET uses = uses + excluded.uses`);
}

/** FTS5 tells of a word in all rows or none, so the rows of `table` from `firstRow` get an index of their own. */
function countApart(database: Database, table: string, firstRow: number, sign: 1 | -1): void {
  database.exec(textTables("temp", APART));
  for (const each of TEXT_TABLES)
    database.exec(`INSERT INTO ${APART}${each.table} (${APART}${each.table}) VALUES ('delete-all')`);
  const next = (after: number) =>
    database.get<{ row: number; body: string }>(
      `SELECT row, body FROM ${table} WHERE row > ? ORDER BY row LIMIT 1`,
      after,
    );
  for (let stored = next(firstRow - 1); stored; stored = next(stored.row)) {
    indexTexts(database, APART, stored.row, recordIn(stored.body));
  }
  countWords(database, APART, sign);
}
