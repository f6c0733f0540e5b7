import type { Command } from "commander";
import { formatCount, plural } from "../../base/wording.ts";
import { writeFileWhole } from "../../files/write-file.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import type { ProjectOption } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { blocks, fields } from "../present/layout.ts";
import { action } from "../session.ts";

function presentVerification(result: OutputOf<"verifyBundle">): string {
  if (!result.valid) return `NOT VERIFIED at ${result.place}.\n${result.problem}`;
  const { main, other } = result.flow;
  const report = result.wordingChecked
    ? "recomputed, and the same"
    : "worded by another version of Lumen: only its totals were recomputed";
  return blocks(
    `Verified: ${result.full ? "a full bundle, with abstracts" : "a bundle for publishing, without abstracts"}.`,
    fields([
      ["Question", result.question],
      [
        "Journal",
        `${plural(result.entries, "entry", "entries")} in an unbroken chain, with ${plural(result.receipts, "receipt")}`,
      ],
      [
        "Records",
        `${formatCount(main.identified + other.identified)} identified, ${formatCount(main.remaining + other.remaining)} for screening`,
      ],
      ["Report", report],
    ]),
    `Digest (SHA-256): ${result.digest}`,
  );
}

export function defineVerify(command: Command): void {
  command
    .argument("<file>", "from `lumen export --format bundle`")
    .option("--digest <hex>", "fail unless it has this digest, as a paper quotes it")
    .option("--report <file>", "also write the report that it holds, in Markdown")
    .action(
      action<{ digest?: string; report?: string }, [string]>(async (session, { digest, report }, file) => {
        const result = await session.call("verifyBundle", { file, digest });
        if (result.valid && report) await writeFileWhole(report, [result.report]);
        session.show(result, presentVerification);
        if (!result.valid) process.exitCode = EXIT.failed;
      }),
    );
}

export function defineOpen(command: Command): void {
  command
    .argument("<file>", "from `lumen export --format bundle --full`")
    .option("-p, --project <id>", "the new project's id (default: the one it had)")
    .action(
      action<ProjectOption, [string]>(async (session, { project }, file) =>
        session.show(await session.call("openBundle", { file, project }), (box) =>
          blocks(`Opened as project "${box.project}". Any search needs a new approval here.`, presentBox(box)),
        ),
      ),
    );
}
