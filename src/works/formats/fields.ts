import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { oneLine, paragraphs } from "./plain-text.ts";
import { MAX_RECORD_CHARACTERS } from "./reader.ts";

/** A paper with 5,000 authors takes about 25,000 lines in MEDLINE. */
const MAX_RECORD_LINES = 500_000;

/** One record's values under a format's own names, before they are understood. A name may come many times. */
export class Fields {
  readonly #values = new Map<string, string[]>();
  #latest: string[] = [];
  #lines = 0;
  #characters = 0;

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  add(name: string, value: string): void {
    this.#count(value);
    const values = this.#values.get(name);
    this.#latest = values ?? [value];
    if (values) values.push(value);
    else this.#values.set(name, this.#latest);
  }

  /** Continues the value that was added last. */
  extend(text: string): void {
    this.#count(text);
    this.#latest.push((this.#latest.pop() ?? "") + text);
  }

  #count(line: string): void {
    this.#characters += line.length;
    if (++this.#lines <= MAX_RECORD_LINES && this.#characters <= MAX_RECORD_CHARACTERS) return;
    const message = say`a record is longer than the limit of ${formatCount(MAX_RECORD_CHARACTERS)} characters or ${formatCount(MAX_RECORD_LINES)} lines.`;
    throw new LumenError("too-large", "record-too-large", message, {
      next: say`Check that the lines which start and end each record are there.`,
    });
  }

  /** The first value that is not blank, trying the names in order. */
  first(...names: string[]): string | undefined {
    for (const name of names) {
      const values = this.#values.get(name);
      if (!values) continue;
      for (const value of values) {
        const text = oneLine(value);
        if (text) return text;
      }
    }
    return undefined;
  }

  /** Every value of all these names. Each line of a value counts as a value. */
  all(...names: string[]): string[] {
    const items: string[] = [];
    for (const name of names) {
      const values = this.#values.get(name);
      if (!values) continue;
      for (const value of values) {
        for (const line of value.includes("\n") ? value.split("\n") : [value]) {
          const text = oneLine(line);
          if (text) items.push(text);
        }
      }
    }
    return items;
  }

  /** Every value of the first of these names that has any. */
  list(...names: string[]): string[] {
    for (const name of names) {
      const items = this.all(name);
      if (items.length > 0) return items;
    }
    return [];
  }

  /** As `list`, but a value keeps its lines. */
  passages(...names: string[]): string[] {
    for (const name of names) {
      const passages = this.#values.get(name)?.map(paragraphs).filter(Boolean);
      if (passages?.length) return passages;
    }
    return [];
  }
}
