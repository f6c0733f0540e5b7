import { diffArrays } from "diff";

export interface Change {
  text: string;
  kind: "same" | "added" | "removed";
}

/** Lines that share less of the shorter one's words are shown whole, since a word-by-word diff of them is unreadable. */
const ALIKE = 0.6;

const piecesOf = (line: string): string[] => line.match(/\s*(?:[()]|[^\s()]+)/g) ?? [];
const kindOf = ({ added, removed }: { added: boolean; removed: boolean }) =>
  added ? "added" : removed ? "removed" : "same";

function areAlike(before: string, after: string): boolean {
  const wordsOf = (line: string) => new Set(piecesOf(line).map((piece) => piece.trim()));
  const [was, is] = [wordsOf(before), wordsOf(after)];
  return [...was].filter((word) => is.has(word)).length >= ALIKE * Math.min(was.size, is.size);
}

const withinLine = (before: string, after: string): Change[] =>
  diffArrays(piecesOf(before), piecesOf(after), { comparator: (a, b) => a.trim() === b.trim() }).map((part) => ({
    text: part.value.join(""),
    kind: kindOf(part),
  }));

function replaced(removed: readonly string[], added: readonly string[]): Change[][] {
  const whole = (lines: readonly string[], kind: Change["kind"]) => lines.map((text) => [{ text, kind }]);
  for (const [place, line] of added.entries()) {
    const match = removed.findIndex((each) => areAlike(each, line));
    if (match < 0) continue;
    return [
      ...whole(removed.slice(0, match), "removed"),
      ...whole(added.slice(0, place), "added"),
      withinLine(removed[match] ?? "", line),
      ...replaced(removed.slice(match + 1), added.slice(place + 1)),
    ];
  }
  return [...whole(removed, "removed"), ...whole(added, "added")];
}

/** The lines that an edit changes, each as its pieces. */
export function changedLines(before: string, after: string): Change[][] {
  const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());
  const blocks = diffArrays(linesOf(before), linesOf(after));
  return blocks.flatMap(({ added, removed, value }, index) => {
    const next = blocks[index + 1];
    if (removed) return replaced(value, next?.added ? next.value : []);
    return added && !blocks[index - 1]?.removed ? replaced([], value) : [];
  });
}
