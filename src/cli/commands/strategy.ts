import { type Command, Option } from "commander";
import type { OutputOf } from "../../operations/catalogue.ts";
import { strategyFor } from "../../query/overrides.ts";
import { SYNTAX_IDS, type SyntaxId } from "../../query/syntaxes/registry.ts";
import { plannedSource } from "../../review/plan/edit-plan.ts";
import { type ProjectOption, withProject } from "../options.ts";
import { blocks, fields, section } from "../present/layout.ts";
import { presentStrategies } from "../present/plan.ts";
import { presentDiagnostics } from "../present/queries.ts";
import { minute } from "../present/receipt.ts";
import { action } from "../session.ts";
import { fileOrInput } from "../strategy-input.ts";

interface SetOptions extends ProjectOption {
  syntax?: SyntaxId;
  for?: string;
  reason?: string;
}

function presentEdit({ plan, version, changed, syntax, diagnostics }: OutputOf<"setStrategy">): string {
  return blocks(
    syntax && `Read as ${syntax} syntax.`,
    presentDiagnostics(diagnostics),
    presentStrategies(plan, version),
    changed ? "Any approval is now void. Next: lumen test" : "The plan is the same as before.",
  );
}

const presentHistory = ({ items }: OutputOf<"planHistory">): string =>
  blocks(
    ...items.toReversed().map(({ version, at, by, summary, reason, plan }) =>
      section(
        `Version ${version} · ${minute(at)} · ${by.name}`,
        fields([
          ["Change", summary],
          ["Reason", reason || "none given"],
          ["Sources", plan.sources.join(", ")],
          ["Strategy", plan.strategy],
        ]),
      ),
    ),
  );

export function defineStrategy(command: Command): void {
  withProject(command.command("show", { isDefault: true }))
    .description("Print the strategy in Lumen's syntax, ready to edit and set again")
    .option("--for <source>", "the strategy that this source gets")
    .action(
      action<SetOptions>(async (session, { project, for: source }) => {
        const current = await session.call("getPlan", { project });
        const { plan } = current;
        const strategy = source === undefined ? plan.strategy : strategyFor(plan, plannedSource(plan, source));
        session.show({ ...current, strategy }, () => strategy);
      }),
    );

  withProject(command.command("set"))
    .description("Replace the strategy with one in any readable syntax")
    .argument("<file>", "a text file, or - for standard input")
    .addOption(new Option("--syntax <syntax>", "detected when left out").choices(SYNTAX_IDS))
    .option("--for <source>", "only for this source")
    .option("--reason <text>", "why, for the log and the report")
    .action(
      action<SetOptions, [string]>(async (session, { for: source, ...options }, path) => {
        const file = await fileOrInput(path);
        session.show(await session.call("setStrategy", { ...options, source, file }), presentEdit);
      }),
    );

  withProject(command.command("reset"))
    .description("Give a source the common strategy again")
    .requiredOption("--for <source>", "the source")
    .option("--reason <text>", "why, for the log and the report")
    .action(
      action<SetOptions>(async (session, { for: source, ...options }) => {
        session.show(await session.call("setStrategy", { ...options, source }), presentEdit);
      }),
    );

  withProject(command.command("history"))
    .description("Every version of the plan, with its reason")
    .action(
      action<ProjectOption>(async (session, options) => {
        session.show(await session.call("planHistory", { ...options, limit: 1000 }), presentHistory);
      }),
    );
}
