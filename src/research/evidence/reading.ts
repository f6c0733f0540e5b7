import { contentTerms } from "../../relevance/terms.ts";
import type { SourceRecord } from "../../works/record.ts";

export interface Sentence {
  /** Exactly as the record has it. */
  text: string;
  terms: string[];
}

/** A record's title and abstract, taken apart once for ranking and quoting. */
export interface Reading {
  title: Sentence;
  sentences: Sentence[];
  /** How often each term occurs, title included. */
  counts: Map<string, number>;
  length: number;
}

// Intl.Segmenter is ten times slower here, and ends sentences at "et al." and "vs." as well.
// Abstracts whose paragraphs were run together have no space after a stop: "controls.Hydrocortisone".
const SENTENCE_END =
  /[.?!](?<!\b(?:[A-Z]|al|vs|e\.g|i\.e|cf|ca|approx|Figs?|No|Dr|Mrs?|Ms|St|Jr|Prof|Inc|spp?)\.)["'”’)\]]*\s+(?![a-z]+\b[^-]|[,;)])|\.(?<=(?:[a-z]{4}|[)%])\.)(?=[A-Z][A-Za-z])|[。！？][」』”）]*|\n+/g;

export function splitSentences(text: string): string[] {
  const ends = Array.from(text.matchAll(SENTENCE_END), (end) => end.index + end[0].length);
  return [...ends, text.length].map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim()).filter(Boolean);
}

const ABBREVIATION = /\(([A-Za-z][A-Za-z\d]{0,4}[A-Z][A-Za-z\d]{0,4})\)/g;

/** After "brown adipose tissue (BAT)", a sentence that says "BAT" holds those three terms as well. */
function spellOut(sentences: readonly Sentence[]): void {
  const meanings = new Map<string, string[]>();
  for (const { text, terms } of sentences) {
    if (meanings.size > 0) terms.push(...terms.flatMap((term) => meanings.get(term) ?? []));
    for (const { 1: letters = "", index } of text.matchAll(ABBREVIATION)) {
      const [short = ""] = contentTerms(letters);
      const before = contentTerms(text.slice(Math.max(0, index - 80), index)).slice(
        -letters.replace(/[^A-Z]/g, "").length,
      );
      const start = before.findIndex((term) => term[0] === short[0]);
      if (start >= 0) meanings.set(short, before.slice(start));
    }
  }
}

export function readRecord(record: SourceRecord): Reading {
  const read = (text: string): Sentence => ({ text, terms: contentTerms(text) });
  const title = read(record.title ?? "");
  const sentences = splitSentences(record.abstract ?? "").map(read);
  spellOut(sentences);
  const counts = new Map<string, number>();
  let length = 0;
  for (const { terms } of [title, ...sentences]) {
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    length += terms.length;
  }
  return { title, sentences, counts, length };
}
