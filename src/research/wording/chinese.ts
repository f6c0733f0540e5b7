import { joined } from "../../base/wording.ts";
import type { Withheld } from "../brief.ts";
import type { TimeRange } from "../clarify/time-expression.ts";
import type { Wording } from "./wording.ts";

// Pairs of a traditional character and its simplified form: those used below, then others common in questions.
const PAIRS =
  "確确樣样發发於于後后時时間间沒没來来檢检結结無无對对數数見见審审寫写論论會会議议預预書书專专節节學学報报試试驗验記记聞闻網网頁页據据類类個个這这問问題题範范圍围廣广稱称內内評评價价讀读為为選选擇择僅仅關关獻献" +
  "補补敗败標标項项陳陈過过進进達达輪轮錄录簡简經经篩筛閱阅詞词與与駁驳說说參参動动則则證证從从斷断條条複复現现蓋盖處处設设開开狀状態态憑凭國国們们麼么嗎吗響响療疗藥药醫医風风險险兒儿癥症濟济產产業业電电" +
  "腦脑機机運运灣湾兩两體体質质腎肾臟脏壓压減减長长術术環环氣气變变車车東东門门將将當当實实點点線线層层護护養养飲饮鬱郁慮虑認认識识習习語语華华區区縣县歐欧廠厂導导較较優优練练隨随傳传統统構构組组織织細细" +
  "腫肿腸肠";
const TRADITIONAL = [...PAIRS].filter((_, index) => index % 2 === 0).join("");
const SIMPLIFIED = [...PAIRS].filter((_, index) => index % 2 === 1).join("");

export function isSimplified(text: string): boolean {
  const count = (characters: string) => [...text].filter((character) => characters.includes(character)).length;
  return count(SIMPLIFIED) > count(TRADITIONAL);
}

const simplify = (text: string): string =>
  [...text].map((each) => SIMPLIFIED[TRADITIONAL.indexOf(each)] ?? each).join("");

export function chinese(language: "zh-Hant" | "zh-Hans"): Wording {
  /** Lumen's own words in the question's script. What is put into them stays as it is. */
  const t = (parts: TemplateStringsArray, ...values: (string | number)[]): string =>
    String.raw({ raw: language === "zh-Hans" ? parts.map(simplify) : parts }, ...values);
  const quoted = (words: readonly string[]) => words.map((word) => `「${word}」`).join("、");
  const period = ({ from, to }: TimeRange): string => {
    if (from && to) return from === to ? t`發表於 ${from}` : t`發表於 ${from} 至 ${to}`;
    if (from) return t`發表於 ${from} 及以後`;
    return to ? t`發表於 ${to} 及以前` : t`不限發表時間`;
  };
  const checkFailures: Record<Withheld["reason"], string> = {
    "no-citation": t`沒有引用來源`,
    "not-retrieved": t`來源不在檢索結果中`,
    "quote-too-short": t`引文太短，無法核對`,
    "quote-not-found": t`來源中找不到引文`,
    "number-not-quoted": t`數字未見於引文`,
  };
  const names: Record<string, string> = {
    clarifier: t`澄清`,
    analyst: t`分析`,
    critic: t`審查`,
    writer: t`撰寫`,
    article: t`期刊論文`,
    "conference-paper": t`會議論文`,
    "conference-abstract": t`會議摘要`,
    preprint: t`預印本`,
    book: t`書籍`,
    chapter: t`專書章節`,
    thesis: t`學位論文`,
    report: t`報告`,
    "trial-registration": t`試驗登記`,
    news: t`新聞`,
    "web-page": t`網頁`,
    dataset: t`數據集`,
  };
  const nameOf = (id: string) => (Object.hasOwn(names, id) && names[id]) || id;

  return {
    language,
    list: (items) => items.join("、"),

    ask: {
      time: t`您指的是哪個時期？`,
      scope: t`這個問題範圍很廣，您想了解哪個方面？`,
      entity: t`這個名稱可指不同的對象，您指的是哪一個？`,
    },
    published: period,
    inOffice: (range) => t`任內：${period(range)}`,
    assessments: (range) => t`卸任後的評價：${period(range)}`,

    sources: (sources) => t`檢索來源：${sources.join("、")}。`,
    noDateLimit: t`問題未指定時間，因此不限日期。`,
    vagueDate: (words) => t`「${words}」未指明時期，因此不限日期。`,
    dateFromWords: (range, words) => t`「${words}」解讀為：${period(range)}。`,
    dateChosen: (range) => t`依您的選擇：${period(range)}。`,
    focusChosen: (words) => t`依您的選擇，範圍限於「${words}」。`,
    sampleFailed: t`問題可能不明確，但抽樣檢索失敗，因此依原句檢索。`,
    answeredBefore: t`沿用您先前對這個問題所作的澄清。`,
    policy: {
      allowSites: t`僅限網站：`,
      blockSites: t`排除網站：`,
      allowTypes: t`僅限類型：`,
      blockTypes: t`排除類型：`,
    },

    noRecordCoversAll: (words) => t`最相關的文獻未提到${quoted(words)}。`,
    notInQuotedWorks: (words) => t`所引文獻均未提到${quoted(words)}。`,
    notInWorksRead: (words) => t`所讀文獻均未提到${quoted(words)}。`,
    openGap: {
      "nothing-new": (gap) => t`補充檢索沒有新結果，缺口仍在：${gap}`,
      failed: (gap) => t`補充檢索失敗，缺口仍在：${gap}`,
    },
    closest: t`最接近問題`,
    notMentioning: (word) => t`相關，但未提到「${word}」`,
    oneWorkOnly: t`全部內容來自同一篇文獻。`,
    titlesOnly: (works) => t`所引文獻中有 ${works} 篇僅有標題，沒有摘要。`,
    citesRetracted: (works) => t`所引文獻中有 ${works} 篇已撤稿。`,
    withheld: (claims) =>
      t`有 ${claims.length} 項陳述未通過引用核對，未予列入：${[...new Set(claims.map(({ reason }) => checkFailures[reason]))].join("；")}。`,

    searchFailed: (source, reason) => joined([t`${source} 檢索失敗，無法得知其中有哪些文獻。`, reason], ""),
    searchPartial: (source, reason) => joined([t`${source} 的檢索結果不完整。`, reason], ""),
    undated: (works) => t`有 ${works} 篇文獻沒有日期，無法核對日期限制，仍予保留。`,
    fallback: (role, reason) => joined([t`模型未能完成${nameOf(role)}，改以不用模型的方式進行。`, reason], ""),
    iterationLimit: (limit, reason) =>
      t`已達 ${limit} 輪上限，仍無草稿通過審查，以下為最佳草稿。最後的退回理由：${reason}`,
    noDraftHeld: t`模型的陳述均未通過引用核對，因此改為直接摘錄原文。`,

    basis: ({ read, works }) => t`本簡報依據未經篩選的摘要，而非全文。檢索到 ${works} 篇文獻，閱讀了其中 ${read} 篇。`,
    quotedOnly: t`句子因用詞與問題相近而被摘錄：來源可能支持，也可能反駁問題中的說法。`,
    writtenBy: (model) =>
      t`模型 ${model} 參與了撰寫。引文與數字均已自動核對；模型的解讀及其所列的缺口與注意事項則未經核對。`,
    insufficient: t`證據不足：檢索到的文獻無法回答這個問題。這不表示沒有相關研究。`,
    unanswered: t`無法回答：檢索失敗，因此無從判斷是否有相關研究。`,
    tally: ({ retrieved, duplicates, outsideDates, removedByPolicy }) =>
      t`共取得 ${retrieved} 條記錄：重複 ${duplicates} 條，日期不符 ${outsideDates} 條，依來源政策排除 ${removedByPolicy} 條。`,

    headings: {
      warnings: t`警告`,
      findings: t`研究發現`,
      quotations: t`文獻摘錄`,
      other: t`其他`,
      conflict: t`互相矛盾的發現`,
      "against-premise": t`與問題前提相反的發現`,
      gaps: t`證據未涵蓋之處`,
      caveats: t`注意事項`,
      references: t`參考文獻`,
      assumptions: t`假設`,
      searches: t`檢索記錄`,
    },
    access: { open: t`開放取用`, "abstract-only": t`僅有摘要` },
    unlabelled: t`未標示來源類型或取用狀態者，表示其記錄沒有提供。`,
    kind: nameOf,
    retracted: t`已撤稿`,
    untitled: t`無標題`,
    receipt: t`檢索憑據`,
    firstSearch: t`首次檢索`,
    supplementarySearch: t`補充檢索`,
    outcome: (status, retrieved) =>
      status === "failed" ? t`失敗` : t`${retrieved} 條記錄${status === "partial" ? t`（不完整）` : ""}`,
  };
}
