import { type Command, Option } from "commander";
import { hasErrors } from "../../base/diagnostic.ts";
import { LumenError } from "../../base/errors.ts";
import { readText } from "../../files/read-text.ts";
import { MAX_STRATEGY_CHARACTERS } from "../../query/limits.ts";
import { SYNTAX_IDS, type SyntaxId } from "../../query/syntaxes/registry.ts";
import { type ProjectOption, withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentPreview } from "../present/advice.ts";
import { presentLineCounts } from "../present/diagnosis.ts";
import { blocks, bullets } from "../present/layout.ts";
import { presentDiagnostics } from "../present/queries.ts";
import { action } from "../session.ts";
import { standardInput } from "../standard-input.ts";

interface Options extends ProjectOption {
  and?: string;
  not?: string;
  syntax?: SyntaxId;
  for?: string;
  apply?: boolean;
  reason?: string;
}

const readDraft = async (path: string) =>
  readText(path === "-" ? await standardInput() : path, MAX_STRATEGY_CHARACTERS);
const syntaxOption = () => new Option("--syntax <syntax>", "of the file; detected when left out").choices(SYNTAX_IDS);

export function definePreview(command: Command): void {
  withProject(command)
    .argument("[file]", "the whole strategy after your edit, or - for standard input")
    .option("--and <clause>", "also require this clause")
    .option("--not <clause>", "exclude this clause's hits")
    .addOption(syntaxOption())
    .option("--for <source>", "edit only this source's strategy")
    .option("--apply", "then make the edit")
    .option("--reason <text>", "with --apply: why, for the log and the report")
    .action(
      action<Options, [string?]>(async (session, { project, and, not, syntax, for: source, apply, reason }, file) => {
        if ([file, and, not].filter((each) => each !== undefined).length !== 1) {
          throw new LumenError("invalid", "usage", "Give one edit: a file, --and CLAUSE or --not CLAUSE.");
        }
        const edit = { kind: and === undefined ? "exclude" : "require", clause: and ?? not ?? "" } as const;
        const input = { project, source, ...(file === undefined ? { edit } : { text: await readDraft(file), syntax }) };
        const { version } = await session.call("getPlan", { project });
        const preview = await session.call("previewEdit", input);
        const applied = apply ? await session.call("applyEdit", { ...input, reason, expectedVersion: version }) : null;
        const outcome = applied?.changed
          ? `Applied as plan version ${applied.version}. Any approval is now void. Next: lumen test`
          : `The plan is unchanged.${apply ? "" : " Add --apply to make the edit."}`;
        session.show({ ...preview, applied }, () => blocks(presentPreview(preview), outcome));
      }),
    );
}

export function defineLines(command: Command): void {
  withProject(command)
    .argument("<file>", "a strategy in any readable syntax, or - for standard input")
    .addOption(syntaxOption())
    .action(
      action<Options, [string]>(async (session, { project, syntax }, file) => {
        const result = await session.call("lineCounts", { project, syntax, text: await readDraft(file) });
        const isUnread = hasErrors(result.diagnostics);
        const none = !isUnread && "The plan has no library. `lumen test` counts lines in remote sources.";
        session.show(result, ({ diagnostics, sources, warnings }) =>
          blocks(presentDiagnostics(diagnostics), presentLineCounts(sources) || none, bullets(warnings, "! ")),
        );
        if (isUnread) process.exitCode = EXIT.wrongInput;
        else if (result.warnings.length > 0) process.exitCode = EXIT.failed;
      }),
    );
}
