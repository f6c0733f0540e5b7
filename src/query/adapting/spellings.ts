const VOWELS = ["a", "e", "i", "o", "u", "y"];

/** Endings that English words commonly take after a stem. */
function endingsAfter(stem: string): string[] {
  if (/\d$/.test(stem) || stem.length < 2) return ["", "s"];
  if (/(?:[iy][sz]|at|ut)$/i.test(stem) && stem.length > 4)
    return ["", "e", "es", "ed", "ing", /t$/i.test(stem) ? "ion" : "ation", "s"];
  if (/e$/i.test(stem)) return ["", "s", "d", "r", "rs"];
  if (/[aiouy]$/i.test(stem)) return ["", "s", "es", "ed", "ing", "l", "c"];
  const common = ["", "s", "e", "es", "ed", "ing"];
  return stem.length < 4 ? common : [...common, "y", "ies", "al", "ic", "ion", "ions", "er", "ers"];
}

/** What a wildcard most likely stands for between `before` and `after`. Each is one of the texts that it matches. */
function fillings(before: string, symbol: string, after: string): string[] {
  if (symbol === "*" && !after) return endingsAfter(before);
  const nothing = symbol === "?" ? [] : [""];
  if (!/^[\p{L}\p{N}]/u.test(after))
    return /^[?$]/.test(after) ? [...nothing, "e"] : [...nothing, "s", ...(symbol === "?" ? VOWELS : [])];
  if (/[iy]$/i.test(before) && /^(?:e|ing|at)/i.test(after)) return [...nothing, "s", "z"];
  if (/m$/i.test(before) && /^n$/i.test(after)) return [...nothing, "a", "e"];
  if (symbol !== "?" && /^e/i.test(after)) {
    if (/^c?$/i.test(before)) return ["", "a", "o"];
    return ["", /(?:f|rrh|pn)$/i.test(before) ? "o" : "a"];
  }
  if (symbol !== "?" && /o$/i.test(before)) return ["", "u"];
  return symbol === "*" && !before ? [""] : [...nothing, ...VOWELS];
}

/** The word with its first wildcard spelt out in the likeliest ways. */
export function spellings(word: string): string[] {
  const at = word.search(/[*?$]/);
  const [before, after] = [word.slice(0, at), word.slice(at + 1)];
  // A long run of "$" is truncation in all but name.
  if (/^\${3,}$/.test(word.slice(at)))
    return endingsAfter(before)
      .filter((ending) => ending.length <= after.length + 1)
      .map((ending) => before + ending);
  return fillings(before, word.charAt(at), after).map((filling) => before + filling + after);
}
