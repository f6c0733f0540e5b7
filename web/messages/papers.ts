import { count, messages, plural } from "./language.ts";

export const m = messages({
  parts: ["Parts of Papers", "文獻的各個部分"],
  list: ["List", "清單"],
  themes: ["Themes", "主題"],
  overlap: ["Overlap", "重疊"],
  duplicates: ["Duplicates", "重複"],
  further: ["Search further", "延伸檢索"],
  checks: ["Checks", "檢查"],
  tally: [
    (identified: number, duplicates: number, unique: number) =>
      `${plural(unique, "paper")} from ${plural(identified, "record")}, less ${plural(duplicates, "duplicate")}`,
    (identified: number, duplicates: number, unique: number) =>
      `${count(identified)} 筆紀錄扣除 ${count(duplicates)} 筆重複，共 ${count(unique)} 篇文獻`,
  ],
  setAside: [(n: number) => ` and ${count(n)} set aside`, (n: number) => `（另有 ${count(n)} 篇已擱置）`],
  noPapers: ["No papers yet", "尚無文獻"],
  noPapersHelp: [
    "Papers arrive here when an approved search runs, or when you import an export.",
    "執行已核准的檢索或匯入檔案後，文獻會顯示在這裡。",
  ],

  papersComing: ["The papers appear when the search ends", "檢索結束後即會顯示文獻"],
  searching: ["Searching", "檢索中"],
  stopped: ["The search stopped before its end", "檢索尚未完成即停止"],
  stoppedHelp: [
    "What arrived is kept. Resuming goes on from there, under the same approval.",
    "已取回的紀錄都已保留。繼續執行會從中斷處接續，無須重新核准。",
  ],
  approved: ["The plan is approved and has not been run", "計畫已核准，尚未執行"],
  run: ["Run the search", "執行檢索"],
  runUntested: ["Run it without a test", "不經測試直接執行"],
  resume: ["Resume", "繼續執行"],
  runsElsewhere: ["This search was started in a terminal. Stop it there.", "這次檢索是從終端機啟動的，請在該處停止。"],
  incomplete: [
    "These sources did not give all their hits, so papers may be missing.",
    "下列來源未提供全部結果，可能有文獻遺漏。",
  ],
  shortRun: [
    "A short run fetched only the first hits of each source. Approve a full run for the rest.",
    "試跑只取回各來源最前面的結果。請核准完整檢索以取得其餘文獻。",
  ],
  outOfDate: [
    (names: string) => `The plan has changed since the search of ${names}.`,
    (names: string) => `檢索 ${names} 之後，計畫已有變更。`,
  ],

  orderHelp: [
    "No order hides a paper. Confidence is a guess from the words alone.",
    "任何排序都不會隱藏文獻。信心程度僅依用詞推測。",
  ],
  ranking: [
    (n: number) => `Ranking ${plural(n, "paper")}. This is done once, until the papers change.`,
    (n: number) => `正在排序 ${count(n)} 篇文獻，文獻未變動前不必重做。`,
  ],
  needsRelevant: [
    "Confidence needs three known or relevant papers. Open a paper to judge it.",
    "需有三篇已知或判為相關的文獻才能估計信心程度。開啟文獻即可判讀。",
  ],
  find: ["Find in titles", "搜尋標題"],
  titlesFound: [
    (n: number) => `${plural(n, "title")} with these words`,
    (n: number) => `${count(n)} 個標題含有這些字詞`,
  ],
  paper: ["Paper", "文獻"],
  cited: [(n: number) => plural(n, "citation"), (n: number) => `被引用 ${count(n)} 次`],
  openCopy: ["Open copy", "開放全文"],
  resolver: ["Find at your library", "在您的圖書館尋找"],
  relevant: ["Relevant", "相關"],
  notRelevant: ["Not relevant", "不相關"],
  judgeHelp: ["Judging improves the order and removes nothing.", "判讀會改善排序，不會移除文獻。"],
  trail: ["From question to source", "從問題到來源"],
  query: ["Query", "檢索式"],
  mergedRecords: [(n: number) => `Merged from ${count(n)} records`, (n: number) => `由 ${count(n)} 筆紀錄合併`],

  themesHelp: [
    "Grouped by shared words, with no model. Each theme shows its most typical papers.",
    "依共同用詞分組，未使用模型。每個主題列出最具代表性的文獻。",
  ],
  ofAll: [(n: number) => `Sizes count all ${plural(n, "paper")}.`, (n: number) => `篇數以全部 ${count(n)} 篇計算。`],
  ofSample: [
    (n: number) => `Sizes count an evenly spread sample of ${count(n)}.`,
    (n: number) => `篇數以等距抽出的 ${count(n)} 篇樣本計算。`,
  ],
  noThemes: ["There are too few papers to group", "文獻太少，無法分組"],
  thin: ["Thin", "文獻稀少"],
  papers: [(n: number) => plural(n, "paper"), (n: number) => `${count(n)} 篇`],

  eachSource: ["What each source adds", "各來源的貢獻"],
  works: ["Papers", "文獻"],
  alone: ["Found only here", "僅此來源找到"],
  alsoElsewhere: ["Also found elsewhere", "其他來源也找到"],
  inCommon: ["Papers in common", "共同的文獻"],
  foundOnlyBy: [(name: string) => `Found only by ${name}`, (name: string) => `僅由 ${name} 找到`],

  uncertain: ["Uncertain", "待確認"],
  merged: ["Merged", "已合併"],
  linked: ["Related versions", "相關版本"],
  uncertainHelp: [
    "These may be one publication. They stay apart until you decide, and Undo takes a decision back.",
    "這些紀錄可能是同一篇文獻。在您決定之前維持分開；決定後仍可復原。",
  ],
  mergedHelp: [
    "Records that count as one paper. Split off any that does not belong.",
    "這些紀錄視為同一篇文獻。若有誤，可將其拆出。",
  ],
  linkedHelp: [
    "Preprints, conference abstracts and notices, each beside its paper. They are never merged.",
    "預印本、會議摘要與各類聲明，與其對應的文獻並列。這些不會合併。",
  ],
  noUncertain: ["No pair waits for a decision", "沒有待確認的配對"],
  noMerged: ["No records have been merged", "沒有合併的紀錄"],
  noLinked: ["No related versions were found", "未發現相關版本"],
  same: ["Same publication", "同一篇文獻"],
  different: ["Different", "不同文獻"],
  split: ["Split off", "拆出"],
  differs: ["differs", "不一致"],

  export: ["Export", "匯出"],
  exportTitle: ["Export the papers", "匯出文獻"],
  exportLacks: [
    (names: string) => `The plan has not been fully searched in ${names}, so papers may be missing.`,
    (names: string) => `計畫尚未在 ${names} 完整檢索，可能有文獻遺漏。`,
  ],
  exportUncertain: [
    (n: number) => `Undecided under Duplicates: ${plural(n, "pair")}. Both records of each are exported.`,
    (n: number) => `「重複」中尚有 ${count(n)} 組待確認，每組的兩筆紀錄都會匯出。`,
  ],
  format: ["Format", "格式"],
  which: ["Which records", "匯出範圍"],
  allPapers: ["All papers, deduplicated", "全部文獻（已去除重複）"],
  sinceUpdate: ["Papers new in the latest update", "最近一次更新新增的文獻"],
  sinceDate: ["Papers first found since a date", "某日之後首次找到的文獻"],
  since: ["On or after (UTC)", "起始日期（UTC）"],
  perSource: ["Each source’s own records, a file each (ZIP)", "各來源的原始紀錄，各一個檔案（ZIP）"],
  oneSource: [(name: string) => `${name}: its own records`, (name: string) => `${name} 的原始紀錄`],
  splitFiles: ["Most records in a file", "每個檔案的紀錄上限"],
  splitHelp: ["Leave it empty for one file. Several come as a ZIP.", "留空則為單一檔案；多個檔案會打包成 ZIP。"],
  download: ["Download", "下載"],

  citations: ["Citation searching", "引文檢索"],
  citationsHelp: [
    "Finds what some papers cite and what cites them. You see the cost before anything is retrieved.",
    "找出指定文獻所引用、以及引用它們的文獻。取回之前會先顯示所需成本。",
  ],
  seeds: ["Start from", "起始文獻"],
  seedsHelp: [
    "DOIs, PMIDs or arXiv ids, one a line. Leave it empty for the known papers and those judged relevant.",
    "DOI、PMID 或 arXiv 編號，每行一個。留空則使用已知文獻與判為相關的文獻。",
  ],
  direction: ["Direction", "方向"],
  planCitations: ["Plan the citation search", "規劃引文檢索"],
  approveAndRun: ["Approve and run", "核准並執行"],
  reasonHelp: [
    "It goes in the report. Needed when the test was outside the advised range.",
    "理由會寫入報告。測試結果超出建議範圍時必填。",
  ],
  standing: [
    "Keep this approval for later updates, until the plan changes",
    "保留這次核准供日後更新使用，直到計畫變更",
  ],

  update: ["Update the search", "更新檢索"],
  updateHelp: [
    "Runs the plan again and says what is new, gone or newly retracted. No paper is removed.",
    "重新執行計畫，並列出新增、消失與新近撤稿的文獻。不會移除任何文獻。",
  ],
  alsoRetractions: ["Also ask Crossref about retractions", "同時向 Crossref 查詢撤稿"],
  updateIncomplete: ["The update is incomplete, so these figures may be too low.", "更新並不完整，以下數字可能偏低。"],
  seeUpdate: ["See what the update found", "查看更新的結果"],
  newPapers: ["New", "新增"],
  gonePapers: ["No longer returned", "已不再出現"],
  newlyRetracted: ["Newly retracted", "新近撤稿"],
  queryChanged: ["Query changed", "檢索式已變更"],
  searchAgain: [(name: string) => `Search ${name} again by hand`, (name: string) => `請自行重新檢索 ${name}`],
  exportNew: ["The new papers as RIS", "新增文獻（RIS）"],

  import: ["Import a search made elsewhere", "匯入在別處執行的檢索"],
  importHelp: [
    "RIS, MEDLINE, BibTeX, CSV, EndNote or Web of Science files. The date and query go in the report.",
    "支援 RIS、MEDLINE、BibTeX、CSV、EndNote 與 Web of Science 檔案。日期與檢索式會寫入報告。",
  ],
  importSource: ["Database or other source", "資料庫或其他來源"],
  countedUnder: ["Counted in the flow diagram under", "在流程圖中歸入"],
  byItsName: ["What its name suggests", "依名稱判斷"],
  hitsShown: ["Hits shown there", "該處顯示的筆數"],
  searchedOn: ["Searched on", "檢索日期"],
  nameSourceFirst: ["Name the source, then add its files.", "請先填寫來源名稱，再加入檔案。"],

  retractions: ["Retractions", "撤稿"],
  retractionsHelp: [
    "Sends the papers’ DOIs to Crossref. A retracted paper is marked, not removed.",
    "將文獻的 DOI 送至 Crossref 查詢。已撤稿的文獻只會加上標記，不會移除。",
  ],
  checkRetractions: ["Check for retractions", "檢查撤稿"],
  retractionsFound: [
    (found: number, checked: number) => `${count(found)} retracted among ${plural(checked, "paper")} checked.`,
    (found: number, checked: number) => `已檢查 ${count(checked)} 篇，其中 ${count(found)} 篇已撤稿。`,
  ],
  notChecked: [
    (n: number) => `Nothing is known of the other ${count(n)}.`,
    (n: number) => `其餘 ${count(n)} 篇的狀態不明。`,
  ],
  checkStopped: ["The check did not finish.", "檢查未能完成。"],
  exact: ["Widened clauses", "被放寬的條件"],
  exactHelp: [
    "Where a source could not search a clause as written, Lumen searched more widely. You may set aside what only the wider clause found; the flow diagram counts it apart.",
    "來源無法照原樣檢索某個條件時，Lumen 會放寬檢索。您可以擱置僅因放寬而找到的文獻，流程圖會另行計數。",
  ],
  noExact: [
    "No retrieved search has a widened clause that can be checked.",
    "已取回的檢索中，沒有可供檢查的放寬條件。",
  ],
  exactEffect: [
    (failing: number, all: number, undecided: number) =>
      `${count(failing)} of ${plural(all, "record")} fail the clause as written; ${count(undecided)} cannot be told, and stay.`,
    (failing: number, all: number, undecided: number) =>
      `${count(all)} 筆紀錄中有 ${count(failing)} 筆不符合原條件；${count(undecided)} 筆無法判斷，予以保留。`,
  ],
  examples: ["Examples", "範例"],
  applyExact: ["Set them aside", "擱置這些紀錄"],
  restore: ["Bring them back", "取回擱置的紀錄"],
  applied: ["Set aside", "已擱置"],
});

export const orderNames = messages({
  relevance: ["Likely relevance", "可能的相關程度"],
  newest: ["Newest first", "由新到舊"],
  oldest: ["Oldest first", "由舊到新"],
  citations: ["Most cited first", "被引用次數"],
  title: ["Title, A to Z", "標題 A 至 Z"],
});

export const confidenceNames = messages({
  likely: ["Likely relevant", "很可能相關"],
  possible: ["Possibly relevant", "可能相關"],
  unlikely: ["Unlikely", "不太可能相關"],
  unknown: ["Confidence unknown", "信心程度不明"],
  known: ["Known paper", "已知文獻"],
  relevant: ["Judged relevant", "判為相關"],
  "not-relevant": ["Judged not relevant", "判為不相關"],
  unsure: ["Judged unsure", "判為不確定"],
});

export const fieldNames = messages({
  title: ["Title", "標題"],
  authors: ["Authors", "作者"],
  year: ["Year", "年份"],
  venue: ["Venue", "出處"],
  volume: ["Volume", "卷"],
  issue: ["Issue", "期"],
  pages: ["Pages", "頁碼"],
  doi: ["DOI", "DOI"],
  pmid: ["PMID", "PMID"],
  type: ["Type", "類型"],
});

export const relationNames = messages({
  preprint: ["A preprint and its paper", "預印本與正式論文"],
  "conference-abstract": ["A conference abstract and its paper", "會議摘要與正式論文"],
  erratum: ["An erratum and its paper", "勘誤與原論文"],
  retraction: ["A retraction notice and its paper", "撤稿聲明與原論文"],
});

export const directionNames = messages({
  both: ["Both ways", "雙向"],
  backward: ["What they cite", "它們引用的文獻"],
  forward: ["What cites them", "引用它們的文獻"],
});

export const formatNames = messages({
  ris: ["RIS (Covidence, Rayyan, EndNote, Zotero)", "RIS（Covidence、Rayyan、EndNote、Zotero）"],
  csv: ["CSV (spreadsheets)", "CSV（試算表）"],
  bibtex: ["BibTeX", "BibTeX"],
  "endnote-xml": ["EndNote XML", "EndNote XML"],
  "csl-json": ["CSL JSON", "CSL JSON"],
  jsonl: ["JSON Lines", "JSON Lines"],
});
