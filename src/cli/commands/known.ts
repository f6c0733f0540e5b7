import type { Command } from "commander";
import type { OutputOf } from "../../operations/catalogue.ts";
import { type ProjectOption, withProject } from "../options.ts";
import { table } from "../present/layout.ts";
import { action } from "../session.ts";

const presentKnown = ({ known }: OutputOf<"listKnown">): string =>
  known.length === 0
    ? "No known papers. Add some with `lumen known add`."
    : table(
        ["Kind", "Known paper"],
        known.map(({ scheme, value }) => [scheme, value]),
      );

export function defineKnown(command: Command): void {
  withProject(command.command("list", { isDefault: true }))
    .description("List the known papers")
    .action(
      action<ProjectOption>(async (session, options) =>
        session.show(await session.call("listKnown", options), presentKnown),
      ),
    );

  for (const [name, operation, description] of [
    ["add", "addKnown", "Add known papers; each test then checks for them"],
    ["remove", "removeKnown", "Take papers off the list"],
  ] as const) {
    withProject(command.command(name))
      .description(description)
      .argument("<ids...>", "DOIs, PMIDs, arXiv ids or a library's own ids")
      .action(
        action<ProjectOption, [string[]]>(async (session, options, ids) => {
          session.show(await session.call(operation, { ...options, ids }), presentKnown);
        }),
      );
  }
}
