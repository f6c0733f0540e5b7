/** Stands at punctuation between Chinese characters, so that a phrase cannot run across a comma or full stop. */
export const BREAK = "¦";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
const WORDS = new RegExp(`([${UNSPACED}])|(?:${LETTER})+`, "gu");
// Unspaced scripts are matched anywhere in a text, so truncation beside them adds nothing.
const PATTERNS = new RegExp(`[*$]*([${UNSPACED}])[*$]*|(?:${LETTER}|[*?$])+`, "gu");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");

export const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** True for a token of a script written without spaces, which is one character. */
export const isUnspaced = (token: string): boolean => STARTS_UNSPACED.test(token);

/** Lower case, without accents, ligatures or full-width forms. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return (
    text
      // Decomposing would glue "TM" to the name before it.
      .replace(/[™℠]/g, " ")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]|\u00ad/g, "")
      .replaceAll("ς", "σ")
      .normalize("NFC")
  );
}

function split(folded: string, pattern: RegExp): string[] {
  const tokens: string[] = [];
  let unspacedEnd = -1;
  for (const match of folded.matchAll(pattern)) {
    const character = match[1];
    if (character && unspacedEnd >= 0 && folded.slice(unspacedEnd, match.index).trim()) tokens.push(BREAK);
    tokens.push(character ?? match[0]);
    unspacedEnd = character ? match.index + match[0].length : -1;
  }
  return tokens;
}

/** The one tokenizer: runs of letters and digits, folded and unstemmed, and one token for each Chinese character. */
export function tokenize(text: string): string[] {
  if (isAscii(text)) return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return split(fold(text), WORDS);
}

/** As `tokenize`, for a query's term: the wildcards `*`, `?` and `$` stay in their tokens. */
export function tokenizePattern(text: string): string[] {
  if (isAscii(text)) return text.toLowerCase().match(/[a-z0-9*?$]+/g) ?? [];
  // A full-width question mark is punctuation, but folding would make it a wildcard.
  return split(fold(text.replace(/[？﹖＊﹡＄﹩]/g, ",")), PATTERNS);
}
