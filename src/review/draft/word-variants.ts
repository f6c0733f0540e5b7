import { stem } from "../../relevance/terms.ts";
import { fold } from "../../text/tokenize.ts";

const SPELLINGS: [RegExp, string, string][] = [
  [/(behavi|col|tum|lab|neighb|hum|flav|od|vap|fav)ou?r/, "$1our", "$1or"],
  [/(?<=\w{3})i[sz](ation|ed|ing|er)/, "is$1", "iz$1"],
  [/(?<=\w{2}l)y[sz](e|ed|ing)$/, "ys$1", "yz$1"],
  [/^(p|h|an|isch|leuk|gyn|orthop|hypoglyc|c)a?e(diatr|mo|mat|mi|sth|col|dic|sarean)/, "$1ae$2", "$1e$2"],
  [/^o?e(strog|dema|sophag)/, "oe$1", "e$1"],
  [/^(cent|fib)(?:re|er)(s?)$/, "$1re$2", "$1er$2"],
  [/^(model|label|counsel)l?(ing|ed)$/, "$1l$2", "$1$2"],
];

function spellings(word: string): string[] {
  const rule = SPELLINGS.find(([pattern]) => pattern.test(word));
  return rule ? [word, word.replace(rule[0], rule[1]), word.replace(rule[0], rule[2])] : [word];
}

/** A shorter stem than this finds too many unrelated words. */
const SHORTEST_STEM = 5;

function forms(word: string): string[] {
  const root = stem(word);
  let shared = 0;
  while (shared < root.length && root[shared] === word[shared]) shared++;
  const endsInY = /[^aeiou](y|ies)$/.test(word);
  // "Therapies" shares its i with its stem, and "therapy" does not.
  if (word.endsWith("ies")) shared = Math.min(shared, word.length - 3);
  if (shared >= SHORTEST_STEM + Number(endsInY)) return [`${word.slice(0, shared)}*`];
  const beforeY = word.replace(/y$|ies$/, "");
  if (endsInY && beforeY.length > SHORTEST_STEM) return [`${beforeY}*`];
  if (endsInY) return ["y", "ies"].map((ending) => beforeY + ending);
  if (/(ing|ed)$/.test(word) && root !== word) {
    const base = word.replace(/ing$|ed$/, "");
    // No word ends in a consonant and s or v: "nursing" comes from "nurse".
    const plain = /[^aeious]s$|v$/.test(root) ? `${root}e` : root;
    return [plain, `${plain}s`, `${base}ed`, `${base}ing`];
  }
  if (word.length > SHORTEST_STEM && !word.endsWith("s")) return [`${word}*`];
  const singular = word.replace(/(?<=(ss|x|ch|sh))es$|(?<![sui])s$/, "");
  return [singular, word, /(s|x|ch|sh)$/.test(singular) ? `${singular}es` : `${singular}s`];
}

/** Terms that together find a word's plural, other endings and British and American spellings. */
export function wordVariants(written: string): string[] {
  const word = fold(written)
    .replace(/[*?$"]/g, " ")
    .trim();
  const [, first, second] = word.match(/^([a-z]+)-([a-z]+)$/) ?? [];
  if (first && second) {
    const endings = second.length < 3 ? [second] : [...new Set(forms(second))];
    return [" ", ""].flatMap((gap) => endings.map((ending) => first + gap + ending));
  }
  if (/^[A-Z]{2,}s$/.test(written)) return [word.slice(0, -1), word];
  const isPlainWord = /^[a-z]{3,}$/.test(word) && !/^[A-Z]+$/.test(written);
  return isPlainWord ? [...new Set(spellings(word).flatMap(forms))] : [word];
}
