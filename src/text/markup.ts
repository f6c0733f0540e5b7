import { decodeHTMLStrict } from "entities/decode";

const INLINE =
  "a|b|i|u|em|strong|sub|sup|span|small|tt|font|italic|bold|underline|sc|scp|inf|monospace|ext-link|xref|uri|alternatives|inline-graphic";
const BLOCK = "p|br|div|h[1-6]|title|sec|abstract|label|list|list-item|ul|ol|li|table|tr|td|th|inline-formula|tex-math";
// Only known names count as tags, because abstracts also hold "P<0.001" and "age >65".
const tagPattern = (names: string) =>
  new RegExp(`</?(?:${names})(?:\\s+[\\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\\s"'<>]+))*\\s*/?>`, "gi");
const INLINE_TAG = tagPattern(`(?:jats:)?(?:${INLINE})|mml:\\w+`);
const BLOCK_TAG = tagPattern(`${BLOCK}|jats:[\\w-]+`);
const HEADING_END = /[:.]?\s{0,8}<\/(?:h[1-6]|(?:jats:)?title)>/gi;

const RAISED = /(.)<(?:jats:)?sup>(..)/gi;

/** What must stand before raised text, or 10⁶ would be quoted as 106. */
export const powerSign = (before: string, raised: string): string =>
  /\d/.test(before.slice(-1)) && /^[-−–+]?\d/.test(raised) ? "^" : "";

/** The text of a title or abstract that may hold HTML or JATS, even escaped twice, on one line. */
export function stripMarkup(text: string): string {
  const decoded = text.includes("&") ? decodeHTMLStrict(decodeHTMLStrict(text)) : text;
  const plain = decoded.includes("<")
    ? decoded
        .replace(RAISED, (_, before, raised) => before + powerSign(before, raised) + raised)
        .replace(HEADING_END, ": ")
        .replace(INLINE_TAG, "")
        .replace(BLOCK_TAG, " ")
    : decoded;
  return plain.replace(/\s{2,}|[\t\r\n]/g, " ").trim();
}
