import { count, messages, plural } from "./language.ts";

export const s = messages({
  title: ["Start a search", "開始檢索"],
  newProject: ["New project", "新專案"],
  question: ["Research question", "研究問題"],
  questionExample: [
    "Do nudges reduce antibiotic prescribing in primary care?",
    "推力措施能否減少基層醫療的抗生素處方？",
  ],
  strategy: ["Strategy (optional)", "檢索策略（選填）"],
  strategyHelp: [
    "Paste one from PubMed, Ovid, Embase, Scopus or any other syntax. Left empty, it is drafted from the question.",
    "可貼上 PubMed、Ovid、Embase、Scopus 等任何語法的策略。留空則依問題草擬。",
  ],
  strategyAsQuestion: [
    "Left empty, the strategy stands in for it until you write one.",
    "留空則暫以檢索策略代替，之後可再修改。",
  ],
  known: ["Known papers (optional)", "已知文獻（選填）"],
  knownHelp: [
    "Papers that the search ought to find: DOIs, PMIDs, arXiv ids or whole references. They test it, and make the advice safer.",
    "檢索應該找到的文獻：DOI、PMID、arXiv 編號或完整的參考文獻。可用來檢驗檢索，讓建議更可靠。",
  ],
  name: ["Project name", "專案名稱"],
  nameHelp: ["Letters, digits and dashes.", "可使用文字、數字與連字號。"],
  create: ["Create the project", "建立專案"],
  sentTo: [
    "To see whether the question is ambiguous, its words may be sent to the chosen sources.",
    "為判斷問題是否有歧義，問題中的字詞可能會送至所選來源。",
  ],
  chooseSource: ["Choose at least one source.", "請至少選擇一個來源。"],
  noProjects: ["No projects yet", "尚無專案"],
  trySample: ["Open the fictional sample", "開啟虛構範例"],
  papers: [(n: number) => plural(n, "paper"), (n: number) => `${count(n)} 篇文獻`],
  delete: [(name: string) => `Delete ${name}`, (name: string) => `刪除 ${name}`],
  deleteHelp: [
    "Its journal, receipts and papers are deleted for good. This cannot be undone.",
    "其日誌、檢索憑據與文獻將永久刪除，無法復原。",
  ],
  deleteForGood: ["Delete for good", "永久刪除"],
});
