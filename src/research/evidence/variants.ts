import type { Sentence } from "./reading.ts";

const GREEK: Record<string, string> = { α: "alpha", β: "beta", γ: "gamma", δ: "delta", ε: "epsilon", κ: "kappa" };
const SHORTEST_ROOT = 5;
const LONGEST_ENDING = 2;

/** The asked terms that a written one stands for, and those that it begins. */
interface Meaning {
  whole: string[];
  begun: { term: string; rest: string }[];
}
const NO_MEANING: Meaning = { whole: [], begun: [] };

/** One spelling for "β" and "beta", "haem" and "hem", "tumour" and "tumor". */
const respell = (term: string): string =>
  /[α-κ]|[ao]e|our/.test(term)
    ? term.replace(/[α-κ]/g, (letter) => GREEK[letter] ?? letter).replace(/[ao](?=e[a-z]{3})|(?<=[a-z]{3}o)u(?=r)/g, "")
    : term;

/** The stemmer leaves "inflammation" and "inflammatory" apart. */
function shareRoot(a: string, b: string): boolean {
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  return common >= Math.max(SHORTEST_ROOT, Math.min(a.length, b.length) - LONGEST_ENDING) && !/\d/.test(a);
}

/**
 * Gives a test of which `asked` terms a sentence holds, however it writes them: in another spelling or derived form,
 * or joined or split, as "IL6" and "IL-6" are.
 */
export function variantFinder(asked: readonly string[]): (sentence: Sentence) => ReadonlySet<string> {
  const forms = asked.map(respell);
  // Most words are turned away by their first letter.
  const initials = new Uint8Array(128);
  for (const form of [...asked, ...forms]) initials[form.charCodeAt(0)] = 1;
  const meanings = new Map<string, Meaning>();
  const meaningOf = (written: string): Meaning => {
    const own = respell(written);
    const parts = /[\dα-κ]/.test(written) ? (written.match(/[a-z]+|\d+|[α-κ]/g) ?? []).map(respell) : [];
    if (parts.length === 0 && !forms.some((form) => form[0] === own[0] && (form[1] ?? own[1]) === (own[1] ?? form[1])))
      return NO_MEANING;
    const isIn = (form: string, at: number) =>
      own === form ||
      shareRoot(own, form) ||
      own === `${forms[at - 1]}${form}` ||
      own === `${form}${forms[at + 1]}` ||
      (form.length > 2 && parts.includes(form));
    return {
      whole: asked.filter((_, at) => isIn(forms[at] ?? "", at)),
      begun: forms.flatMap((form, at) =>
        form.startsWith(own) ? { term: asked[at] ?? "", rest: form.slice(own.length) } : [],
      ),
    };
  };
  const found = new Map<readonly string[], Set<string>>();
  return ({ terms }) => {
    let held = found.get(terms);
    if (held) return held;
    held = new Set();
    for (let at = 0; at < terms.length; at++) {
      const written = terms[at] ?? "";
      if (initials[written.charCodeAt(0)] === 0) continue;
      let meaning = meanings.get(written);
      if (!meaning) {
        meaning = meaningOf(written);
        meanings.set(written, meaning);
      }
      if (meaning === NO_MEANING) continue;
      for (const term of meaning.whole) held.add(term);
      for (const { term, rest } of meaning.begun) if (rest === respell(terms[at + 1] ?? "")) held.add(term);
    }
    found.set(terms, held);
    return held;
  };
}
