import { type Command, Option } from "commander";
import { listOf, plural } from "../../base/wording.ts";
import { writeFileWhole } from "../../files/write-file.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import { formatNamedBy, RECORD_FORMATS, type RecordFormat, writeRecords } from "../../works/formats/write.ts";
import { withEncoding } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentLink, presentOverlap, presentUncertain, presentWork } from "../present/duplicates.ts";
import { blocks, section } from "../present/layout.ts";
import { presentProblems } from "../present/problems.ts";
import { action } from "../session.ts";

interface Options {
  out?: string;
  format?: RecordFormat;
  encoding?: string;
  all?: boolean;
}
type Result = OutputOf<"dedupeFiles">;

const PAIRS_SHOWN = 10;

function* notedRecords(works: Result["works"]) {
  for (const { record, records, reasons } of works) {
    const note = `Lumen: merged from ${listOf(records.map(({ key }) => key))} (${reasons.join(". ")})`;
    yield records.length > 1 ? { ...record, notes: [...(record.notes ?? []), note] } : record;
  }
}

function present({ works, uncertain, links, ...overlap }: Result, { out, all }: Options): string {
  const merged = works.filter(({ records }) => records.length > 1);
  const shown = all ? uncertain : uncertain.slice(0, PAIRS_SHOWN);
  return blocks(
    all && section("Merged", blocks(...merged.map((work) => presentWork({ ...work, links: [] })))),
    all && section("Linked, not merged", blocks(...links.map(presentLink))),
    ...shown.map((item, index) => presentUncertain(item, `Uncertain pair ${index + 1} of ${uncertain.length}`)),
    presentOverlap(overlap),
    `Kept apart: ${plural(uncertain.length, "uncertain pair")} and ${plural(links.length, "linked pair")}.${all ? "" : " Add --all to see every merge and pair."}`,
    out
      ? `Wrote ${plural(works.length, "work")} to ${out}.`
      : "Nothing was written. Add --out FILE for the unique works.",
  );
}

export function defineDedupe(command: Command): void {
  withEncoding(command)
    .argument("<files...>", "exported records, in any format that Lumen reads")
    .option("-o, --out <file>", "write the unique works to this file")
    .addOption(new Option("-f, --format <format>", "its format (default: by its name)").choices(RECORD_FORMATS))
    .option("--all", "list every merge, link and uncertain pair")
    .action(
      action<Options, [string[]]>(async (session, options, files) => {
        const { out, encoding } = options;
        const target = out === undefined ? undefined : { out, format: options.format ?? formatNamedBy(out) };
        const result = await session.call("dedupeFiles", { files, encoding });
        if (target) await writeFileWhole(target.out, writeRecords(notedRecords(result.works), target.format));
        session.remark(presentProblems(result));
        session.show(result, () => present(result, options));
        if (result.unreadable > 0) process.exitCode = EXIT.failed;
      }),
    );
}
