import { say } from "../../base/phrase.ts";
import { tokenizePattern } from "../../text/tokenize.ts";
import { wildcardObjection } from "../adapting/terms.ts";
import { textFieldsOf } from "../evaluate.ts";
import { excerpt } from "../reading/findings.ts";
import type { Term } from "../tree.ts";
import { hasWildcard, tokenMatcher } from "../wildcards.ts";
import { isExpandable } from "../writing/caveats.ts";
import type { Subject } from "./subject.ts";
import { CORRECTIONS, otherSpelling, PLURALS } from "./words.ts";

export function checkTextWords(subject: Subject): void {
  const isSearched = searchedWords(subject);
  // A validated filter for trials is used word for word, and its publication type makes up for its one spelling.
  const hasTrialFilter = subject.all("limit").some(({ value }) => /^randomized controlled trial$/i.test(value));
  const advised = new Set(hasTrialFilter ? ["randomised", "randomized"] : []);
  const advise = (
    term: Term,
    code: "missing-spelling" | "missing-plural",
    word: string,
    missing: string | undefined,
  ) => {
    if (!missing || advised.has(missing) || isSearched(missing)) return;
    advised.add(missing);
    const message =
      code === "missing-plural"
        ? say`“${word}” is searched, but not the plural “${missing}”.`
        : say`“${word}” is searched, but not the other spelling “${missing}”.`;
    subject.report("note", code, term, message);
  };
  for (const term of subject.all("term")) {
    const words = tokenizePattern(term.text);
    checkWildcards(term, subject);
    checkSpelling(term, words, isSearched, subject);
    if (!term.fields.some((field) => field === "title" || field === "abstract")) continue;
    if (subject.syntax.findsVariants || (isExpandable(term, subject.syntax) && !/["“]/.test(subject.written(term))))
      continue;
    for (const word of words) advise(term, "missing-spelling", word, otherSpelling(word));
    advise(term, "missing-plural", term.text, words.length === 1 ? PLURALS.get(words.join()) : undefined);
  }
  for (const { operands } of subject.all("or")) {
    checkOverlap(
      operands
        .map((each) => ({ at: each, query: subject.resolved(each) }))
        .flatMap(({ at, query }) => (query.kind === "term" ? [{ ...query, span: at.span }] : [])),
      subject,
    );
  }
}

/** Whether any term of the strategy finds a word. */
function searchedWords(subject: Subject): (word: string) => boolean {
  const words = new Set(subject.all("term").flatMap(({ text }) => tokenizePattern(text)));
  const patterns = [...words].filter(hasWildcard).map(tokenMatcher);
  const known = new Map<string, boolean>();
  return (word) =>
    known.getOrInsertComputed(
      word,
      () => words.has(word) || patterns.some((matches) => matches(word.replace(/\*$/, ""))),
    );
}

function checkWildcards(term: Term, subject: Subject): void {
  const { name, abilities } = subject.syntax;
  // A wildcard of another platform is reported as such, and read as what it is there.
  const own = term.text.replace(/[?$]+/g, (run) =>
    abilities?.wildcards?.symbols.includes(run.charAt(0)) ? run.charAt(0) : "",
  );
  const fault = abilities && hasWildcard(own) && wildcardObjection(own, abilities);
  if (fault)
    subject.report(
      "warning",
      "unsupported-wildcard",
      term,
      say`${fault}, so “${excerpt(term.text)}” will not work as meant.`,
    );
  else if (/^[a-z]{1,2}\*$/i.test(term.text)) {
    subject.report(
      "warning",
      "short-stem",
      term,
      say`“${term.text}” is so short a stem that it finds many unrelated words.`,
    );
  }
  if (/\p{L}#\p{L}|\p{L}#$/u.test(term.text)) {
    subject.report("warning", "foreign-wildcard", term, say`“#” is a wildcard in Ovid and EBSCO, but not in ${name}.`);
  }
}

function checkSpelling(
  term: Term,
  words: readonly string[],
  isSearched: (word: string) => boolean,
  subject: Subject,
): void {
  if (/\*(?:or|and|not) |[a-z*](?:OR|AND|NOT) | (?:OR|AND|NOT)[a-z]/.test(term.text)) {
    subject.report(
      "warning",
      "glued-operator",
      term,
      say`“${excerpt(term.text)}” is searched as a phrase. An operator in it seems to lack a space.`,
    );
  }
  if (/[a-z]\p{sc=Cyrillic}|\p{sc=Cyrillic}[a-z]/iu.test(term.text)) {
    subject.report(
      "warning",
      "mixed-alphabets",
      term,
      say`“${excerpt(term.text)}” mixes Latin and Cyrillic letters that look alike.`,
    );
  }
  for (const word of words) {
    const meant = CORRECTIONS.get(word);
    // Beside the right spelling, a wrong one is there to catch authors' slips.
    if (meant && !isSearched(meant))
      subject.report("warning", "misspelt-word", term, say`“${word}” looks like a misspelling of “${meant}”.`);
  }
}

/** Terms of one OR that add nothing to it. */
function checkOverlap(terms: readonly Term[], subject: Subject): void {
  const first = new Map<string, Term>();
  const keyed = terms.map((term) => ({ term, key: term.text.toLowerCase() }));
  const covers = (wide: Term, narrow: Term) =>
    textFieldsOf(narrow.fields).every((field) => textFieldsOf(wide.fields).includes(field));
  for (const { term, key } of keyed) if (!first.has(key)) first.set(key, term);
  for (const { term, key } of keyed) {
    const same = first.get(key);
    if (same && same !== term && covers(same, term)) {
      subject.report("note", "repeated-term", term, say`“${excerpt(term.text)}” is in this OR already.`);
      continue;
    }
    // A word that the platform expands finds more than its stem does.
    if (isExpandable(term, subject.syntax)) continue;
    for (let length = 1; length <= Math.min(key.length, 40); length++) {
      const stem = first.get(`${key.slice(0, length)}*`);
      if (!stem || stem === same || !covers(stem, term)) continue;
      subject.report(
        "note",
        "subsumed-term",
        term,
        say`“${excerpt(stem.text)}” already finds all that “${excerpt(term.text)}” does.`,
      );
      break;
    }
  }
}
