import type { LineCount } from "../../../src/operations/shapes.ts";

const NUMBERED = /^\d+\.\s/;

/** Each numbered line of a text in Lumen's syntax, with any rows that continue it. A repeated number has no line. */
function numberedLines(text: string): Map<number, { text: string; from: number } | undefined> {
  const lines = new Map<number, { text: string; from: number } | undefined>();
  let from = 0;
  for (const line of text.split(/^(?=\d+\.\s)/m)) {
    const number = Number.parseInt(line, 10);
    if (NUMBERED.test(line)) lines.set(number, lines.has(number) ? undefined : { text: line.trim(), from });
    from += line.length;
  }
  return lines;
}

/** The counts of a test that still hold for an edited text: a line's own words and all that it refers to are the same. */
export function unchangedLines(counts: readonly LineCount[], tested: string, edited: string): LineCount[] {
  const [before, after] = [numberedLines(tested), numberedLines(edited)];
  const kept = new Map<number, LineCount>();
  for (const count of counts) {
    if (count.number === null) continue;
    const line = after.get(count.number);
    const references = [...count.text.matchAll(/#(\d+)/g)].map(([, number]) => Number(number));
    if (line && line.text === before.get(count.number)?.text && references.every((number) => kept.has(number)))
      kept.set(count.number, { ...count, span: { from: line.from, to: line.from + line.text.length } });
  }
  return [...kept.values()];
}
