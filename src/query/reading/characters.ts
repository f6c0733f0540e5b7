import { say } from "../../base/phrase.ts";
import type { Findings } from "./findings.ts";

/** Stands where an invisible character split a word. It keeps offsets true, and is taken out of terms. */
const JOINER = "\u00ad";

const KINDS = [
  { characters: "“”„‟″«»＂", plain: '"', code: "curly-quotes", name: say`A curly quote` },
  { characters: "‘’‚‛′´`", plain: "'", code: "curly-quotes", name: say`A curly quote` },
  { characters: "‐‑‒–—―−﹣－", plain: "-", code: "odd-character", name: say`A typographic dash` },
  { characters: "（", plain: "(", code: "odd-character", name: say`A full-width bracket` },
  { characters: "）", plain: ")", code: "odd-character", name: say`A full-width bracket` },
  { characters: "：", plain: ":", code: "odd-character", name: say`A full-width colon` },
  { characters: "∗⁎＊", plain: "*", code: "odd-character", name: say`A look-alike of the asterisk` },
] as const;
const ODD = /[^\t\n -_a-~]/g;
const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]/;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** The text in plain characters. Its length is unchanged, so that every span holds for the text as given. */
export function plainCharacters(text: string, findings?: Findings): string {
  return text.replace(ODD, (character, from: number) => {
    if (character === "\r") return text[from + 1] === "\n" ? " " : "\n";
    if ("\v\u2028\u2029".includes(character)) return "\n";
    const span = { from, to: from + 1 };
    if (INVISIBLE.test(character)) {
      const [before = " ", after = " "] = [text[from - 1], text[from + 1]];
      const joins = WORD_CHARACTER.test(before) && WORD_CHARACTER.test(after);
      const fix = joins || /\s/.test(before + after) ? "" : " ";
      if (from > 0) findings?.note("odd-character", say`An invisible character stands here.`, span, fix);
      return joins ? JOINER : " ";
    }
    if (/[\s\p{Cc}]/u.test(character)) {
      findings?.note("odd-character", say`An unusual space is read as a plain one.`, span, " ");
      return " ";
    }
    const kind = KINDS.find(({ characters }) => characters.includes(character));
    if (!kind) return character;
    findings?.note(
      kind.code,
      say`${kind.name} is read as ${kind.plain}; a database may not do the same.`,
      span,
      kind.plain,
    );
    return kind.plain;
  });
}

/** Words as a tree holds them: on one line, with single spaces. */
export const tidy = (text: string): string =>
  /[^!-~ ]| {2}/.test(text) ? text.replaceAll(JOINER, "").replace(/\s+/g, " ").trim() : text.trim();
