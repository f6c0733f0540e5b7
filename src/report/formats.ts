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
