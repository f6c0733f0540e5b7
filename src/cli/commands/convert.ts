import { parse } from "node:path";
import { type Command, Option } from "commander";
import { inEnglish } from "../../base/phrase.ts";
import { plural } from "../../base/wording.ts";
import { archiveOf, recordFile, recordFiles } from "../../files/download.ts";
import { ProblemList } from "../../files/problem-list.ts";
import { formatNamedBy, RECORD_FORMATS, type RecordFormat } from "../../works/formats/write.ts";
import { withEncoding, withSplit } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentProblems } from "../present/problems.ts";
import { action } from "../session.ts";

interface Options {
  format?: RecordFormat;
  out?: string;
  split?: number;
  encoding?: string;
}

export function defineConvert(command: Command): void {
  withEncoding(withSplit(command))
    .argument("<files...>", "any exports that Lumen reads; they are joined, not deduplicated")
    .addOption(
      new Option("-f, --format <format>", "what to write (default: by the name in --out)").choices(RECORD_FORMATS),
    )
    .option("-o, --out <path>", "write to this file, not to standard output; with --split, a folder or .zip")
    .action(
      action<Options, [string[]]>(async (session, { out, format = formatNamedBy(out), split, encoding }, files) => {
        const problems = new ProblemList();
        let count = 0;
        async function* records() {
          for await (const batch of problems.read(files, { encoding })) {
            session.signal.throwIfAborted();
            count += batch.length;
            yield* batch;
          }
        }
        const { name } = parse(files[0] ?? "");
        const download = split
          ? archiveOf(name, recordFiles(name, records(), format, split))
          : recordFile(name, records(), format);
        await session.save(download, out, () => inEnglish({ records: count, ...problems.summary() }));
        session.remark(presentProblems(problems.summary()));
        session.remark(`Converted ${plural(count, "record")}.`);
        if (problems.unreadable > 0) process.exitCode = EXIT.failed;
      }),
    );
}
