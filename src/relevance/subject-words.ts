import { isUnspaced } from "../text/tokenize.ts";
import { contentTerms } from "./terms.ts";

const FRAMING = `effect affect impact influence role association associated relation relationship link evidence research
  study literature paper article known know say tell show information news recent latest please find explain describe
  summarise summarize use 影響 影响 關係 关系 研究 文獻 文献 證據 证据 新聞 新闻 報導 报道 效果 作用 是否 最近 最新
  誰 谁 何時 何时 時候 时候 一年 一位 名稱 名称 稱為 称为 為什 为什 原因`;
let framing: Set<string> | undefined;

/** Whether a term says how the question is put, and not what it is about. An answer need not contain it. */
export function isFraming(term: string): boolean {
  framing ??= new Set(contentTerms(FRAMING.replace(/\s+/g, ",")));
  return framing.has(term);
}

/** Common Chinese surnames, in both scripts. */
export const SURNAMES =
  "王李張张劉刘陳陈楊杨黃黄趙赵吳吴周徐孫孙馬马朱胡郭何林羅罗鄭郑梁謝谢宋唐許许韓韩馮冯鄧邓曹彭曾蕭萧田董潘袁蔡蔣蒋余杜葉叶蘇苏魏呂吕丁沈盧卢姜崔譚谭陸陆范廖賴赖江柯侯邱洪游習习毛溫温連连";

let segmenter: Intl.Segmenter | undefined;

/** The dictionary leaves a name that it does not know as single characters, or as a surname and a word. */
function chineseWords(run: string): string[] {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  const pieces = Array.from(segmenter.segment(run), ({ segment }) => segment);
  const spaced = pieces.map((piece, index) => {
    if (piece.length === 1 && contentTerms(piece).length > 0) return piece;
    const before = pieces[index - 1] ?? "";
    return piece.length === 2 && before.length === 1 && SURNAMES.includes(before) ? `${piece} ` : ` ${piece} `;
  });
  return spaced
    .join("")
    .split(" ")
    .filter((word) => word.length > 1);
}

/** The words of a text that say what it is about, once each and as written, with Chinese cut into whole words. */
export function subjectWords(text: string): string[] {
  const runs = text.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}])+/gu) ?? [];
  const words = runs.flatMap((run) => (isUnspaced(run) ? chineseWords(run) : run));
  return [...new Set(words)].filter((word) => contentTerms(word).some((term) => !isFraming(term)));
}
