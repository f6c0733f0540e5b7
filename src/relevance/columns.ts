import { parseHeading } from "../works/headings.ts";
import type { Corpus } from "./corpus.ts";
import { isStopWord, stem } from "./terms.ts";

/** Past this many distinct words the rarest are left out: they link few rows, and stemming them is most of the work. */
const MOST_WORDS = 40_000;
const LARGEST_THRESHOLD = 1000;

/** The stems and subject headings of a corpus, numbered. */
export interface Columns {
  /** How each column is shown: a stem's commonest word, or a heading's name. */
  readonly labels: string[];
  /** The column of each word of the corpus, or −1 for a stop word, a number or one of the rarest. */
  readonly ofWord: Int32Array;
  readonly ofHeading: Int32Array;
}

function countWords({ stream, starts, vocabulary, size }: Corpus): Int32Array {
  const counts = new Int32Array(vocabulary.size);
  for (let at = 0, end = starts[size] ?? 0; at < end; at++) {
    const word = stream[at] ?? 0;
    if (word >= 0) counts[word] = (counts[word] ?? 0) + 1;
  }
  return counts;
}

/** How often a word must occur to be among the `MOST_WORDS` commonest. */
function thresholdOf(counts: Int32Array): number {
  const tally = new Int32Array(LARGEST_THRESHOLD);
  for (let word = 0; word < counts.length; word++) {
    const count = counts[word] ?? 0;
    if (count < LARGEST_THRESHOLD) tally[count] = (tally[count] ?? 0) + 1;
  }
  let threshold = 0;
  for (let left = counts.length; left > MOST_WORDS && threshold < LARGEST_THRESHOLD;) left -= tally[threshold++] ?? 0;
  return threshold;
}

/** The words of the last row, where a pool has its question, count however rare they are. */
export function columnsOf(corpus: Corpus): Columns {
  const labels: string[] = [];
  const columnIn = (columns: Map<string, number>, key: string, label: string): number => {
    let column = columns.get(key);
    if (column === undefined) {
      column = labels.push(label) - 1;
      columns.set(key, column);
    }
    return column;
  };
  const counts = countWords(corpus);
  const threshold = thresholdOf(counts);
  const ofWord = new Int32Array(counts.length).fill(-1);
  const isAsked = new Uint8Array(counts.length);
  for (const word of corpus.wordsOf(corpus.size - 1)) if (word >= 0) isAsked[word] = 1;
  const stems = new Map<string, number>();
  const labelCounts: number[] = [];
  for (let word = 0; word < counts.length; word++) {
    const count = counts[word] ?? 0;
    if (count < threshold && !isAsked[word]) continue;
    const text = corpus.vocabulary.wordAt(word);
    if (/^\d*$/.test(text) || isStopWord(text)) continue;
    const column = columnIn(stems, stem(text), text);
    ofWord[word] = column;
    if (count <= (labelCounts[column] ?? 0)) continue;
    labelCounts[column] = count;
    labels[column] = text;
  }
  const names = new Map<string, number>();
  const ofHeading = Int32Array.from(corpus.headings, (text) => {
    const { name } = parseHeading(text);
    return columnIn(names, name.toLowerCase(), name);
  });
  return { labels, ofWord, ofHeading };
}
