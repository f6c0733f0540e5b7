import type { Command } from "commander";
import type { InputOf } from "../../operations/catalogue.ts";
import { RECORD_FORMATS } from "../../works/formats/write.ts";
import { withProject, withSplit } from "../options.ts";
import { action } from "../session.ts";

export function defineExport(command: Command): void {
  withSplit(withProject(command))
    .requiredOption("-f, --format <format>", `papers as ${RECORD_FORMATS.join(", ")}; the journal as ndjson`)
    .option("--source <id>", "only this source's records, as it gave them")
    .option("--per-source", "a file of each source's own records, not merged")
    .option("-o, --out <path>", "write to this file, not to standard output; for several files, a folder or .zip")
    .action(
      action<InputOf<"export"> & { out?: string }>(async (session, { out, ...options }) => {
        await session.save(await session.call("export", options), out);
      }),
    );
}
