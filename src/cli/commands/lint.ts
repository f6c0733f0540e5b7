import { type Command, Option } from "commander";
import { hasErrors } from "../../base/diagnostic.ts";
import { plural } from "../../base/wording.ts";
import { writeFileWhole } from "../../files/write-file.ts";
import { SYNTAX_IDS, type SyntaxId } from "../../query/syntaxes/registry.ts";
import { EXIT, printText } from "../output.ts";
import { presentLint } from "../present/queries.ts";
import { action } from "../session.ts";
import { type StrategyOptions, strategyInput, withStrategy } from "../strategy-input.ts";

interface Options extends StrategyOptions {
  syntax?: SyntaxId;
  fix?: boolean;
  checkHeadings?: boolean;
  all?: boolean;
}

export function defineLint(command: Command): void {
  withStrategy(command)
    .addOption(new Option("--syntax <syntax>", "detected when left out").choices(SYNTAX_IDS))
    .option("--fix", "make the certain fixes: in the file, or else on standard output")
    .option("--check-headings", "look up each MeSH heading; this sends the headings to PubMed")
    .option("--all", "list every finding, where those of one kind are otherwise summed up")
    .action(
      action<Options, [string | undefined]>(
        async (session, { syntax, fix, checkHeadings, all = false, ...options }, path) => {
          const input = await strategyInput(path, options);
          const result = await session.call("lint", { ...input, syntax, fix, checkHeadings });
          const { fixed, findings } = result;
          const file = typeof input.file === "string" ? input.file : undefined;
          if (fixed?.count && file) {
            await writeFileWhole(file, [fixed.text]);
            session.remark(`Made ${plural(fixed.count, "fix", "fixes")} in ${file}.`);
          }
          if (fixed && !file && !session.json) {
            printText(fixed.text.replaceAll("\r", "").trimEnd());
            session.remark(presentLint(result, all));
          } else session.show(result, () => presentLint(result, all));
          if (hasErrors(findings)) process.exitCode = EXIT.wrongInput;
          else if (findings.some(({ severity }) => severity === "warning")) process.exitCode = EXIT.failed;
        },
      ),
    );
}
