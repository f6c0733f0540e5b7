import { type Command, InvalidArgumentError } from "commander";
import { plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import { momentKindSchema } from "../../report/timeline.ts";
import { type ProjectOption, wholeNumber, withProject } from "../options.ts";
import { blocks, bullets, hanging, section } from "../present/layout.ts";
import { action, type Session } from "../session.ts";

type Report = OutputOf<"getReport">;

const presentItem = ({ number, name, logged, answer, question, needsAnswer }: Report["items"][number]): string =>
  hanging(
    `${needsAnswer ? "?" : " "} ${String(number).padStart(2)} `,
    [`${name}:`, logged, answer, needsAnswer && question].filter(Boolean).join(" "),
  );

const nextStep = ({ unanswered }: Report): string =>
  unanswered.length > 0
    ? `Items that need your answer: ${unanswered.join(", ")}. Give one with \`lumen report answer ${unanswered[0]} "TEXT"\`.`
    : "Every item is complete. Write the report with `lumen export --format prisma-s`.";

const presentReport = (report: Report): string =>
  blocks(
    section("PRISMA-S", report.items.map(presentItem).join("\n")),
    section("Possible bias", bullets(report.bias.map(({ message, remedy }) => `${message} ${remedy}`))),
    nextStep(report),
  );

async function askEach(session: Session, project: string | undefined): Promise<Report> {
  let report = await session.call("getReport", { project });
  if (!session.interactive) return report;
  const { text, isCancel } = await import("@clack/prompts");
  for (const { number, question } of report.items.filter(({ needsAnswer }) => needsAnswer)) {
    const answer = await text({ message: `${number}. ${question}`, placeholder: "A whole sentence; Enter skips it" });
    if (isCancel(answer)) break;
    if (answer?.trim()) report = await session.call("answerReportItem", { project, item: number, answer });
  }
  return report;
}

export function defineReport(command: Command): void {
  withProject(command.command("show", { isDefault: true }))
    .description("List the 16 items and the bias warnings")
    .action(
      action<ProjectOption>(async (session, options) =>
        session.show(await session.call("getReport", options), presentReport),
      ),
    );
  withProject(command.command("answer"))
    .description("Answer an item in whole sentences; with no item, ask each open one in turn")
    .argument("[item]", "1 to 16", wholeNumber)
    .argument("[text...]")
    .action(
      action<ProjectOption, [number | undefined, string[]]>(async (session, { project }, item, words) => {
        if (item !== undefined && words.length === 0)
          throw new InvalidArgumentError("Give the answer after the item's number.");
        const report =
          item === undefined
            ? await askEach(session, project)
            : await session.call("answerReportItem", { project, item, answer: words.join(" ") });
        session.show(report, nextStep);
      }),
    );
  withProject(command.command("clear"))
    .description("Remove the answer to an item")
    .argument("<item>", "1 to 16", wholeNumber)
    .action(
      action<ProjectOption, [number]>(async (session, { project }, item) =>
        session.show(await session.call("answerReportItem", { project, item, answer: null }), nextStep),
      ),
    );
}

function presentTimeline({ items, total }: OutputOf<"timeline">): string {
  const moments = items.map(({ at, by, title, details }) =>
    hanging(
      `${at.slice(0, 16).replace("T", " ")}  `,
      [`${title} (${by.name})`, ...details.map((each) => `  ${each}`)].join("\n"),
    ),
  );
  return blocks(
    moments.reverse().join("\n"),
    total > items.length && `${plural(total - items.length, "earlier entry", "earlier entries")}: raise --limit.`,
  );
}

export function defineTimeline(command: Command): void {
  withProject(command)
    .option("--all", "also the receipts of tests, samples and look-ups")
    .option("--limit <count>", "the latest so many", wholeNumber, 50)
    .action(
      action<ProjectOption & { all?: boolean; limit: number }>(async (session, { all, ...options }) => {
        const kinds = momentKindSchema.options.filter((kind) => all || kind !== "probe");
        session.show(await session.call("timeline", { ...options, kinds }), presentTimeline);
      }),
    );
}
