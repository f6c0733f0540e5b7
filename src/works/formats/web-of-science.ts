import { fromColumns } from "./columns.ts";
import { Fields } from "./fields.ts";
import { lineReader, type Reader, type Sink, warnUnfinished } from "./reader.ts";

/** The column that each of Web of Science's tags stands for. */
export const WOS_COLUMNS = new Map(
  Object.entries({
    UT: "ut",
    PT: "formattype",
    TI: "title",
    AB: "abstract",
    AF: "authorfullnames",
    AU: "authors",
    CA: "groupauthors",
    C1: "addresses",
    PY: "year",
    PD: "date",
    EA: "coverdate",
    SO: "sourcetitle",
    VL: "volume",
    IS: "issue",
    BP: "startpage",
    EP: "endpage",
    AR: "articlenumber",
    PU: "publisher",
    SN: "issn",
    EI: "eissn",
    BN: "isbn",
    DI: "doi",
    PM: "pmid",
    DT: "documenttype",
    LA: "language",
    DE: "authorkeywords",
    ID: "keywordsplus",
    MH: "mesh",
    TC: "timescited",
  }),
);

/** In these, each line is an item; in the others, lines are wrapped. */
const LISTS = new Set(["AF", "AU", "CA", "C1", "MH"]);

/** The plain-text export. A tag starts its line, and a line that continues one is indented. */
export function readWosText(sink: Sink): Reader {
  let fields: Fields | undefined;
  let start = 0;
  let tag = "";
  const finish = (hasEnd: boolean) => {
    if (fields && !hasEnd) warnUnfinished(sink, start);
    if (fields) sink.add(fromColumns(fields), start);
    fields = undefined;
  };
  return lineReader(
    (text, line) => {
      if (/^ER\s*$/.test(text)) return finish(true);
      if (/^PT\s[A-Z]\s*$/.test(text)) finish(false);
      if (/^[A-Z][A-Z0-9](?:\s|$)/.test(text) && !text.startsWith("ER")) {
        tag = text.slice(0, 2);
        const column = WOS_COLUMNS.get(tag);
        if (!column) return;
        if (!fields) start = line;
        fields ??= new Fields();
        // The semicolon says that the commas within a lone name part nothing.
        fields.add(column, text.slice(3) + (LISTS.has(tag) ? ";" : ""));
      } else if (WOS_COLUMNS.has(tag)) fields?.extend(` ${text.trim()}${LISTS.has(tag) ? ";" : ""}`);
    },
    () => finish(false),
  );
}
