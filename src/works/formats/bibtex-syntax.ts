import { checkRecordSize, countLineEnds } from "./reader.ts";

export interface Entry {
  type: string;
  line: number;
  /** Names in lower case, and values still in LaTeX. Left out when the entry is broken. */
  fields?: [name: string, value: string][];
  /** The last field that was begun. */
  lastField?: string;
}

const OPENING = /@([a-z]+)[ \t]*[{(]/gi;
const KEY = /[^,={}]*,/y;
const FIELD_NAME = /(?:[\s,]|%.*)*([^\s,={}()%"][^\n,={}"]{0,80})=\s*/y;
const CLOSING = /(?:[\s,]|%.*)*[})]/y;
const BARE_VALUE = /[^\s,#{}()"]*/y;
const JOIN = /\s*#\s*/y;
const BRACE = /\\[\s\S]|[{}]/g;
/** EBSCO does not escape quotation marks, so one ends a value only where the entry can go on from it. */
const CLOSING_QUOTE = /"(?=\s*(?:,\s*(?:[\w-]+\s*=\s*[\w"{]|%)|,?\s*[})]\s*(?:$|[@%\n])|#\s*[\w"{]))/g;

class Scanner {
  at = 0;
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** Moves past the brace that closes one just opened. */
  closeBrace(): boolean {
    for (let depth = 1; depth > 0;) {
      const mark = this.take(BRACE)?.[0];
      if (!mark) return false;
      depth += mark === "{" ? 1 : mark === "}" ? -1 : 0;
    }
    return true;
  }
}

function takeValue(scanner: Scanner, macros: Map<string, string>, line: number): string | undefined {
  let value = "";
  do {
    const first = scanner.text[scanner.at];
    if (first === "{" || first === '"') {
      const from = ++scanner.at;
      if (!(first === "{" ? scanner.closeBrace() : scanner.take(CLOSING_QUOTE))) return undefined;
      value += scanner.text.slice(from, scanner.at - 1);
    } else {
      const word = scanner.take(BARE_VALUE)?.[0] ?? "";
      value += macros.get(word.toLowerCase()) ?? word;
    }
    // Abbreviations made of abbreviations can double a value with each line.
    checkRecordSize(value.length, line);
  } while (scanner.take(JOIN));
  return value;
}

function takeEntry(scanner: Scanner, macros: Map<string, string>, type: string, line: number): Entry {
  const fields: Entry["fields"] = [];
  scanner.take(KEY);
  while (!scanner.take(CLOSING)) {
    const name = scanner.take(FIELD_NAME)?.[1]?.trim().toLowerCase();
    const value = name && takeValue(scanner, macros, line);
    if (!name || value === undefined) return { type, line, lastField: name ?? fields.at(-1)?.[0] };
    fields.push([name, value]);
  }
  return { type, line, fields };
}

/** The entries in a piece of BibTeX, up to the first broken one. `@string` abbreviations are added to `macros`. */
export function* parseEntries(text: string, firstLine: number, macros: Map<string, string>): Iterable<Entry> {
  const scanner = new Scanner(text);
  let line = firstLine;
  let counted = 0;
  for (let opening = scanner.take(OPENING); opening; opening = scanner.take(OPENING)) {
    const before = text.slice(counted, opening.index);
    line += countLineEnds(before);
    counted = opening.index;
    const type = opening[1]?.toLowerCase() ?? "";
    if (before.slice(before.lastIndexOf("\n") + 1).trimStart()[0] === "%") continue;
    if (type === "comment" || type === "preamble") scanner.closeBrace();
    else {
      const entry = takeEntry(scanner, macros, type, line);
      if (type === "string") for (const [name, value] of entry.fields ?? []) macros.set(name, value);
      else yield entry;
      if (!entry.fields) return;
    }
  }
}
