import type { Command } from "commander";
import type { InputOf } from "../../operations/catalogue.ts";
import { RECORD_FORMATS } from "../../works/formats/write.ts";
import { withProject } from "../options.ts";
import { action } from "../session.ts";

export function defineExport(command: Command): void {
  withProject(command)
    .requiredOption("-f, --format <format>", `papers as ${RECORD_FORMATS.join(", ")}; the journal as ndjson`)
    .option("-o, --out <file>", "write to this file, not to standard output")
    .action(
      action<InputOf<"export"> & { out?: string }>(async (session, { out, ...options }) => {
        await session.save(await session.call("export", options), out);
      }),
    );
}
