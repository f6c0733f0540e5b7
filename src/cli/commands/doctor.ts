import type { Command } from "commander";
import type { OutputOf } from "../../operations/catalogue.ts";
import { collect } from "../options.ts";
import { EXIT } from "../output.ts";
import { blocks, bullets, table } from "../present/layout.ts";
import { action } from "../session.ts";

const presentChecks = ({ checks }: OutputOf<"doctor">): string =>
  blocks(
    table(
      ["Source", "Result", "Time>", "Settings"],
      checks.map(({ source, failure, durationMs, hasKey, customAddress }) => [
        source,
        failure ? `FAILED: ${failure.kind}` : "works",
        `${durationMs} ms`,
        [hasKey && "key", customAddress && "own address"].filter(Boolean).join(", "),
      ]),
    ),
    bullets(checks.flatMap(({ failure }) => failure?.message ?? [])),
    [...new Set(checks.flatMap(({ next }) => next ?? []))].join("\n"),
  );

export function defineDoctor(command: Command): void {
  command.option("-s, --source <id>", "check only this source; may be repeated", collect).action(
    action<{ source?: string[] }>(async (session, { source }) => {
      const result = await session.call("doctor", { sources: source });
      session.show(result, presentChecks);
      if (!result.ok) process.exitCode = EXIT.failed;
    }),
  );
}
