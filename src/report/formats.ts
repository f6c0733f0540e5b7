export const REPORT_FORMATS = [
  "prisma-s",
  "prisma-s-docx",
  "prisma-s-html",
  "flow-svg",
  "flow-csv",
  "search-record",
] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export const ITEM_COUNT = 16;

/** Begins what stands in place of a missing answer, so that it can be marked. */
export const ANSWER_NEEDED = "[Answer needed]";
