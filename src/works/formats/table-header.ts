import Papa from "papaparse";
import { columnName, isIdentifyingColumn, isKnownColumn } from "./columns.ts";
import { WOS_COLUMNS } from "./web-of-science.ts";

export interface TableHeader {
  delimiter: string;
  /** Where its row starts in the text. */
  offset: number;
  /** Each column's name, or "" for one that is not read. */
  columns: string[];
  /** Web of Science's tab-delimited export quotes nothing, so a quotation mark in it is just text. */
  isUnquoted: boolean;
  /** The names run down the first column instead. */
  isSideways: boolean;
}

const DELIMITERS = [",", "\t", ";", "|"];
export const MAX_LINES_ABOVE_HEADER = 100;

const isWosHeader = (cells: string[]): boolean =>
  ["PT", "TI"].every((tag) => cells.some((cell) => cell.trim().toUpperCase() === tag));

function columnsOf(cells: string[]): string[] {
  const names = isWosHeader(cells)
    ? cells.map((cell) => WOS_COLUMNS.get(cell.trim().toUpperCase()) ?? "")
    : cells.map((cell) => (cell.length > 60 ? "" : columnName(cell)));
  return names.map((name) => (isKnownColumn(name) ? name : ""));
}

/** The row near the top that names the most columns, under the delimiter that makes it so. */
export function findHeader(head: string): TableHeader | undefined {
  let best: TableHeader | undefined;
  let mostNamed = 0;
  let offset = 0;
  const lines = head.split("\n", MAX_LINES_ABOVE_HEADER + 1);
  const cellsAt = (from: number, delimiter: string) =>
    Papa.parse<string[]>(head.slice(from, from + 8000), { delimiter, newline: "\n", preview: 1, fastMode: false })
      .data[0] ?? [];
  const firstCells = new Set(lines.map((line) => columnName(line.slice(0, 60).split(/[,;\t|]/)[0] ?? "")));
  for (const line of lines) {
    // A row of records under a good header is not a better one.
    if (mostNamed >= 4) break;
    for (const delimiter of DELIMITERS) {
      const cells = cellsAt(offset, delimiter);
      const columns = columnsOf(cells);
      const named = new Set(columns.filter(Boolean)).size;
      if (named <= mostNamed || !columns.some(isIdentifyingColumn)) continue;
      mostNamed = named;
      const isSideways = named === 1 && [...firstCells].filter(isKnownColumn).length >= 3;
      best = { delimiter, offset, columns, isUnquoted: delimiter === "\t" && isWosHeader(cells), isSideways };
    }
    offset += line.length + 1;
  }
  return best;
}
