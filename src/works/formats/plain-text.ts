/** The text with each run of spaces, line breaks and control characters as one space. */
export const oneLine = (text: string): string =>
  (NEEDS_TIDYING.test(text) ? text.replace(/[ \p{Cc}\u2028\u2029]+/gu, " ") : text).trim();

// biome-ignore lint/suspicious/noControlCharactersInRegex: spelt out, because \p{Cc} is slower and this sees every field.
const NEEDS_TIDYING = /[\x00-\x1f\x7f-\x9f\u2028\u2029]| {2}/;

/** As `oneLine`, but keeping paragraphs apart. */
export const paragraphs = (text: string): string =>
  text
    .split(/\r\n?|\n/)
    .map(oneLine)
    .join("\n")
    .trim();

/** JSON that is also safe to print: `JSON.stringify` leaves the 8-bit terminal escapes as they are. */
export const printableJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
