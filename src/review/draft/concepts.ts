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
  understand far consequence determinant implication possible potential likely initial corresponding different various
  common specific specialised specialized novel overall important long short term cross sectional longitudinal
  研究 文獻 文献 回顧 回顾 影響 影响 效果 關係 关系 作用 什麼 甚麼 為何 為什麼 怎麼 哪些 是否 目前 最新 相關 相关 分析 探討 探讨
  與 對 對於 關於 嗎 有何 之間 新聞 新闻`
    .split(/\s+/)
    .map(stem),
);
// Words for a whole class. Papers name the member: the drug itself, and not "drug".
const GENERAL = new Set(
  `drug medication medicine agent treatment therapy intervention programme program strategy system tool framework human
  individual participant population disease disorder condition problem prevent prevention manage risk level rate`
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

/** Words that stand together, with the function words and punctuation that lead up to them. */
interface Run {
  before: string[];
  words: string[];
}

/** As in "…: a systematic review", which says what the asker is writing. */
const SUBTITLE = /(?<=[:?.–—-]) an? [^:?]*\b(review|study|analysis|survey|protocol)\.?$/i;

function runsOf(question: string, frames: (word: string) => boolean): Run[] {
  const runs: Run[] = [];
  let before: string[] | undefined = [];
  for (const word of wordsOf(question)) {
    if (frames(word) || isFunctionWord(word) || ALTERNATIVE.has(fold(word))) before = [...(before ?? []), fold(word)];
    else {
      if (before) runs.push({ before, words: [] });
      before = undefined;
      runs.at(-1)?.words.push(isQuoted(word) ? word.slice(1, -1) : word.replace(/-(based|related)$/i, ""));
    }
  }
  return runs;
}

const LIST_JOINTS = /^(,|、|and|, and)$/;
const LIST_OPENER = /(^| )(for|in|among|on|with|(?<!(association|relation|relationship)s? )of)$/;

/** "For A, B and C" lists alternatives. "A and B" alone, or after "between", needs both. */
function groupRuns(runs: readonly Run[]): Run[][] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const group = groups.at(-1);
    const joint = run.before.join(" ").replace(/^\) ?/, "");
    const isListed = LIST_JOINTS.test(joint) && LIST_OPENER.test(group?.[0]?.before.join(" ") ?? "");
    const isAbbreviation = joint === "(" && run.words.length === 1 && /^[A-Z]{2}/.test(run.words[0] ?? "");
    const isOffered = ALTERNATIVE.has(joint.replace(/^, /, "").split(" ")[0] ?? "");
    if (group && (isListed || isAbbreviation || isOffered)) group.push(run);
    // What follows an abbreviation, as in "(ACE) inhibitors", adds little to it.
    else if (!group || joint !== "" || run.before[0] !== ")") groups.push([run]);
  }
  return groups;
}

/** The question's concepts in order, and the words left out because a relevant paper need not use them. */
export function findConcepts(question: string): { concepts: Concept[]; framing: string[] } {
  const topic = question.replace(SUBTITLE, "");
  const runs = [runsOf(topic, isFraming), runsOf(question, isFraming), runsOf(question, () => false)].find(
    (each) => each.length > 0,
  );
  if (!runs) return { concepts: [], framing: [] };
  // In "the prevalence of gout", gout is the subject.
  const aspects = new Set(runs.filter(({ words }, at) => words.length === 1 && runs[at + 1]?.before[0] === "of"));
  const specific = (run: Run) => (aspects.has(run) ? [] : run.words.filter((word) => !GENERAL.has(stem(fold(word)))));
  const groups = groupRuns(runs);
  const whole = groups.map((group) => group.map(({ words }) => words));
  // An alternative that is left with no word asks nothing, and so neither does its concept.
  const trimmed = groups.map((group) => group.map(specific)).filter((each) => each.every(({ length }) => length > 0));
  const concepts = trimmed.flat(2).length >= 2 ? trimmed : whole;
  const kept = new Set(concepts.flat(2));
  const framing = [...runs.flatMap(({ words }) => words), ...[...wordsOf(topic)].filter(isFraming)];
  return { concepts, framing: framing.filter((word) => !kept.has(word)) };
}
