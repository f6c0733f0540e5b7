import { type Command, Option } from "commander";
import type { InputOf } from "../../operations/catalogue.ts";
import { collect } from "../options.ts";
import { table } from "../present/layout.ts";
import { minute } from "../present/receipt.ts";
import { action } from "../session.ts";

export function defineToken(command: Command): void {
  command
    .command("create")
    .description("Make a token; its secret is shown this once")
    .argument("<name>", "the actor's name in the journal")
    .addOption(new Option("--role <role>", "an agent cannot approve").choices(["agent", "researcher"]).default("agent"))
    .option("-p, --project <id>", "limit it to this project; repeat for more", collect)
    .action(
      action<Pick<InputOf<"createToken">, "role"> & { project?: string[] }, [string]>(
        async (session, { role, project }, name) => {
          session.show(await session.call("createToken", { name, role, projects: project }), ({ secret }) => secret);
        },
      ),
    );

  command
    .command("list", { isDefault: true })
    .description("List the tokens")
    .action(
      action(async (session) => {
        session.show(await session.call("listTokens", {}), ({ tokens }) =>
          table(
            ["Name", "Role", "Made", "Revoked", "Projects"],
            tokens.map((each) => [
              each.name,
              each.role,
              minute(each.createdAt),
              each.revokedAt ? minute(each.revokedAt) : "",
              each.projects?.join(", ") ?? "all",
            ]),
          ),
        );
      }),
    );

  command
    .command("revoke")
    .description("End a token")
    .argument("<name>", "its name")
    .action(
      action<unknown, [string]>(async (session, _options, name) => {
        session.show(await session.call("revokeToken", { name }), ({ revoked }) => `Revoked ${revoked}.`);
      }),
    );
}
