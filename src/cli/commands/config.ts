import type { Command } from "commander";
import type { OutputOf } from "../../operations/catalogue.ts";
import { table } from "../present/layout.ts";
import { action } from "../session.ts";
import { standardInput } from "../standard-input.ts";

const presentSettings = ({ settings }: OutputOf<"listSettings">): string =>
  table(
    ["Setting", "Variable", "From", "Value"],
    settings.map(({ name, variable, origin, value, isSet }) => [
      name,
      variable,
      isSet ? origin : "",
      value ?? (isSet ? "(hidden)" : ""),
    ]),
  );

export function defineConfig(command: Command): void {
  command
    .command("list", { isDefault: true })
    .description("Show every setting and where it comes from; keys are never shown")
    .action(action(async (session) => session.show(await session.call("listSettings", {}), presentSettings)));

  command
    .command("set")
    .description("Save a setting in the home folder, in a file that only you can read")
    .argument("<name>", "the setting")
    .argument("<value>", "its value, or - to read a key from standard input")
    .action(
      action<unknown, [string, string]>(async (session, _options, name, given) => {
        const value = given === "-" ? (await standardInput()).bytes.toString().trim() : given;
        session.show(await session.call("setSetting", { name, value }), () => `Saved ${name}.`);
      }),
    );

  command
    .command("unset")
    .description("Take a setting out of the file")
    .argument("<name>", "the setting")
    .action(
      action<unknown, [string]>(async (session, _options, name) => {
        session.show(await session.call("setSetting", { name, value: null }), () => `Unset ${name}.`);
      }),
    );
}
