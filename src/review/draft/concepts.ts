import { isStopWord, stem } from "../../relevance/terms.ts";
import { fold, isUnspaced, tokenize } from "../../text/tokenize.ts";

// Words that frame a question. Papers on the topic need not use them, so requiring them only loses studies.
const FRAMING = new Set(
  `research study studies literature review systematic scoping mapping meta analysis analyses evidence survey overview paper
  effect effective effectiveness efficacy efficacious impact influence affect role relation relationship association associated
  link linked compare comparison comparative difference define definition known know use used using usage exist existing
  current recent latest new state art best good better improve reduce increase cause lead help work make report describe
  measure assess evaluate investigate examine explore identify apply approach method technique factor outcome result
  finding extent way kind type people patient person adult safe safety benefit harm available main say tell find need get
  propose provide support address based related regarding field area context trend challenge issue aspect
  研究 文獻 文献 回顧 回顾 影響 影响 效果 關係 关系 作用 什麼 甚麼 為何 為什麼 怎麼 哪些 是否 目前 最新 相關 相关 分析 探討 探讨
  與 對 對於 關於 嗎 有何 之間 新聞 新闻`
    .split(/\s+/)
    .map(stem),
);
const ALTERNATIVE = new Set(["or", "versus", "vs", "/", "或", "或者"]);

/** Words that stand together in the question. A quoted or hyphenated phrase is one word. */
export type Phrase = string[];
/** Phrases that the question offers as alternatives to each other. */
export type Concept = Phrase[];

const PIECES =
  /"[^"]+"|“[^”]+”|「[^」]+」|(?:\p{sc=Han})+|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}]|(?<=\w)[-'’](?=\w))+|\S/gu;

function* wordsOf(question: string): Generator<string> {
  for (const [piece] of question.matchAll(PIECES)) {
    if (!isUnspaced(piece)) yield piece.replace(/['’]s$/, "");
    else yield* chineseWords(piece);
  }
}

/** The segmenter breaks names that it does not know into characters, so neighbouring ones are joined again. */
function chineseWords(text: string): string[] {
  const words: string[] = [];
  let joining = false;
  for (const { segment } of new Intl.Segmenter("zh", { granularity: "word" }).segment(text)) {
    const single = segment.length === 1 && !isStopWord(segment) && !FRAMING.has(segment);
    words.push(single && joining ? `${words.pop()}${segment}` : segment);
    joining = single;
  }
  return words;
}

const isQuoted = (word: string) => /^["“「]./.test(word);
const isAcronym = (word: string) => /^[A-Z]{2,}$/.test(word) && !ALTERNATIVE.has(fold(word)) && word !== "AND";
const isFunctionWord = (word: string) => !isAcronym(word) && (tokenize(word).length === 0 || isStopWord(fold(word)));
const isFraming = (word: string) =>
  !isQuoted(word) &&
  fold(word)
    .split("-")
    .every((part) => FRAMING.has(stem(part)));

/** The question's concepts in order, and the words left out because they only frame it. */
export function findConcepts(question: string, keepFraming = false): { concepts: Concept[]; framing: string[] } {
  const concepts: Concept[] = [];
  const framing: string[] = [];
  let phrase: Phrase | undefined;
  let alternative = false;
  for (const word of wordsOf(question)) {
    const frames = !keepFraming && isFraming(word);
    if (frames) framing.push(word);
    if (frames || isFunctionWord(word) || ALTERNATIVE.has(fold(word))) {
      alternative = ALTERNATIVE.has(fold(word)) && (phrase !== undefined || alternative);
      phrase = undefined;
      continue;
    }
    if (!phrase) {
      phrase = [];
      const last = alternative ? concepts.at(-1) : undefined;
      if (last) last.push(phrase);
      else concepts.push([phrase]);
    }
    phrase.push(isQuoted(word) ? word.slice(1, -1) : word);
  }
  return concepts.length > 0 || keepFraming ? { concepts, framing } : findConcepts(question, true);
}
