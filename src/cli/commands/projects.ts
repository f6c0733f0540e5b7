import type { Command } from "commander";
import { count, table } from "../present/layout.ts";
import { action } from "../session.ts";

export function defineProjects(command: Command): void {
  command
    .command("list", { isDefault: true })
    .description("List the projects")
    .action(
      action(async (session) => {
        session.show(await session.call("listProjects", { limit: 1000 }), ({ items }) =>
          items.length === 0
            ? "There is no project yet. Start one with `lumen new`."
            : table(
                ["Project", "Stage", "Papers>", "Question"],
                items.map((each) => [each.id, each.stage, count(each.papers), each.question]),
              ),
        );
      }),
    );

  command
    .command("delete")
    .description("Delete a project with its journal and records, for good")
    .argument("<id>", "the project")
    .requiredOption("--for-good", "confirm that this cannot be undone")
    .action(
      action<unknown, [string]>(async (session, _options, project) => {
        session.show(await session.call("deleteProject", { project }), ({ deleted }) => `Deleted project ${deleted}.`);
      }),
    );
}
