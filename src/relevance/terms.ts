import { stemmer } from "stemmer";
import { BREAK, isUnspaced, tokenize } from "../text/tokenize.ts";

// Function words only: a word such as "study" or "review" can be what a question is about.
const ENGLISH = `a about above across after again against all almost along already also although always am among an and
  another any are around as at be because been before being below between both but by can cannot could did do does doing
  done down due during each eg either else especially et etc even ever every few for from further had has have having he
  hence her here hers herself him himself his how however i ie if in indeed into is it its itself just many may me might
  more moreover most much must my neither no nor not of off often on once only onto or other others otherwise our ours
  ourselves out over own per perhaps quite rather s same several shall she should since so some still such t than that the
  their theirs them themselves then there thereby therefore these they this those though through throughout thus to too
  toward towards under unless until up upon us versus very via vs was we were what whatever when where whereas whether
  which while who whom whose why will with within without would yet you your`;

// A character is listed only if it is seldom part of a word with a meaning of its own.
const CHINESE = `的 了 吗 呢 吧 啊 呀 是 与 或 这 那 哪 些 也 我 你 她 它 们 请
  什么 怎么 怎样 如何 为何 多少 关于 对于 由于 以及 及其 并且 而且 但是 因此 所以 因为 如果 虽然 其中 其他 通过 进行 可以
  能否 有无 没有 具有 一个 一种 一下 已经 之间 方面 有关 本文 他们 和 在 对 及 有 为 中 等 被 把 从
  嗎 與 這 們 請 什麼 怎麼 怎樣 為何 關於 對於 由於 並且 因為 雖然 通過 進行 有無 沒有 一個 一種 已經 之間 有關 他們 對 為 從`;

const STOP_WORDS = new Set(`${ENGLISH} ${CHINESE}`.split(/\s+/));
// These also build words ("饱和", "对照", "中风"), so they stop nothing when they have a neighbour.
const BUILDS_WORDS = new Set("和在对及有为中等被把从對為從");

/** Whether a token, or a pair of Chinese characters, says nothing about a topic. */
export const isStopWord = (token: string): boolean => STOP_WORDS.has(token);

const FILLER = new Set(
  `aim aims approach approaches base based conclusion conclusions different effect effects finding findings found high like
  low method methods new non novel one paper papers present related result results role show shows studies study three
  day days hours month months week weeks year years term two use used uses using 研究 结果 方法 结论 目的 分析 探讨 基于 影响`.split(
    /\s+/,
  ),
);

/** Whether a word belongs to the prose of any paper, and so names no subject when it stands alone. */
export const isFiller = (word: string): boolean => FILLER.has(word);

/** The common words come early, so a full cache is kept as it is. */
const MOST_CACHED_STEMS = 50_000;
const stems = new Map<string, string>();

/** The Porter stem of an English token. Any other token is its own stem. */
export function stem(token: string): string {
  let found = stems.get(token);
  if (found === undefined) {
    found = /^[a-z]+$/.test(token) ? stemmer(token) : token;
    if (stems.size < MOST_CACHED_STEMS) stems.set(token, found);
  }
  return found;
}

/** A quick test that is true of every text in a script without spaces, and of few others. */
export const mayBeUnspaced = (text: string): boolean => /[\u2e80-\uffff]/.test(text);

const joinsPairs = (token: string | undefined): token is string =>
  token !== undefined && isUnspaced(token) && (!isStopWord(token) || BUILDS_WORDS.has(token));

/**
 * The unstemmed word that starts at a token, or nothing at a stop word. Chinese has no spaces, so there it is the
 * character and the next one, or a character that stands alone.
 */
export function contentWordAt(tokens: readonly string[], index: number): string | undefined {
  const token = tokens[index];
  if (token === undefined || token === BREAK) return undefined;
  if (!mayBeUnspaced(token) || !isUnspaced(token)) return isStopWord(token) ? undefined : token;
  if (!joinsPairs(token)) return undefined;
  const next = tokens[index + 1];
  if (joinsPairs(next)) return isStopWord(token + next) ? undefined : token + next;
  return joinsPairs(tokens[index - 1]) || isStopWord(token) ? undefined : token;
}

/** What a text is about, in order and with repeats: stems without stop words, and Chinese as pairs of characters. */
export function contentTerms(text: string): string[] {
  const tokens = tokenize(text);
  const terms: string[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const word = contentWordAt(tokens, index);
    if (word !== undefined) terms.push(stem(word));
  }
  return terms;
}
