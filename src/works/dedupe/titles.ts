import { stripMarkup } from "../../text/markup.ts";
import { isLatin, isOneSlipApart, remembering, SMALL_WORDS, wordsOf } from "./words.ts";

/** One way to read a title. `letters` is its words with no spaces, since databases hyphenate differently. */
export interface Wording {
  text: string;
  letters: string;
}

export interface Title {
  /** The title without databases' notes, then each language where it is given in two. */
  wordings: Wording[];
  /** What it says of itself, when it is about another publication and repeats that one's title. */
  notice: "erratum" | "retraction" | "reply" | "comment" | undefined;
  translated: boolean;
}

const NOTICES = [
  [
    "erratum",
    /^\W*(?:(?:publisher|author)(?:'s)? )?(?:errat(?:um|a)\b(?: to| for)?|corrigend(?:um|a)\b(?: to| for)?|(?:correction|addendum)(?: to\b| for:|\s*[:.]|\s+-|\s*$| (?=["“']))|更正)|\(vol\.? \w+, pg? [^)]*\)|(?:[:.(["”]|[ -]-)\s*(?:erratum|corrigendum|correction|addendum)\W*$|\([^()]*(?:\([^()]*\) )?\(\d{4}\),? \d+.*\)\)$/i,
  ],
  [
    "retraction",
    /^\W*(?:(?:notice|statement) of retraction|retraction(?: not(?:ice|e)(?: to| for)?|\s*[:.]| of:)|(?:editorial )?expression of concern)|\(retraction of [^)]*\)|(?:[:.([]|[ -]-)\s*retraction\W*$/i,
  ],
  [
    "reply",
    /^\W*(?:(?:the )?authors?\W{0,2}s? (?:reply|response)|(?:in |a )?(?:reply|rejoinder)|(?:in )?response(?=\s*[:.]| to (?:the )?(?:letter|comment|["“'])))\b(?: to\b)?|(?:(?:[:.?([]|[ -]-)\s*(?:(?:the )?authors?\W{0,2}s? |in |a )?response|\b(?:(?:the )?authors?\W{0,2}s? |in |a )?(?:reply|rejoinder))\W*$/i,
  ],
  [
    "comment",
    /^\W*(?:re(?:garding)?\s*:|(?:a |editorial |invited )?comment(?:s|ary)?(?: on\b| to\b|\s*:)|letter (?:to the editor )?(?:regarding|re|on)\b|discussion of\b)|(?:[:.?([]|[ -]-)\s*(?:editorial |invited )?(?:comment(?:ary)?|discussion)\W*$/i,
  ],
] as const;
const MAY_BE_NOTICE =
  /errat|corr[ie]|addend|更正|\(vol|\)\)$|retract|concern|reply|respon|rejoin|re\s*:|regarding|comment|letter|discuss/i;

const LATEX_AND_MARKS = /\\[a-z]+(?=\{)|\\\W|[{}]|\((?:R|TM)\)/gi;
/** What indexers add around a title: a later erratum, the kind of item, its language, a count of references. */
const NOTES =
  /\[(?:published )?(?:erratum|correction|retraction|retracted)\b[^\]]* (?:appears?|in)\b.*|\(retracted article\b.*|^\W*(?:retracted|withdrawn)(?: article)?\s*:|\((?:(?:structured|provisional) abstract|brief record|review|multiple letters)\)/gi;
const SHORT_BRACKET = /\s*\[(?![^\]]*\b(?:part|[ivx]+)\b)[^[\]]{1,28}\][.\s]*$/i;
const NO_TITLE = /^\W*(?:(?:title )?not available|no title(?: available)?|untitled|unknown|n\/?a)\W*$/i;
/** Longer titles are abstracts pasted into the wrong field. */
const LONGEST = 600;

function wordingOf(text: string): Wording {
  return { text, letters: wordsOf(text.replace(/^\W*(?:the|an?) /i, "")).join("") };
}

export function readTitle(given = ""): Title {
  let text = stripMarkup(given.slice(0, LONGEST)).replace(LATEX_AND_MARKS, "").replace(NOTES, "").trim();
  const translated = text.startsWith("[") || /\[\p{Lu}\p{Ll}+(?:ish|an|ese|ch)\]/u.test(text);
  const [notice, marker] = (MAY_BE_NOTICE.test(text) && NOTICES.find(([, pattern]) => pattern.test(text))) || [];
  if (marker) text = text.replace(marker, " ").trim() || text;
  while (text.includes("[") && text.search(SHORT_BRACKET) > 0) text = text.replace(SHORT_BRACKET, "");
  const languages = text.match(/^(.{12,}?)(?:\s\[(.{20,})\]\W*| = (.{20,}))$/)?.slice(1) ?? [];
  const wordings = NO_TITLE.test(text)
    ? []
    : [text, ...languages.filter((language) => /\p{L}/u.test(language ?? ""))].map(wordingOf);
  return { wordings: wordings[0]?.letters ? wordings : [], notice, translated };
}

/** From least to most alike. `renumbered` is alike but for a number, as in Part I and Part II or type 1 and type 2. */
const LIKENESSES = ["different", "unknown", "renumbered", "similar", "shortened", "respelt", "equal"] as const;
export type TitleLikeness = (typeof LIKENESSES)[number];

const NUMERALS = new Map(
  [
    "i ii iii iv v vi vii viii ix x",
    "one two three four five six seven eight nine ten",
    "一 二 三 四 五 六 七 八 九 十",
  ].flatMap((names) => names.split(" ").map((name, index) => [name, String(index + 1)] as const)),
);

function termsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\d),(?=\d{3})/g, "").replace(/\d+/g, " $& ");
  return wordsOf(spaced).map((word) => NUMERALS.get(word) ?? word);
}

const americanised = remembering((word) =>
  word
    .replace(/[ao]e/g, "e")
    .replace(/our/g, "or")
    .replace(/z/g, "s")
    .replace(/(?<=.)ph/g, "f")
    .replace(/(\D)\1/g, "$1")
    .replace(/(?:ies|y|e?s|e)$/, "")
    .replace(/ter$/, "tr"),
);

const isLabel = (term: string): boolean => /^(?:\d|[a-z]$)/.test(term);

function isRespelling(a: string, b: string): boolean {
  if (a.length < 3 || b.length < 3 || Math.abs(a.length - b.length) > 3 || isLabel(a)) return false;
  // Only oesophagus and aetiology change at the first letter.
  if (a[0] !== b[0] && a[0] !== b[1] && a[1] !== b[0]) return false;
  // A slip in the first two letters is more often another word: typical and atypical, micro and macro.
  if (a.length > 5 && a[0] === b[0] && a[1] === b[1] && isOneSlipApart(a, b)) return true;
  return (
    (a[1] === b[1] || a[1] === "e" || b[1] === "e" || a[1] === b[2] || a[2] === b[1]) &&
    americanised(a) === americanised(b)
  );
}

/** The terms of `terms` that `others` lacks, however the two are spaced. */
function lacking(terms: string[], others: string[]): string[] {
  const spare = [...others];
  const isJoined = (term: string) =>
    others.some((start, at) => term.startsWith(start) && term === start + others[at + 1]);
  return terms.filter((term, index) => {
    const at = spare.indexOf(term);
    if (at >= 0) return !spare.splice(at, 1);
    if (/\d/.test(term)) return true;
    const [before = "?", after = "?"] = [terms[index - 1], terms[index + 1]];
    return !isJoined(term) && !others.includes(before + term) && !others.includes(term + after);
  });
}

/** A subtitle with one of these words tells one report of a study from another. */
const ANOTHER_REPORT =
  /^(?:protocol|rationale|follow|followup|updated?|revisited|extension|subgroup|secondary|interim|summary)$/;

const partOf = (terms: string[]): string | undefined =>
  terms.join(" ").match(/\b(?:part|pt|teil|parte|partie|chapter|volume) (\d+|[a-e])\b/)?.[1];

function compareWordings(a: Wording, b: Wording): TitleLikeness {
  if (a.letters === b.letters) return "equal";
  if (isLatin(a.letters) !== isLatin(b.letters)) return "unknown";
  const [termsA, termsB] = [termsOf(a.text), termsOf(b.text)];
  const [extraA, extraB] = [lacking(termsA, termsB), lacking(termsB, termsA)];
  const telling = (extra: string[], other: string[]) =>
    extra.filter((term) => !SMALL_WORDS.has(term) && !other.some((word) => isRespelling(term, word)));
  const [onlyA, onlyB] = [telling(extraA, extraB), telling(extraB, extraA)];
  const sizeOf = (terms: string[]) => terms.filter((term) => !SMALL_WORDS.has(term)).length;
  const shared = Math.min(sizeOf(termsA) - onlyA.length, sizeOf(termsB) - onlyB.length);
  const [fewer, more] = [Math.min(onlyA.length, onlyB.length), Math.max(onlyA.length, onlyB.length)];
  if (shared === 0 || shared < fewer) return "different";

  const [partA, partB] = [partOf(termsA), partOf(termsB)];
  if (partA && partB && partA !== partB) return "renumbered";
  // "A" is an article, except where the other title has another letter in its place: hepatitis A and B.
  const [labelsA, labelsB] = [extraA.filter(isLabel).join(""), extraB.filter(isLabel).join("")];
  if (labelsA && labelsB && labelsA !== labelsB && (more <= 2 || (/\d/.test(labelsA) && /\d/.test(labelsB))))
    return "renumbered";
  // The effect of sleep on pain is not the effect of pain on sleep.
  const inOrder = (terms: string[], others: string[]) =>
    [...new Set(terms.filter((term) => !SMALL_WORDS.has(term) && others.includes(term)))].join();
  if (more === 0) return inOrder(termsA, termsB) === inOrder(termsB, termsA) ? "respelt" : "similar";
  if (fewer > 0 || partA !== partB) return shared * 2 >= fewer + more || fewer === 0 ? "similar" : "different";
  // Words lost from an end are a dropped subtitle or heading. Words lost from the middle may change the subject.
  const [longer, lost] = onlyA.length > 0 ? [termsA, onlyA] : [termsB, onlyB];
  if (lost.some((term) => ANOTHER_REPORT.test(term))) return "similar";
  const kept = longer.filter((term) => !SMALL_WORDS.has(term));
  const atAnEnd = [kept.slice(0, more), kept.slice(-more)].some((end) => lost.every((term) => end.includes(term)));
  const [short, long] = a.letters.length < b.letters.length ? [a, b] : [b, a];
  if (atAnEnd || long.letters.includes(short.letters)) return "shortened";
  return shared * 2 >= more ? "similar" : "different";
}

export function compareTitles(a: Title, b: Title): TitleLikeness {
  let best = a.wordings.length > 0 && b.wordings.length > 0 ? 0 : LIKENESSES.indexOf("unknown");
  for (const one of a.wordings) {
    for (const other of b.wordings) {
      const likeness = compareWordings(one, other);
      // Two languages of one title must not hide that the whole is numbered differently.
      if (likeness === "renumbered" && one === a.wordings[0] && other === b.wordings[0]) return likeness;
      best = Math.max(best, LIKENESSES.indexOf(likeness));
    }
  }
  return LIKENESSES[best] ?? "unknown";
}

const RECURRING =
  /^(?:(?:guest|from|the|senior|an?)+)?(?:editor|introductionto(?:the|this)?(?:special|minitrack)|specialissue|preface|foreword|letterstotheeditor|bookreview|message|welcome|tableofcontents|proceedingsof|callforpapers|remarksfrom)/;

/** False for a title that many publications could have, such as "Editorial" or "Hypertension". */
export function isDistinctive({ wordings: [wording] }: Title): boolean {
  if (!wording) return false;
  const { letters } = wording;
  const length = letters.length + 2 * (letters.match(/[\u3040-\ud7af]/g)?.length ?? 0);
  if (RECURRING.test(letters)) return length >= 60;
  return length >= (/\d{4}/.test(letters) ? 16 : 22);
}
