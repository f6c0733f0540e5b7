import { Fields } from "./fields.ts";
import { lineReader, type Reader, type Sink } from "./reader.ts";
import { fromRisTags } from "./ris-tags.ts";

const RIS_TAGS = new Map(
  Object.entries({
    "0": "TY",
    T: "TI",
    A: "AU",
    E: "A2",
    "+": "AD",
    D: "PY",
    "8": "DA",
    J: "JF",
    B: "T2",
    O: "J2",
    V: "VL",
    N: "IS",
    P: "SP",
    I: "PB",
    "@": "SN",
    R: "DO",
    M: "AN",
    U: "UR",
    ">": "L1",
    X: "AB",
    K: "KW",
    Z: "N1",
    G: "LA",
    "9": "M3",
    "2": "C2",
    "~": "DB",
    W: "DP",
  }),
);
const LISTS = new Set(["KW", "AD", "N1", "UR", "LA"]);

/** EndNote's tagged format, .enw. A blank line ends a record, unless untagged text shows it was a paragraph break. */
export function readEndnoteTagged(sink: Sink): Reader {
  let tags = new Fields();
  let start = 0;
  let tag = "";
  let isAfterBlank = false;
  const finish = () => {
    if (!tags.isEmpty) sink.add(fromRisTags(tags), start);
    tags = new Fields();
  };
  return lineReader((text, line) => {
    if (/^%\S(?:\s|$)/.test(text)) {
      tag = RIS_TAGS.get(text.charAt(1)) ?? "";
      // Not every exporter writes %0, or writes it first.
      const opens = ["TY", "TI", "AU"].includes(tag);
      if ((isAfterBlank && opens && tags.has("TI")) || ((tag === "TY" || tag === "TI") && tags.has(tag))) finish();
      if (tags.isEmpty) start = line;
      tags.add(tag, text.slice(2));
    } else if (!tags.isEmpty) tags.extend(`${LISTS.has(tag) ? "\n" : " "}${text}`);
    isAfterBlank = !text.trim();
  }, finish);
}
