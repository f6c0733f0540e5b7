import { isFraming, subjectWords } from "../../relevance/subject-words.ts";
import { contentTerms, isFiller, isStopWord, mayBeUnspaced } from "../../relevance/terms.ts";
import { isUnspaced } from "../../text/tokenize.ts";
import type { SourceRecord } from "../../works/record.ts";

interface Phrase {
  /** As a record writes it. */
  text: string;
  terms: string[];
  /** The ids of the records that have it, and of those that have it in their title. */
  holders: Set<string>;
  titled: Set<string>;
  /** How often it ends a run of words in a title. */
  ends: number;
}

const LONGEST = 3;
const SMALL_GROUP = 4;
const PROSE = new Set(
  `analysis case comparison compared control cross-sectional data effective efficacy evaluation factors group groups
  higher important including increased investigation level levels lower model outcomes participants patients review
  sample significant significantly survey systematic total trial trials`.split(/\s+/),
);

const breaksPhrase = (word: string): boolean =>
  word.length < 2 ||
  !/^\p{L}/u.test(word) ||
  isStopWord(word) ||
  /^(?:affect|mediate|predict|improve|reduce|increase)s?$|..ly$/.test(word);
const isVague = (word: string): boolean => isFiller(word) || PROSE.has(word) || contentTerms(word).every(isFraming);

/** The runs of words between punctuation and function words. A Chinese word is a run of its own. */
function runsIn(text: string): string[][] {
  const runs: string[][] = mayBeUnspaced(text)
    ? subjectWords(text).flatMap((word) => (isUnspaced(word) ? [[word]] : []))
    : [];
  for (const clause of text.split(/[^\p{sc=Latin}\p{sc=Greek}\d -]+| - /u)) {
    runs.push([]);
    for (const word of clause.split(" ").filter(Boolean)) {
      if (breaksPhrase(word.toLowerCase())) runs.push([]);
      else runs.at(-1)?.push(word);
    }
  }
  return runs;
}

function phrasesOf(records: readonly SourceRecord[]): Phrase[] {
  const phrases = new Map<string, Phrase>();
  const note = (words: readonly string[], id: string, isTitle: boolean, endsRun: boolean) => {
    const text = words.join(" ");
    const key = text.toLowerCase().replace(/s$/, "");
    let phrase = phrases.get(key);
    // Titles say what a work is about, so only their phrases may name it. Chinese entries have mere headwords.
    if (!phrase && (isTitle || isUnspaced(text))) {
      const [first = "", last = first] = [words[0]?.toLowerCase(), words.at(-1)?.toLowerCase()];
      if (isVague(first) || isVague(last) || /(?:ed|的)$/.test(last)) return;
      phrase = { text, terms: contentTerms(text), holders: new Set(), titled: new Set(), ends: 0 };
      phrases.set(key, phrase);
    }
    if (!phrase) return;
    phrase.holders.add(id);
    if (isTitle && endsRun) phrase.ends++;
    if (isTitle) phrase.titled.add(id);
    // Lower case sorts last, and a title's capitals are not the phrase's own.
    if (text > phrase.text) phrase.text = text;
  };
  for (const field of ["title", "abstract"] as const) {
    for (const record of records) {
      for (const run of runsIn(record[field] ?? "")) {
        for (let end = 1; end <= run.length; end++) {
          for (let start = Math.max(0, end - LONGEST); start < end; start++)
            note(run.slice(start, end), record.id, field === "title", end === run.length);
        }
      }
    }
  }
  // "University" in "university students" only ever describes the next word.
  return [...phrases.values()].filter(({ ends, titled }) => ends >= titled.size / 3);
}

const addsTo = (question: string): ((phrase: Phrase) => boolean) => {
  const asked = new Set(contentTerms(question));
  return ({ terms }) => terms.some((term) => !asked.has(term) && !isFraming(term));
};

const isCompound = ({ text }: Phrase): boolean => text.includes(" ");

/**
 * Gives a function that names a group of the records by up to `most` phrases of theirs. The phrases are commoner in
 * the group than outside it, and say something that the question does not.
 */
export function groupNamer(
  records: readonly SourceRecord[],
  question: string,
): (ids: readonly string[], most: number) => string[] {
  const phrases = phrasesOf(records).filter(addsTo(question));
  return (ids, most) => {
    const lead = (holders: ReadonlySet<string>) => {
      const inside = ids.filter((id) => holders.has(id)).length;
      return inside / ids.length - (2 * (holders.size - inside)) / (records.length - ids.length || 1);
    };
    const ranked = phrases
      // A phrase of one record says nothing of a larger group.
      .filter(({ holders }) => holders.size > 1 || ids.length <= SMALL_GROUP)
      .map((phrase) => ({
        phrase,
        worth:
          (lead(phrase.holders) + lead(phrase.titled)) *
          (isCompound(phrase) ? 2 : 1) *
          (phrase.holders.size > 1 ? 1 : 0.4),
      }))
      .filter(({ worth }) => worth > 0)
      .sort((a, b) => b.worth - a.worth || b.phrase.terms.length - a.phrase.terms.length);
    const chosen: Phrase[] = [];
    for (const { phrase, worth } of ranked) {
      if (chosen.length === most || worth < (ranked[0]?.worth ?? 0) / 2) break;
      if (!chosen.some(({ terms }) => terms.some((term) => phrase.terms.includes(term)))) chosen.push(phrase);
    }
    return chosen.map(({ text }) => text);
  };
}

/**
 * Groups of at least two records whose titles share a phrase that the question lacks, so that the phrase is true of
 * each. A phrase that nearly all have sets none apart.
 */
export function sharedSubjects(records: readonly SourceRecord[], question: string): { name: string; ids: string[] }[] {
  const phrases = phrasesOf(records)
    .filter(addsTo(question))
    .filter(({ titled, holders }) => titled.size > 1 && holders.size <= 0.75 * records.length);
  const left = new Set(records.map(({ id }) => id));
  const groups: { name: string; ids: string[] }[] = [];
  for (;;) {
    const [best] = phrases
      .map((phrase) => {
        const ids = [...phrase.titled].filter((id) => left.has(id));
        // A lone word must be what its titles are about, and not one that other abstracts use in passing.
        const worth = ids.length * (isCompound(phrase) ? 1.6 : phrase.titled.size / phrase.holders.size);
        return { name: phrase.text, ids, worth };
      })
      .filter(({ ids, worth }) => ids.length > 1 && worth >= 2)
      .sort((a, b) => b.worth - a.worth || b.name.length - a.name.length);
    if (!best) return groups;
    groups.push({ name: best.name, ids: best.ids });
    for (const id of best.ids) left.delete(id);
  }
}
