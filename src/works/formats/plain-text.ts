/** Any character but a control, a no-break space, a combining accent or a line separator. */
const TIDY = /^[ -~\xa1-\u02ff\u0370-\u2027\u202a-\uffff]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is what is being removed.
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

/** The text with each run of spaces, line breaks and control characters as one space, and accents on their letters. */
export function oneLine(text: string): string {
  if (TIDY.test(text) && !text.includes("  ")) return text.trim();
  return text
    .replace(COLOUR_CODE, "")
    .replace(/[ \p{Cc}\xa0\u2028\u2029]{2,}|[\p{Cc}\xa0\u2028\u2029]/gu, " ")
    .normalize("NFC")
    .trim();
}

/** As `oneLine`, but keeping paragraphs apart. */
export function paragraphs(text: string): string {
  if (!text.includes("\n") && !text.includes("\r")) return oneLine(text);
  return text
    .split(/\r\n?|\n/)
    .map(oneLine)
    .join("\n")
    .trim();
}

/** JSON that is also safe to print: `JSON.stringify` leaves the 8-bit terminal escapes as they are. */
export const printableJson = (value: unknown, indent = 0): string =>
  JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
