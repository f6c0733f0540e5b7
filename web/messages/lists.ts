import { count, messages, plural } from "./language.ts";

/** For the lists of papers, briefs and receipts that several views show. */
export const lists = messages({
  previous: ["Previous", "上一頁"],
  next: ["Next", "下一頁"],
  shown: [
    (from: number, to: number, total: number) => `${count(from)}–${count(to)} of ${count(total)}`,
    (from: number, to: number, total: number) => `第 ${count(from)}–${count(to)} 筆，共 ${count(total)} 筆`,
  ],
  retracted: ["Retracted", "已撤稿"],
  openAccess: ["Open access", "開放取用"],
  abstractOnly: ["Abstract only", "僅有摘要"],
  abstract: ["Abstract", "摘要"],
  noAbstract: ["No source gave an abstract.", "沒有任何來源提供摘要。"],
  paperPage: ["The paper’s page", "文獻頁面"],
  receipt: ["Receipt", "檢索憑據"],
  source: ["Source", "來源"],
  records: ["Records", "紀錄"],
  question: ["Question", "問題"],
  unreadable: [
    (n: number) => `${plural(n, "record")} could not be read.`,
    (n: number) => `有 ${count(n)} 筆紀錄無法讀取。`,
  ],
});
