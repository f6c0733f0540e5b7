import { type Command, Option } from "commander";
import { formatCount, plural } from "../../base/wording.ts";
import { ENGINES } from "../../library/engine.ts";
import type { InputOf, OutputOf } from "../../operations/catalogue.ts";
import { withEncoding } from "../options.ts";
import { blocks, count, table } from "../present/layout.ts";
import { presentProblems } from "../present/problems.ts";
import { action } from "../session.ts";

function presentAdded({ name, records, added, replaced, renamed, ...problems }: OutputOf<"addLibrary">): string {
  return blocks(
    presentProblems(problems),
    renamed > 0 && `! ${plural(renamed, "record")} had the id of a different one, and got a longer id.`,
    `Library ${name} holds ${plural(records, "record")}: ${formatCount(added)} added, ${formatCount(replaced)} replaced.\nSearch it with --source library:${name}`,
  );
}

export function defineLibrary(command: Command): void {
  withEncoding(command.command("add"))
    .description("Index files of records as a library, or add them to one")
    .argument("<name>", "the library")
    .argument("<files...>", "JSON Lines, or any export that Lumen reads")
    .addOption(new Option("--engine <engine>", "where a new library lives (default: sqlite)").choices(ENGINES))
    .action(
      action<Pick<InputOf<"addLibrary">, "engine" | "encoding">, [string, string[]]>(
        async (session, options, name, files) => {
          session.show(await session.call("addLibrary", { ...options, name, files }), presentAdded);
        },
      ),
    );

  command
    .command("list", { isDefault: true })
    .description("List the libraries")
    .action(
      action(async (session) => {
        session.show(await session.call("listLibraries", {}), ({ libraries }) =>
          libraries.length === 0
            ? "There is no library yet. Make one with `lumen library add`."
            : table(
                ["Library", "Records>", "Engine"],
                libraries.map(({ name, records, engine, problem }) => [name, count(records), problem ?? engine ?? ""]),
              ),
        );
      }),
    );

  command
    .command("remove")
    .description("Delete a library; projects keep what they retrieved from it")
    .argument("<name>", "the library")
    .action(
      action<unknown, [string]>(async (session, _options, name) => {
        session.show(await session.call("removeLibrary", { name }), ({ removed }) => `Removed library ${removed}.`);
      }),
    );
}
