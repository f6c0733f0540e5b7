// biome-ignore-all lint/suspicious/noArrayIndexKey: a change has only its place
import { t } from "../messages/common.ts";
import { type Change, changedLines } from "./changes.ts";
import { Code } from "./text.tsx";

function Piece({ text, kind }: Change) {
  if (kind === "same") return text;
  const Mark = kind === "added" ? "ins" : "del";
  const words = text.trimStart();
  return (
    <>
      {text.slice(0, -words.length)}
      <Mark title={t[kind]}>{words}</Mark>
    </>
  );
}

/** The lines of a strategy that an edit changes, with the words taken out and put in. */
export function Diff({ before, after }: { before: string; after: string }) {
  const lines = changedLines(before, after);
  if (lines.length === 0) return null;
  return (
    <Code>
      {lines.map((pieces, line) => (
        <span key={line} className="changed-line">
          {pieces.map((piece, place) => (
            <Piece key={place} {...piece} />
          ))}
        </span>
      ))}
    </Code>
  );
}
