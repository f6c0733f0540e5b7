import type { Command } from "commander";
import { listOf } from "../../base/wording.ts";
import { blocks, fields, hanging, section } from "../present/layout.ts";
import { action } from "../session.ts";

export function defineSources(command: Command): void {
  command.action(
    action(async (session) => {
      session.show(await session.call("listSources", {}), ({ sources, platforms }) =>
        blocks(
          ...sources.map(({ id, name, coverage, biases }) =>
            section(
              `${id}: ${name}`,
              fields([
                ["Covers", coverage],
                ["Biases", biases],
              ]),
            ),
          ),
          section(
            "Searched by you",
            hanging("", `Lumen writes the query and imports the export for ${listOf(platforms)}.`),
          ),
        ),
      );
    }),
  );
}
