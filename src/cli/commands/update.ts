import { type Command, Option } from "commander";
import { formatCount, plural } from "../../base/wording.ts";
import { writeFileWhole } from "../../files/write-file.ts";
import type { InputOf, OutputOf } from "../../operations/catalogue.ts";
import { formatNamedBy, RECORD_FORMATS, type RecordFormat } from "../../works/formats/write.ts";
import { keepHeapSmallest } from "../heap.ts";
import { withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { blocks, bullets, section, table } from "../present/layout.ts";
import { action } from "../session.ts";

type Update = OutputOf<"update"> & { file: string | null };

const MOST_SHOWN = 10;

function presentChange(change: Update["sources"][number]["added"]): string {
  if (!change) return "unknown";
  const { database, query, unknown } = change;
  const causes = Object.entries({ database, query, "cause unknown": unknown }).filter(([, count]) => count > 0);
  const shares = causes.map(([cause, count]) => (causes.length > 1 ? `${cause} ${formatCount(count)}` : cause));
  return `${formatCount(change.total)}${shares.length > 0 ? ` (${shares.join(", ")})` : ""}`;
}

function presentPapers(title: string, { count, papers }: Update["new"], most = MOST_SHOWN): string {
  const shown = papers
    .slice(0, most)
    .map((paper) =>
      [paper.retracted && "RETRACTED", paper.title ?? paper.key, paper.year, paper.doi].filter(Boolean).join(" · "),
    );
  return section(
    title,
    bullets(count > shown.length ? [...shown, `and ${formatCount(count - shown.length)} more`] : shown),
  );
}

function presentUpdate(update: Update): string {
  const { sources, gone, retracted, searchAgain, receipts, retractionCheck, file } = update;
  const rows = sources.map(({ name, status, previous, queryChanged, retrieved, added, gone }) => [
    name,
    status,
    previous ? `${previous.date ?? "undated"}${queryChanged ? ", other query" : ""}` : "new source",
    status === "failed" ? "unknown" : formatCount(retrieved),
    presentChange(added),
    presentChange(gone),
  ]);
  const platforms = searchAgain.map(({ source, name, lastSearched, query }) =>
    [
      `${name}${lastSearched ? `, last searched ${lastSearched}` : ""}: then \`lumen import FILE --source "${source}" --database "${name}" --date DATE\``,
      query.replace(/^/gm, "    "),
    ]
      .join("\n")
      .trimEnd(),
  );
  const problems = receipts.filter(({ status }) => status === "failed" || status === "partial");
  return blocks(
    `${plural(update.new.count, "new paper")}, ${formatCount(gone.count)} gone, ${formatCount(retracted.count)} newly retracted${retractionCheck === "not-asked" ? " by the sources' own flags" : ""}.`,
    rows.length > 0 && table(["Source", "Status", "Compared with", "Records>", "Added", "Gone"], rows),
    presentPapers("Newly retracted", retracted, retracted.papers.length),
    presentPapers("New", update.new),
    presentPapers("No longer returned, but kept", gone),
    section("Search these again yourself", platforms.join("\n")),
    !update.complete && "The update is INCOMPLETE.",
    bullets(problems.map(({ databaseName, warnings, next }) => `${databaseName}: ${warnings.join(" ")} ${next}`)),
    retractionCheck === "incomplete" && "Crossref stopped answering before every paper was checked for retraction.",
    file !== null && `Wrote the new papers to ${file}.`,
    (platforms.length > 0 || (file === null && update.new.count > 0)) &&
      "`lumen export --format ris --since update` gives the new papers, with any that you import meanwhile.",
  );
}

export function defineUpdate(command: Command): void {
  withProject(command)
    .option("-o, --out <file>", "write only the new papers to this file")
    .addOption(new Option("-f, --format <format>", "when the file's extension does not say").choices(RECORD_FORMATS))
    .option("--check-retractions", "also ask Crossref about every paper with a DOI")
    .option("--skip-test", "waive the test of a plan that has changed; this is logged")
    .action(
      action<InputOf<"update"> & { out?: string; format?: RecordFormat }>(
        async (session, { out, format, ...options }) => {
          const target = out === undefined ? undefined : { out, format: format ?? formatNamedBy(out) };
          await keepHeapSmallest();
          const result = await session.call("update", options);
          if (target) {
            const { chunks } = await session.call("export", {
              project: result.box.project,
              format: target.format,
              since: "update",
            });
            await writeFileWhole(target.out, chunks).catch((error) => {
              session.remark("The update is saved. `lumen export --format ris --since update` gives its new papers.");
              throw error;
            });
          }
          session.show({ ...result, file: out ?? null }, presentUpdate);
          if (!result.complete) process.exitCode = EXIT.failed;
        },
      ),
    );
}
