import { tokenMatcher } from "../../query/wildcards.ts";
import { isStopWord, stem } from "../../relevance/terms.ts";
import { isUnspaced, tokenizePattern } from "../../text/tokenize.ts";
import { wordVariants } from "../draft/word-variants.ts";

/** Fewer initials than these match some run of words in many an abstract by chance. */
const FEWEST_INITIALS = { alone: 4, inPhrase: 3 };

const withoutWildcards = (word: string): string => word.replace(/[*?$]/g, "");

/** Whether a token is the term's word with another ending or spelling. */
function formTest(pattern: string): (token: string) => boolean {
  const word = withoutWildcards(pattern);
  const spellings = [word, ...wordVariants(word).map(withoutWildcards)];
  const stems = new Set([...spellings, `${word}y`].map(stem));
  const matches = tokenMatcher(pattern);
  return (token) => matches(token) || stems.has(stem(token));
}

/** The ways in which a text can say what a term says: other endings and spellings, hyphens, initials, a word less. */
export class TermForms {
  readonly #words: readonly string[];
  readonly #tests: readonly ((token: string) => boolean)[];

  constructor(text: string) {
    const patterns = tokenizePattern(text);
    const usable = patterns.some(isUnspaced) ? [] : patterns;
    this.#words = usable.map(withoutWildcards);
    this.#tests = usable.map(formTest);
  }

  /** Each stretch of the tokens that is a form of the whole term. */
  in(tokens: readonly string[]): string[] {
    if (this.#words.length === 0) return [];
    const initials = this.#words.map((word) => word[0]).join("");
    const isShortForm = (token: string) =>
      initials.length >= FEWEST_INITIALS.inPhrase && !isStopWord(token) && [initials, `${initials}s`].includes(token);
    return tokens.flatMap((token, from) => {
      const to = isShortForm(token) ? from + 1 : this.#endOf(tokens, from, 0, false);
      return to === undefined ? [] : tokens.slice(from, to).join(" ");
    });
  }

  /** Whether a heading's name holds every word of the term, in any order. */
  isNamedBy(tokens: readonly string[]): boolean {
    return this.#tests.length > 0 && (this.#tests.every((isForm) => tokens.some(isForm)) || this.in(tokens).length > 0);
  }

  /** Whether these are only some of the words of a phrase, as "type" is of "type 2 diabetes". */
  hasAsPart(tokens: readonly string[]): boolean {
    return tokens.length < this.#tests.length && tokens.every((token) => this.#tests.some((isForm) => isForm(token)));
  }

  /** Where the term's words from `next` on end, if they stand at `at`. */
  #endOf(tokens: readonly string[], at: number, next: number, hasDropped: boolean): number | undefined {
    const [word, isForm, token] = [this.#words[next], this.#tests[next], tokens[at]];
    if (word === undefined || !isForm) return at;
    if (token === undefined) return undefined;
    const then = (taken: number, words: number) => this.#endOf(tokens, at + taken, next + words, hasDropped);
    const isLast = next === this.#words.length - 1;
    const fewest = this.#words.length > 1 ? FEWEST_INITIALS.inPhrase : FEWEST_INITIALS.alone;
    const isSpeltOut =
      word.length >= fewest &&
      [...word].every((letter, place) => tokens[at + place]?.[0] === letter && !isStopWord(tokens[at + place] ?? ""));
    const following = tokens[at + 1] ?? "";
    const isSplit =
      word.startsWith(token) && token.length < word.length && following.length > 2 && isForm(token + following);
    const isJoined = !isLast && token.startsWith(word) && this.#tests[next + 1]?.(token.slice(word.length));
    const canDrop = next > 0 && !isLast && !hasDropped && !/\d/.test(word);
    return (
      (isForm(token) ? then(1, 1) : undefined) ??
      (isSplit ? then(2, 1) : undefined) ??
      (isJoined ? then(1, 2) : undefined) ??
      (isSpeltOut ? then(word.length, 1) : undefined) ??
      (canDrop ? this.#endOf(tokens, at, next + 1, true) : undefined)
    );
  }
}
