import Papa from "papaparse";
import { say } from "../../base/phrase.ts";
import { columnName, fromColumns, isIdentifyingColumn } from "./columns.ts";
import { Fields } from "./fields.ts";
import { checkRecordSize, countLineEnds, lineReader, type Reader, type Sink } from "./reader.ts";
import type { TableHeader } from "./table-header.ts";

/** What people and statistics programs put in a cell to say that it is empty. */
const NOTHING = /^(?:n\/?a|#(?:n\/a|name\?|[a-z]+(?:\/0)?!)|null|nan|none|-)$/i;
/** What Excel makes of pages or an issue such as "1-12". The numbers cannot be had back. */
const MADE_A_DATE = /^(?:\d\d?[-. ]+[a-z]{3}|[a-z]{3}[-. ]+\d\d|\d\d?\/\d\d?\/\d{4})$/i;
const NO_TITLE = /^(?:(?:grand )?totals?:? ?\d*|[-=_*`~ ]+)$/i;

/** Undoes the ways of keeping a cell as text: EBSCO's ="0123", and an apostrophe before a formula's first character. */
const cellText = (cell: string): string => cell.trim().replace(/^="(.*)"$|^'(?='*[=+\-@])/s, "$1");

/** Splits a line whose quotation marks are text, unless they wrap a whole cell as a spreadsheet writes them. */
const splitPlainly = (text: string, delimiter: string): string[] =>
  text.split(delimiter).map((cell) => {
    const inner = cell.length > 1 && cell.startsWith('"') && cell.endsWith('"') ? cell.slice(1, -1) : '"';
    return inner.replaceAll('""', "").includes('"') ? cell : inner.replaceAll('""', '"');
  });

/** Splits a row typed with spaces before its quoted cells, which CSV does not allow. */
function splitSpaced(text: string, delimiter: string): string[] | undefined {
  const closed = text.replace(new RegExp(`(^|[${delimiter}]) +"(?!")`, "g"), '$1"');
  const { data, errors } = Papa.parse<string[]>(closed, { delimiter, newline: "\n" });
  return errors.length === 0 ? data[0] : undefined;
}

function rowReader({ columns, delimiter }: TableHeader, sink: Sink): (cells: string[], line: number) => void {
  const identifying = columns.filter(isIdentifyingColumn);
  let headings: string[] | undefined;
  return (cells, line) => {
    headings ??= cells.map(columnName);
    const filled = cells.filter((cell) => cell.trim()).length;
    // The header comes again where files were joined.
    if (filled === 0 || cells.every((cell, index) => columnName(cell.slice(0, 200)) === (headings?.[index] ?? "")))
      return;
    if (cells.findLastIndex((cell) => cell.trim()) >= columns.length) {
      const mark = delimiter === "\t" ? say`a tab` : `"${delimiter}"`;
      const message = say`This row has more cells than the header. Put quotation marks around a cell that holds ${mark}.`;
      return sink.reject(line, "row-too-long", message);
    }
    const fields = new Fields();
    columns.forEach((column, index) => {
      const text = column && cellText(cells[index] ?? "");
      if (!text || (column !== "id" && NOTHING.test(text))) return;
      if ((column === "pages" || column === "issue") && MADE_A_DATE.test(text)) {
        const message =
          column === "pages"
            ? say`A spreadsheet has turned the pages into a date, "${text}", which is left out.`
            : say`A spreadsheet has turned the issue into a date, "${text}", which is left out.`;
        sink.warn(line, "cell-made-a-date", message);
      } else fields.add(column, text);
    });
    const name = fields.first(...identifying);
    if (NO_TITLE.test(name ?? cells[0] ?? "") || (!name && filled === 1)) {
      return sink.warn(line, "row-not-a-record", say`This row was taken for a remark or a total, not a record.`);
    }
    sink.add(fromColumns(fields), line);
  };
}

/** Text is parsed in windows that double from this size, so that each broken row costs little to pass. */
const FIRST_WINDOW = 256;

function quotedRows(header: TableHeader, sink: Sink, onRow: (cells: string[], line: number) => void): Reader {
  const { delimiter, columns } = header;
  let rest = "";
  let line = 1;

  /** Reads the sound rows at the start of `text`, and gives the fault that stopped it. */
  function readRows(text: string): string | undefined {
    let fault: string | undefined;
    let from = 0;
    Papa.parse<string[]>(text, {
      delimiter,
      newline: "\n",
      step({ data, errors, meta }, parser) {
        fault = errors[0]?.code;
        if (fault) return parser.abort();
        if (from === text.length) return;
        const written = text.slice(from, meta.cursor);
        onRow(data.some((cell) => /^ +"/.test(cell)) ? (splitSpaced(written, delimiter) ?? data) : data, line);
        line += countLineEnds(written);
        from = meta.cursor;
      },
    });
    rest = rest.slice(from);
    return fault;
  }

  /** A stray quotation mark would swallow the rows after it, so its line is taken alone. */
  function readBrokenLine(): void {
    const end = rest.indexOf("\n");
    const cells = splitPlainly(rest.slice(0, end), delimiter);
    if (cells.length === columns.length) onRow(cells, line);
    else
      sink.reject(line, "row-quotes", say`A quotation mark in this row is not closed, or not doubled within its cell.`);
    rest = rest.slice(end + 1);
    line++;
  }

  function drain(isLast: boolean): void {
    for (let window = FIRST_WINDOW; rest.includes("\n"); window *= 2) {
      const end = rest.indexOf("\n", window) + 1 || rest.lastIndexOf("\n") + 1;
      const isAll = !rest.includes("\n", end);
      const fault = readRows(rest.slice(0, end));
      if (fault === "InvalidQuotes" || (fault && isAll && isLast)) {
        readBrokenLine();
        window = FIRST_WINDOW;
      } else if (isAll) return;
    }
  }

  return {
    write(text) {
      rest += text;
      drain(false);
      checkRecordSize(rest.length, line);
    },
    end() {
      rest += "\n";
      drain(true);
    },
  };
}

/** CSV and its kin. The first chunk must reach the header, as the text that it was found in did. */
export function readTable(header: TableHeader, sink: Sink): Reader {
  const onRow = rowReader(header, sink);
  const rows = header.isUnquoted
    ? lineReader((text, line) => text && onRow(splitPlainly(text, header.delimiter), line))
    : quotedRows(header, sink, (cells, line) => (cells.length > 1 || cells[0]) && onRow(cells, line));
  let above = header.offset;
  return {
    write(text) {
      // What is above the header is blanked, not cut, to keep the lines' numbers.
      rows.write(text.slice(0, above).replace(/[^\n]+/g, "") + text.slice(above));
      above = 0;
    },
    end: rows.end,
  };
}
