import type { Command } from "commander";
import { blocks, fields, section } from "../present/layout.ts";
import { action } from "../session.ts";

export function defineMesh(command: Command): void {
  command.argument("<words...>", "a word or phrase").action(
    action<unknown, [string[]]>(async (session, _options, words) => {
      const text = words.join(" ");
      session.show(await session.call("lookUpHeadings", { text }), ({ headings }) => {
        const entries = headings.map(({ name, clause, entryTerms }) =>
          section(
            name,
            fields([
              ["Clause", clause],
              ["Entry terms", entryTerms.join("; ")],
            ]),
          ),
        );
        return blocks(...entries) || `MeSH has no heading for “${text}”.`;
      });
    }),
  );
}
