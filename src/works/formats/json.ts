import { say } from "../../base/phrase.ts";
import { fromCsl, isCslItem } from "./csl.ts";
import { readDate } from "./dates.ts";
import { checkRecordSize, lineReader, type Reader, type Sink } from "./reader.ts";

function parseObject(text: string, line: number, sink: Sink): object | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    sink.reject(line, "json-invalid", say`This record is not valid JSON.`);
    return undefined;
  }
  if (value && typeof value === "object" && !Array.isArray(value)) return value;
  sink.reject(line, "json-not-record", say`This is not a JSON object, so it cannot be a record.`);
  return undefined;
}

/** A date may be spelt in any way that the other formats take. */
function withIsoDate(item: object): object {
  const written = "date" in item && typeof item.date === "string" ? item.date : undefined;
  const date = written && !/^\d{4}-\d\d(?:-\d\d|$)/.test(written) && readDate(undefined, written).date;
  return date ? { ...item, date } : item;
}

export function readJsonLines(sink: Sink): Reader {
  return lineReader((text, line) => {
    const item = text.trim() && parseObject(text.trimEnd().replace(/,$/, ""), line, sink);
    if (item) sink.add(withIsoDate(item), line);
  });
}

/** The outermost objects of a JSON text, one at a time: CSL items, or records with the fields of JSON Lines. */
export function readJsonObjects(sink: Sink): Reader {
  let held = "";
  let depth = 0;
  let line = 1;
  let start = 1;
  let isInString = false;
  let isEscaped = false;
  let lastMark = "";

  function read(text: string): void {
    const value = parseObject(text, start, sink);
    // Zotero's API wraps the list in an object.
    const items: unknown[] = value && "items" in value && Array.isArray(value.items) ? value.items : [value];
    for (const item of items) {
      if (item && typeof item === "object") sink.add(isCslItem(item) ? fromCsl(item) : withIsoDate(item), start);
    }
  }

  return {
    write(text) {
      let from = 0;
      for (let at = 0; at < text.length; at++) {
        const character = text.charAt(at);
        if (character === "\n") {
          line++;
          // No JSON string spans lines, so a lost quotation mark spoils only its own record.
          isInString = isEscaped = false;
        } else if (isEscaped) isEscaped = false;
        else if (isInString) {
          isEscaped = character === "\\";
          isInString = character !== '"';
        } else if (character === '"') isInString = true;
        else if (character === "{" && depth++ === 0) [from, start] = [at, line];
        else if (character === "}" && depth > 0 && --depth === 0) {
          read(held + text.slice(from, at + 1));
          held = "";
        } else if (depth === 0 && "[]".includes(character)) lastMark = character;
      }
      if (depth > 0) held += text.slice(from);
      checkRecordSize(held.length, start);
    },
    end() {
      if (depth > 0)
        sink.reject(start, "record-unfinished", say`This record is never closed, so nothing after it was read.`);
      else if (lastMark === "[")
        sink.warn(line, "file-unfinished", say`The list is never closed: the file may be cut short.`);
    },
  };
}
