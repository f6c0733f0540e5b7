import { BREAK, isAscii, tokenize } from "../../text/tokenize.ts";

const GREEK = "αβγδεκλμω";
const GREEK_NAMES = ["alpha", "beta", "gamma", "delta", "epsilon", "kappa", "lambda", "mu", "omega"];
/** Letters that have no accent to strip, as databases limited to ASCII write them. */
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

const spellOut = (letter: string): string => PLAIN[letter] ?? GREEK_NAMES[GREEK.indexOf(letter)] ?? letter;

/** The words of a field, with the letters that databases write in different ways spelt one way. */
export function wordsOf(text: string): string[] {
  const words = tokenize(text);
  if (isAscii(text)) return words;
  return words.filter((word) => word !== BREAK).map((word) => word.replace(/[ßæœøłđıαβγδεκλμω]/g, spellOut));
}

/** Articles and joining words, which databases drop and add freely. Negations are not among them. */
export const SMALL_WORDS: ReadonlySet<string> = new Set(
  "the a an of and in on for to with at by from amp de la le les du des et der die das und fur di del y".split(" "),
);

/** True when one wrong, missing or swapped letter turns one word into the other. */
export function isOneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (a.length !== b.length)
    return a.slice(at + Number(a.length > b.length)) === b.slice(at + Number(b.length > a.length));
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return a.slice(at + (swapped ? 2 : 1)) === b.slice(at + (swapped ? 2 : 1));
}

/** Latin text cannot be compared with Chinese or Cyrillic text, so a difference between them says nothing. */
export const isLatin = (text: string): boolean =>
  isAscii(text) || text.replace(/[\0-\u024f]+/g, "").length * 3 < text.length;

const MOST_REMEMBERED = 20_000;

/** Remembers recent results, since the same names and venues come up again and again. */
export function remembering<Value>(read: (text: string) => Value): (text: string) => Value {
  const results = new Map<string, { value: Value }>();
  return (text) => {
    let result = results.get(text);
    if (!result) {
      if (results.size >= MOST_REMEMBERED) results.clear();
      result = { value: read(text) };
      results.set(text, result);
    }
    return result.value;
  };
}
