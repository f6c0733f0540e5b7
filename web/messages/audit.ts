import { count, messages, plural } from "./language.ts";

export const m = messages({
  parts: ["Parts of Audit", "稽核的各個部分"],
  timeline: ["Timeline", "時間軸"],
  flow: ["Flow diagram", "流程圖"],
  checklist: ["Checklist", "檢核表"],
  report: ["Report", "報告"],
  bias: ["Bias", "偏誤"],
  files: ["Downloads", "下載"],

  nothingYet: ["Nothing of this kind has happened yet", "尚無這類事件"],
  newestFirst: [
    "Newest first. Nothing here is ever changed: an undo is a new entry.",
    "由新到舊。紀錄永不更改，復原也是一筆新紀錄。",
  ],
  agent: ["agent", "代理程式"],
  wholePlan: ["The whole plan", "完整計畫"],
  budget: [
    (n: number) => `At most ${plural(n, "record")} from each source`,
    (n: number) => `每個來源最多 ${count(n)} 筆`,
  ],
  withdraw: ["Withdraw this search", "撤回這次檢索"],
  warnings: [(n: number) => plural(n, "warning"), (n: number) => `${count(n)} 項警告`],
  withdrawHelp: [
    "Its records leave the project, unless another search found them too. The timeline keeps both entries.",
    "除非其他檢索也找到，否則這些紀錄將移出專案。時間軸會保留檢索與撤回的紀錄。",
  ],

  flowTitle: ["PRISMA 2020: identification", "PRISMA 2020：文獻辨識"],
  flowHelp: [
    "Computed from the journal. Screening is done in another tool, so the diagram ends here.",
    "依日誌計算。篩選在其他工具中進行，因此流程圖到此為止。",
  ],
  mainArm: ["Via databases and registers", "經由資料庫與登錄庫"],
  otherArm: ["Via other methods", "經由其他方法"],
  identified: ["Records identified", "辨識出的紀錄"],
  removedBefore: ["Removed before screening", "篩選前移除"],
  duplicates: ["Duplicates", "重複的紀錄"],
  alreadyFound: ["Duplicates, or already found", "重複或先前已找到"],
  automatic: ["Marked ineligible by automation", "由自動化工具判定不符"],
  toScreen: ["Records to screen", "待篩選的紀錄"],

  unanswered: [
    (n: number) => `${count(n)} of the PRISMA-S items ${n === 1 ? "needs" : "need"} your answer.`,
    (n: number) => `PRISMA-S 尚有 ${count(n)} 個項目需要您回答。`,
  ],
  allAnswered: ["Every PRISMA-S item is reported.", "PRISMA-S 的每個項目都已填妥。"],
  answerThem: ["Answer them", "前往回答"],
  answerHelp: [
    "Write whole sentences: they go into the methods as they are.",
    "請以英文寫完整的句子，內容會原樣寫入方法段落。",
  ],
  needsAnswer: ["Answer needed", "需要回答"],
  answered: ["Answered", "已回答"],
  logged: ["From the journal", "取自日誌"],
  answerWith: ["Answer", "回答「沒有」："],
  addToIt: ["Add to this", "補充說明"],
  unsaved: ["Not saved yet", "尚未儲存"],
  inEnglish: ["Computed from the journal, never by a model.", "報告依日誌計算，不經由模型，並以英文撰寫。"],

  noBias: ["No sign of bias was found in the papers retrieved", "取回的文獻中未發現偏誤跡象"],
  biasHelp: [
    "These checks look only at what was retrieved. They cannot show that a search is complete.",
    "這些檢查只針對已取回的文獻，無法證明檢索已經完整。",
  ],

  reportFiles: ["PRISMA-S report", "PRISMA-S 報告"],
  reportFilesHelp: ["Methods, checklist and every strategy as run.", "方法、檢核表，以及實際執行的所有檢索策略。"],
  flowFilesHelp: [
    "As a picture, or as numbers for the PRISMA 2020 drawing tool.",
    "圖檔，或供 PRISMA 2020 繪圖工具使用的數據。",
  ],
  searchRecords: ["Search records", "檢索紀錄檔"],
  searchRecordsHelp: ["Each search in a form that other tools can read.", "以其他工具可讀取的格式記錄每次檢索。"],
  journal: ["Journal", "日誌"],
  journalHelp: ["Every event, each holding the hash of the one before.", "所有事件，每筆都含有前一筆的雜湊值。"],
  bundle: ["Bundle", "封存包"],
  bundleHelp: [
    "To publish: anyone can verify it offline. It holds no abstracts.",
    "供公開使用：任何人都能離線驗證，內容不含摘要。",
  ],
  fullBundle: ["Full bundle", "完整封存包"],
  fullBundleHelp: [
    "A backup with abstracts and transcripts, which opens as a project. Not for publishing.",
    "含摘要與模型對話的備份，可開啟為專案。請勿公開。",
  ],

  verify: ["Verify a bundle", "驗證封存包"],
  verifyHelp: [
    "Recomputes its hash chain, counts and report. Nothing is stored or sent on.",
    "重新計算雜湊鏈、數量與報告。不會儲存或轉送任何內容。",
  ],
  digest: ["Digest", "摘要碼"],
  expectedDigest: ["Digest that it should have (optional)", "預期的摘要碼（選填）"],
  dropBundle: ["Drop a bundle here, or choose it", "將封存包拖放至此，或點選以選擇"],
  valid: ["The bundle is intact.", "封存包完整無誤。"],
  invalid: ["The bundle cannot be trusted.", "這個封存包不可信。"],
  numbersOnly: [
    "Another version of Lumen worded its report, so only the numbers were compared.",
    "報告由其他版本的 Lumen 產生，因此只比對了數字。",
  ],
  holds: ["Holds", "內容"],
  contents: [
    (entries: number, receipts: number, records: number) =>
      `${plural(entries, "journal entry", "journal entries")}, ${plural(receipts, "receipt")}, ${plural(records, "record")}`,
    (entries: number, receipts: number, records: number) =>
      `${count(entries)} 筆日誌、${count(receipts)} 份檢索憑據、${count(records)} 筆紀錄`,
  ],
  newId: ["Id of the new project", "新專案的代號"],
  openBundle: ["Open as a project", "開啟為專案"],
});

export const momentNames = messages({
  main: ["Main events", "主要事件"],
  plan: ["Plan versions", "計畫版本"],
  test: ["Tests", "測試"],
  approval: ["Approvals", "核准"],
  search: ["Searches", "檢索"],
  decision: ["Decisions", "決定"],
  all: ["Everything", "全部"],
});

export const routeNames = messages({
  database: ["Databases", "資料庫"],
  register: ["Registers", "登錄庫"],
  website: ["Websites", "網站"],
  organisation: ["Organisations", "機構"],
  citations: ["Citation searching", "引文檢索"],
  other: ["Other sources", "其他來源"],
});

export const biasNames = messages({
  database: ["Databases", "資料庫"],
  language: ["Language", "語言"],
  year: ["Years", "年份"],
  venue: ["Venues", "出處"],
  citation: ["Citations", "引用"],
  publication: ["Publication", "發表"],
});

export const limitNames: Record<string, string> = messages({
  from: ["from", "起自"],
  to: ["to", "截至"],
  languages: ["languages", "語言"],
  types: ["types", "類型"],
  sites: ["sites", "網站"],
  reason: ["reason:", "理由："],
});

/** What "no" says in the report, by PRISMA-S item. The report is in English whatever the interface's language. */
export const DENIALS: Partial<Record<number, string>> = {
  3: "No study registries were searched.",
  4: "No websites or print sources were searched or browsed.",
  5: "Cited and citing references were not examined.",
  6: "No authors, experts or manufacturers were contacted.",
  7: "No other sources or methods were used.",
  10: "No published search filters were used.",
  11: "No strategy was reused or adapted from an earlier review.",
  12: "The searches were not updated.",
  14: "The strategy was not peer reviewed.",
};
