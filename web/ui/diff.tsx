import { diffLines, diffWordsWithSpace } from "diff";
import { t } from "../messages/common.ts";
import { Code } from "./text.tsx";

/** The lines of a strategy that an edit changes, with the words taken out and put in. */
export function Diff({ before, after }: { before: string; after: string }) {
  const blocks = diffLines(`${before.trimEnd()}\n`, `${after.trimEnd()}\n`);
  const changes = blocks.flatMap((block, index) => {
    const next = blocks[index + 1];
    if (block.removed && next?.added) return diffWordsWithSpace(block.value, next.value);
    return block.removed || (block.added && !blocks[index - 1]?.removed) ? [block] : [];
  });
  if (changes.length === 0) return null;
  return (
    <Code>
      {changes.map(({ value, added, removed }, index) => {
        if (!added && !removed) return value;
        const Mark = added ? "ins" : "del";
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a change has only its place
          <Mark key={index} title={added ? t.added : t.removed}>
            {value}
          </Mark>
        );
      })}
    </Code>
  );
}
