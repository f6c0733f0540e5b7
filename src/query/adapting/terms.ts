import { type Prose, say } from "../../base/phrase.ts";
import { tokenizePattern } from "../../text/tokenize.ts";
import type { Abilities, WildcardAbilities } from "../abilities.ts";
import { sizeOfTerm } from "../limits.ts";
import { excerpt } from "../reading/findings.ts";
import type { Query, Term } from "../tree.ts";
import { hasWildcard } from "../wildcards.ts";
import { type Adapter, combine, drop, type Outcome } from "./outcome.ts";
import { spellings } from "./spellings.ts";

/** The most terms that one term becomes when its wildcards are spelt out. */
const MAX_SPELLINGS = 48;
const MAX_SPELT_WILDCARDS = 12;
const WORD = /([\p{L}\p{N}\p{M}*?$]+)/u;
const TRUNCATED_WORD = /^[a-z]+\*$/i;
const TRUNCATED_HAN = /[*$]+(?=\p{sc=Han})|(?<=\p{sc=Han})[*$]+/gu;

export const isPhrase = (text: string): boolean => !/^[a-z0-9*?$]*$/i.test(text) && tokenizePattern(text).length > 1;
const wordsOf = (term: Term): Term[] =>
  term.text
    .split(WORD)
    .filter((_, index) => index % 2)
    .map((text) => ({ ...term, text }));

/** A term whose fields are settled, with only the phrases and wildcards that the platform has. */
export function adaptTerm(given: Term, adapter: Adapter): Outcome {
  const { name, phrases, wildcards, proximity } = adapter.abilities;
  if (phrases && !hasWildcard(given.text)) return given;
  // Most wildcards end a long, plain word.
  if (wildcards && TRUNCATED_WORD.test(given.text) && given.text.length > wildcards.minStem) return given;
  const term = { ...given, text: given.text.replace(TRUNCATED_HAN, "") };
  const words = wordsOf(term);
  if (words.length < 2) return adaptWildcards(term, wildcards, adapter);
  if (!phrases) return asWords(term, say`${name} has no phrase search`, adapter);
  if (!(wildcards?.minStem === 0 && wildcards.insidePhrases) && words.some(({ text }) => !/[^*?$]/.test(text))) {
    return asWords(term, say`${name} has no wildcard for a whole word`, adapter);
  }
  if (!wildcards || wildcards.insidePhrases || !hasWildcard(term.text)) return adaptWildcards(term, wildcards, adapter);
  if (proximity?.wildcards && proximity.ordered !== "none" && proximity.operands === "groups") {
    return words
      .map((word) => adaptWildcards(word, wildcards, adapter))
      .reduce((left, right): Outcome => {
        if (typeof left === "string") return left;
        return typeof right === "string"
          ? right
          : { kind: "near", left, right, distance: 0, ordered: true, ...(term.span && { span: term.span }) };
      });
  }
  if (adapter.role === "exclude") return adaptWildcards(term, undefined, adapter);
  return asWords(term, say`${name} allows no wildcard in a phrase`, adapter);
}

function asWords(term: Term, reason: Prose, adapter: Adapter): Outcome {
  if (adapter.role === "exclude") return drop(term, "phrase-dropped", reason, adapter);
  const message = say`${reason}, so the words of “${excerpt(term.text)}” may stand anywhere.`;
  adapter.report(term, { code: "phrase-widened", message, effect: "broader" });
  const words = wordsOf(term).filter(({ text }) => /[^*?$]/.test(text));
  return combine(
    "and",
    words.map((word) => adaptTerm(word, adapter)),
    term,
  );
}

/** Why the platform refuses a word that follows `lead` characters of its phrase, if it does. */
function objection(name: string, word: string, lead: number, rules: WildcardAbilities | undefined): Prose | undefined {
  const stem = word.search(/[*?$]/);
  if (stem < 0) return undefined;
  if (!rules) return say`${name} takes no wildcard here`;
  const sides = word.split("*").map(({ length }) => length);
  const before = stem > 0 ? stem + lead : 0;
  const beside = sides.length === 1 ? rules.minStem : Math.max(before, ...sides);
  if ((rules.stemOnEitherSide ? beside : before) < rules.minStem) {
    return rules.minStem === 1
      ? say`${name} allows no wildcard at the start of a word`
      : say`${name} needs ${rules.minStem} characters before a wildcard`;
  }
  if (word.includes("?") && !rules.symbols.includes("?")) return say`${name} has no wildcard for exactly one character`;
  if (word.endsWith("?") && rules.ignoresFinalOne) return say`${name} ignores a ? at the end of a word`;
  if (word.includes("$") && !rules.symbols.includes("$")) return say`${name} has no wildcard for an optional character`;
  if (word.includes("$$") && !rules.bounded) return say`${name} has no limited truncation`;
  if (!rules.insideWords && /[*?$]./.test(word)) return say`${name} allows a wildcard only at the end of a word`;
  return undefined;
}

/** The words and gaps of a term, each with the characters before it that count towards its stem, as "COVID-" does. */
function partsOf(text: string, rules: WildcardAbilities | undefined): { part: string; lead: number }[] {
  let next = 0;
  return text.split(WORD).map((part) => {
    const lead = next;
    next = part.includes(" ") && !rules?.stemSpansPhrase ? 0 : lead + part.length;
    return { part, lead };
  });
}

/** Why the platform refuses a wildcard of the term, if it does. */
export const wildcardObjection = (text: string, { name, wildcards }: Abilities): Prose | undefined =>
  partsOf(text, wildcards)
    .map(({ part, lead }) => objection(name, part, lead, wildcards))
    .find(Boolean);

/** Patterns that match all that the word does, tightest first. */
const widenings = (word: string): string[] => [
  word.replaceAll("?", "$"),
  word.replace(/[*?$]*\$[*?$]*/g, "*"),
  word.replace(/[*?$]+/g, "*"),
  word.replace(/[*?$].*/, "*"),
];

function adaptWildcards(term: Term, rules: WildcardAbilities | undefined, adapter: Adapter): Outcome {
  const { name } = adapter.abilities;
  let reason: Prose | undefined;
  const effects = new Set<"broader" | "narrower">();
  const rewrite = (word: string, lead: number): string[] => {
    const fault = objection(name, word, lead, rules);
    if (!fault) return [word];
    reason ??= fault;
    const wider = adapter.role === "include" && widenings(word).find((each) => !objection(name, each, lead, rules));
    effects.add(wider ? "broader" : "narrower");
    if (wider) return [wider];
    if (word.replace(/[^*?$]|\$(?=\$*$)/g, "").length > MAX_SPELT_WILDCARDS)
      return [word.replaceAll("?", "e").replace(/[*$]/g, "")];
    const found = new Set<string>();
    for (const spelling of spellings(word)) {
      if (found.size < MAX_SPELLINGS) for (const each of rewrite(spelling, lead)) found.add(each);
    }
    return [...found];
  };

  let texts = [""];
  for (const { part, lead } of partsOf(term.text, rules)) {
    const options = hasWildcard(part) ? rewrite(part, lead) : [part];
    texts = texts.flatMap((text) => options.map((option) => text + option)).slice(0, MAX_SPELLINGS);
  }
  if (!reason) return term;
  adapter.spend(texts.length * sizeOfTerm(term));
  const message = say`${reason}, so “${excerpt(term.text)}” becomes ${excerpt(texts.join(", "), 100)}.`;
  for (const effect of effects) {
    const isWider = effect === "broader";
    adapter.report(term, {
      code: isWider ? "wildcard-widened" : "wildcard-spelt-out",
      message,
      effect,
      severity: isWider ? "note" : "warning",
    });
  }
  return combine(
    "or",
    texts.map((text): Query => ({ ...term, text })),
    term,
  );
}
