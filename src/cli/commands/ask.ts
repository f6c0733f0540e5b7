import { type Command, Option } from "commander";
import { plural } from "../../base/wording.ts";
import { writeFileWhole } from "../../files/write-file.ts";
import type { Brief, Notice } from "../../operations/shapes.ts";
import { FILE_TYPES, renderBrief } from "../../research/render/render.ts";
import { BRIEF_FORMATS, type BriefFormat } from "../../research/request.ts";
import { collect, type ProjectOption, wholeNumber } from "../options.ts";
import { EXIT } from "../output.ts";
import { table } from "../present/layout.ts";
import { action, type Session } from "../session.ts";
import { type ClarifyOptions, withClarification, withClarifyOptions } from "./clarification.ts";

interface OutputOptions {
  format?: BriefFormat;
  out?: string;
}

interface AskOptions extends ProjectOption, ClarifyOptions, OutputOptions {
  source?: string[];
  from?: string;
  to?: string;
  site?: string[];
  blockSite?: string[];
  type?: string[];
  blockType?: string[];
}

const withOutputOptions = (command: Command): Command =>
  command
    .addOption(new Option("-f, --format <format>", "default: by the file's name, else markdown").choices(BRIEF_FORMATS))
    .option("-o, --out <file>", "write the brief to a file");

async function showBrief(session: Session, brief: Brief, { out, format }: OutputOptions): Promise<void> {
  const named = BRIEF_FORMATS.find((each) => out?.toLowerCase().endsWith(`.${FILE_TYPES[each].extension}`));
  const text = () => renderBrief(brief, format ?? named);
  if (out !== undefined) await writeFileWhole(out, [text()]);
  session.show(brief, () => (out === undefined ? text().trimEnd() : `Wrote ${out}.`));
}

/** The stages that a person wants to know of. The rest pass by as progress. */
function remarkOn(session: Session, notice: Notice): void {
  if (notice.type !== "intermediate_result") return;
  const isRejection = notice.stage === "draft_reviewed" && notice.verdict === "REJECT";
  if (notice.stage === "started" || notice.stage === "gap_search_started" || isRejection)
    session.remark(notice.message);
}

export function defineAsk(command: Command): void {
  command
    .argument("<question>", "the question, in quotes")
    .option(
      "-s, --source <source>",
      "a source to search; repeat for more (default: pubmed, europepmc, openalex, arxiv)",
      collect,
    )
    .option("-p, --project <id>", "log in this project; with no --source, ask over its retrieved papers")
    .option("--from <date>", "published from 2020, 2020-03 or 2020-03-31")
    .option("--to <date>", "published up to")
    .option("--site <domain>", "only this site; repeat for more", collect)
    .option("--block-site <domain>", "never this site; repeat for more", collect)
    .option("--type <type>", "only this kind of source, such as article or news; repeat for more", collect)
    .option("--block-type <type>", "never this kind of source; repeat for more", collect);
  withOutputOptions(withClarifyOptions(command)).action(
    action<AskOptions, [string]>(async (session, options, question) => {
      const { source: sources, project, clarify, scope, entity, from, to } = options;
      const policy = {
        allowSites: options.site,
        blockSites: options.blockSite,
        allowTypes: options.type,
        blockTypes: options.blockType,
      };
      const input = {
        question,
        sources,
        project,
        clarify,
        scope,
        entity,
        policy,
        timeRange: from || to ? { from, to } : undefined,
      };
      const brief = await withClarification(session, options.answer, (answer) =>
        session.call("ask", { ...input, answer }, (notice) => remarkOn(session, notice)),
      );
      if (!brief) return;
      await showBrief(session, brief, options);
      if (!brief.complete) process.exitCode = EXIT.failed;
    }),
  );
}

export function defineForget(command: Command): void {
  command
    .argument("[question]", "its text in quotes, or the id of one of its briefs")
    .option("--all", "every question outside a project, and every clarification that `lumen new` left unanswered")
    .requiredOption("--for-good", "confirm that this cannot be undone")
    .action(
      action<{ all?: boolean }, [string | undefined]>(async (session, { all }, question) => {
        const result = await session.call("deleteQuestions", { question, all });
        session.show(result, ({ deleted }) => `Deleted ${plural(deleted.length, "question")}.`);
      }),
    );
}

export function defineBriefs(command: Command): void {
  command
    .argument("[id]", "show this brief")
    .option("-p, --project <id>", "the briefs of this project, not those asked outside any")
    .option("--limit <count>", "how many to list", wholeNumber);
  withOutputOptions(command).action(
    action<ProjectOption & OutputOptions & { limit?: number }, [string | undefined]>(async (session, options, id) => {
      const { project, limit } = options;
      if (id !== undefined) return showBrief(session, await session.call("getBrief", { id, project }), options);
      session.show(await session.call("listBriefs", { project, limit }), ({ items }) => {
        const rows = items.map((each) => [each.id, each.createdAt.slice(0, 10), String(each.claims), each.question]);
        return rows.length > 0
          ? table(["Brief", "Asked", "Claims>", "Question"], rows)
          : "No briefs yet. Ask with `lumen ask`.";
      });
    }),
  );
}
