import type { Diagnostic } from "../../base/diagnostic.ts";
import { LumenError } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { SourceRecord } from "../record.ts";
import type { RecordInput } from "../to-record.ts";

export interface RecordBatch {
  records: SourceRecord[];
  problems: Diagnostic[];
}

/** Where a reader puts what it finds. Lines are counted from 1. */
export interface Sink {
  add(record: RecordInput, line: number): void;
  /** A record that is left out. */
  reject(line: number, code: string, message: Prose): void;
  /** Something amiss in a record that is kept. */
  warn(line: number, code: string, message: Prose): void;
}

/** Takes a file's text in chunks that may end anywhere. Every line ends in "\n" alone. */
export interface Reader {
  /** A line may also end in "\r\n", which saves a copy of most files. */
  readonly takesCrLf?: true;
  write(text: string): void;
  end(): void;
}

/** The largest real records, physics papers with thousands of authors and their addresses, stay near 2 million. */
export const MAX_RECORD_CHARACTERS = 16_000_000;

export function checkRecordSize(characters: number, line: number): void {
  if (characters <= MAX_RECORD_CHARACTERS) return;
  const message = say`the record at line ${line} is longer than the limit of ${formatCount(MAX_RECORD_CHARACTERS)} characters.`;
  throw new LumenError("too-large", "record-too-large", message, {
    next: say`Look there for a quotation mark or bracket that is never closed.`,
  });
}

/** A reader for a format that is made of lines. */
export function lineReader(onLine: (text: string, line: number) => void, onEnd?: () => void): Reader {
  let rest = "";
  let line = 0;
  return {
    takesCrLf: true,
    write(text) {
      let from = 0;
      for (let to = text.indexOf("\n"); to >= 0; to = text.indexOf("\n", from)) {
        onLine(rest + text.slice(from, text[to - 1] === "\r" ? to - 1 : to), ++line);
        rest = "";
        from = to + 1;
      }
      rest += text.slice(from);
      checkRecordSize(rest.length, line + 1);
    },
    end() {
      if (rest) onLine(rest, ++line);
      onEnd?.();
    },
  };
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** No opening is longer, so only this much of a chunk is searched again when the next one comes. */
const LONGEST_OPENING = 500;

/** Cuts the text before each `opening`. Parsed one at a time, a broken record cannot take the next ones with it. */
export function blockReader(opening: RegExp, onBlock: (text: string, line: number) => void): Reader {
  const pattern = new RegExp(opening, `${opening.flags}g`);
  let rest = "";
  let line = 1;
  return {
    write(text) {
      pattern.lastIndex = Math.max(1, rest.length - LONGEST_OPENING);
      rest += text;
      let from = 0;
      for (let match = pattern.exec(rest); match; match = pattern.exec(rest)) {
        const block = rest.slice(from, match.index);
        onBlock(block, line);
        line += countLineEnds(block);
        from = match.index;
      }
      rest = rest.slice(from);
      checkRecordSize(rest.length, line);
    },
    end: () => onBlock(rest, line),
  };
}

export const warnUnfinished = (sink: Sink, line: number): void =>
  sink.warn(line, "record-unfinished", say`This record has no ER line to end it, so part of it may be missing.`);
