import { type Command, InvalidArgumentError, Option } from "commander";
import { LumenError } from "../../base/errors.ts";
import { listOf } from "../../base/wording.ts";
import { readText } from "../../files/read-text.ts";
import type { InputOf, OutputOf } from "../../operations/catalogue.ts";
import { ROUTES } from "../../review/search/routes.ts";
import { readDate } from "../../works/formats/dates.ts";
import { wholeNumber, withEncoding, withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { blocks } from "../present/layout.ts";
import { presentProblems } from "../present/problems.ts";
import { action } from "../session.ts";

type Options = Omit<InputOf<"import">, "source"> & {
  source?: string;
  date?: string;
  queryFile?: string;
};

function searchDate(text: string): string {
  const now = new Date();
  const { date } = readDate(
    /^today$/i.test(text) ? `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}` : text.trim(),
  );
  if (date?.length === 10) return date;
  throw new InvalidArgumentError("Write a day that can be read one way only, such as 2026-03-04 or 4 March 2026.");
}

function presentImport(result: OutputOf<"import">): string {
  const { receipt, changed, continued, repeatedFiles } = result;
  const repeated = repeatedFiles.length > 0 && `Imported before, and passed over: ${listOf(repeatedFiles)}.`;
  if (!changed)
    return blocks(repeated, `Nothing has changed. The search of ${receipt.database} is in receipt ${receipt.id}.`);
  return blocks(
    presentProblems(result),
    repeated,
    continued && `Added to the earlier search ${receipt.id}. For a separate search, use --new-search.`,
    presentBox(result.box, [receipt]),
  );
}

export function defineImport(command: Command): void {
  withEncoding(withProject(command))
    .argument("[files...]", "RIS, MEDLINE, BibTeX, EndNote, Web of Science, CSV or JSON; several make one search")
    .option("-s, --source <name>", "what was searched: one of the plan's platforms, such as embase, or any name")
    .option("--database <name>", 'the database, where a platform has several: "APA PsycInfo"')
    .option("--platform <name>", 'where it was searched: "Ovid"')
    .addOption(
      new Option("--kind <kind>", "where the flow diagram counts it (default: told from its name)").choices(ROUTES),
    )
    .option("--date <date>", "the day of the search, or today", searchDate)
    .option("--query <text>", "the query as it was run (default: the plan's, for this source)")
    .addOption(new Option("--query-file <file>", "the query, from a file").conflicts("query"))
    .option("--hits <count>", "the hits that the platform showed; fewer records are flagged", wholeNumber)
    .option("--new-search", "start another search, even if this looks like a batch of an earlier one")
    .addOption(new Option("--correct", "replace the details given before").conflicts("newSearch"))

    .action(
      action<Options, [string[]]>(async (session, { source, date, queryFile, ...options }, files) => {
        if (!source) {
          throw new LumenError("invalid", "usage", "Say what was searched.", { next: "For example, --source embase." });
        }
        const query = queryFile ? await readText(queryFile, 200_000) : options.query;
        const result = await session.call("import", { ...options, source, files, query, searchedOn: date });
        session.show(result, presentImport);
        if (result.receipt.status === "partial") process.exitCode = EXIT.failed;
      }),
    );
}
