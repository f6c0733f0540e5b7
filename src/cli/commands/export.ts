import { extname } from "node:path";
import type { Command } from "commander";
import type { InputOf } from "../../operations/catalogue.ts";
import { RECORD_FORMATS } from "../../works/formats/write.ts";
import { withProject, withSplit } from "../options.ts";
import { action } from "../session.ts";

type Options = InputOf<"export"> & { out?: string };

const FORMATS = `
Formats:
  ${RECORD_FORMATS.join(", ")}
                 the papers
  prisma-s       the report: Markdown, or Word or HTML when --out ends in .docx or .html
  prisma-s-docx, prisma-s-html
  flow-svg       the PRISMA 2020 flow diagram
  flow-csv       its numbers, for the PRISMA2020 package
  search-record  a JSON file for each source, for CoLRev's search-query
  bundle         the journal, the records and the report, for \`lumen verify\`
  ndjson         the journal`;

const REPORT_BY_EXTENSION: Record<string, Options["format"]> = {
  ".docx": "prisma-s-docx",
  ".html": "prisma-s-html",
  ".htm": "prisma-s-html",
};

export function defineExport(command: Command): void {
  withSplit(withProject(command))
    .requiredOption("-f, --format <format>", "one of those below")
    .option("--source <id>", "only this source's records, as it gave them")
    .option("--per-source", "a file of each source's own records, not merged")
    .option("--since <when>", 'only papers first found since the latest "update" began, or since a date')
    .option("--full", "a bundle with abstracts and transcripts: a backup, not for publishing")
    .option("-o, --out <path>", "write to this file, not to standard output; for several files, a folder or .zip")
    .addHelpText("after", FORMATS)
    .action(
      action<Options>(async (session, { out, ...options }) => {
        const named = options.format === "prisma-s" ? REPORT_BY_EXTENSION[extname(out ?? "").toLowerCase()] : undefined;
        const format = named ?? options.format;
        await session.save(await session.call("export", { ...options, format }), out);
        if (!format.startsWith("prisma-s")) return;
        const { unanswered } = await session.call("getReport", { project: options.project });
        if (unanswered.length > 0)
          session.remark(`PRISMA-S items that need your answer: ${unanswered.join(", ")}. \`lumen report\` asks them.`);
      }),
    );
}
