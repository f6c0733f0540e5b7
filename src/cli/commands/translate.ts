import { type Command, Option } from "commander";
import { SYNTAX_IDS, type SyntaxId } from "../../query/syntaxes/registry.ts";
import { EXIT } from "../output.ts";
import { presentLosses } from "../present/queries.ts";
import { action } from "../session.ts";
import { type StrategyOptions, strategyInput, withStrategy } from "../strategy-input.ts";

interface Options extends StrategyOptions {
  from?: SyntaxId;
  to: SyntaxId;
  flatten?: boolean;
  all?: boolean;
}

export function defineTranslate(command: Command): void {
  withStrategy(command)
    .addOption(new Option("--to <syntax>", "the syntax to write").choices(SYNTAX_IDS).makeOptionMandatory())
    .addOption(new Option("--from <syntax>", "detected when left out").choices(SYNTAX_IDS))
    .option("--flatten", "write one line, with the line references replaced")
    .option("--all", "list every diagnostic, where those of one kind are otherwise summed up")
    .action(
      action<Options, [string | undefined]>(async (session, { from, to, flatten, all = false, ...options }, path) => {
        const result = await session.call("translate", { ...(await strategyInput(path, options)), from, to, flatten });
        session.show(result, ({ text }) => text ?? "");
        if (!session.json) session.remark(presentLosses(result.diagnostics, all));
        if (result.text === null) process.exitCode = EXIT.wrongInput;
      }),
    );
}
