import { decodeHTMLStrict } from "entities/decode";
import { oneLine } from "./plain-text.ts";

/** LaTeX commands, each with its backslash, and the characters they stand for. */
export type LatexSymbols = Record<string, string | { text?: string; math?: string } | undefined>;

const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  u: "\u0306",
  ".": "\u0307",
  '"': "\u0308",
  r: "\u030a",
  H: "\u030b",
  v: "\u030c",
  d: "\u0323",
  c: "\u0327",
  k: "\u0328",
};
const LIGATURES: Record<string, string> = { "---": "—", "--": "–", "``": "“", "''": "”", "~": " " };
const SWITCHES = new Set(["it", "bf", "em", "rm", "sc", "sl", "tt", "itshape", "bfseries", "relax", "protect"]);

const TOKEN = new RegExp(
  [
    String.raw`\\(?<accent>[\x60'^~=."]|[urHvdck](?![a-zA-Z])) ?(?:\{\\?(?<braced>\p{L})\}|\\?(?<letter>\p{L}))`,
    // ACM leaves HTML's entities in its BibTeX.
    String.raw`\\?(?<entity>&#?\w{2,8};)`,
    String.raw`\\(?<command>[a-zA-Z]+)(?<after>\{\}|\{| )?`,
    String.raw`\\(?<escaped>.)`,
    // Vendors do not escape prices, so dollars are mathematics only around what looks like it.
    String.raw`\$(?<math>(?=[^$]{0,200}[\\^_])[^$\d ][^$]{0,200}(?<![ \\])|[a-zA-Z<>=+])\$`,
    // Nor do they escape the tilde of "~5 mg".
    String.raw`(?<ligature>---?|\x60\x60|''|(?<=[\p{L}.])~(?=\p{L}))`,
    "[{}]",
  ].join("|"),
  "gu",
);

function decodeCommand(name: string, after: string, symbols: LatexSymbols): string {
  const symbol = symbols[`\\${name}`];
  const text = typeof symbol === "string" ? symbol : (symbol?.text ?? symbol?.math);
  // Greek comes as mathematical italics, which no one would search for.
  if (text) return text.length > 1 ? text.normalize("NFKC") : text;
  if (after === "{" || SWITCHES.has(name)) return "";
  return after === "{}" ? name : `\\${name}${after}`;
}

/** The text that a BibTeX value stands for. It never fails: what is not understood stays as written. */
export function decodeLatex(text: string, symbols: LatexSymbols): string {
  if (!/[\\{}$&~]|--|``|''/.test(text)) return text;
  let decoded = "";
  let from = 0;
  for (const match of text.matchAll(TOKEN)) {
    const { accent, braced, letter, entity, command, after = "", escaped, math, ligature } = match.groups ?? {};
    decoded += text.slice(from, match.index);
    from = match.index + match[0].length;
    if (accent) decoded += `${braced ?? letter}${ACCENTS[accent]}`.normalize("NFC");
    else if (entity) decoded += decodeHTMLStrict(entity);
    else if (command) decoded += decodeCommand(command, after, symbols);
    else if (escaped) decoded += "-/".includes(escaped) ? "" : escaped.replace(/[\\,]/, " ");
    else if (math) decoded += decodeLatex(math.replace(/(?<!\\)[\^_]/g, ""), symbols);
    else if (ligature) decoded += LIGATURES[ligature];
  }
  return decoded + text.slice(from);
}

/** Braces are named, not escaped, because BibTeX counts them even after a backslash. */
const NAMED: Record<string, string> = {
  "\\": "textbackslash",
  "{": "textbraceleft",
  "}": "textbraceright",
  "~": "textasciitilde",
  "^": "textasciicircum",
};

/** Text that LaTeX prints as it is, with no command left in it. */
export function encodeLatex(text: string): string {
  return oneLine(text)
    .replace(/[\\{}~^$&%#_]/g, (special) => (NAMED[special] ? `\\${NAMED[special]}{}` : `\\${special}`))
    .replace(/([-`'])(?=\1)|&(?=\w+;)/g, "$&{}");
}
