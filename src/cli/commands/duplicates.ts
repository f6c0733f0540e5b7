import type { Command } from "commander";
import { formatCount, plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import { type ProjectOption, wholeNumber, withProject } from "../options.ts";
import { printText } from "../output.ts";
import { presentBooks, presentLink, presentOverlap, presentUncertain, presentWork } from "../present/duplicates.ts";
import { blocks } from "../present/layout.ts";
import { action, type Session } from "../session.ts";

type PageOptions = ProjectOption & { offset: number; limit: number };
type DecisionOptions = ProjectOption & { reason?: string };

const paged = (command: Command): Command =>
  withProject(command)
    .option("--offset <n>", "skip this many", wholeNumber, 0)
    .option("--limit <n>", "show at most this many", wholeNumber, 20);

const deciding = (command: Command): Command => withProject(command).option("--reason <text>", "why, for the log");

function presentPage<Item>(
  { items, total, nextOffset }: { items: Item[]; total: number; nextOffset: number | null },
  noun: string,
  present: (item: Item, index: number) => string,
): string {
  return blocks(
    ...items.map(present),
    `${plural(total, noun)} in all.${nextOffset === null ? "" : ` For more, add --offset ${nextOffset}.`}`,
  );
}

const presentSummary = (summary: OutputOf<"summariseDuplicates">): string =>
  blocks(
    presentOverlap(summary),
    summary.setAside > 0 &&
      `Of the unique works, an exact clause has set aside ${formatCount(summary.setAside)}: \`lumen exact\`.`,
    summary.uncertain > 0 &&
      `${plural(summary.uncertain, "uncertain pair")}, counted as separate works: \`lumen duplicates review\`.`,
    summary.links > 0 &&
      `${plural(summary.links, "link")} between works, such as a preprint and its paper: \`lumen duplicates links\`.`,
  );

const presentRegrouped = ({ works, papersFound }: OutputOf<"decidePair">): string =>
  blocks(...works.map(presentWork), `${presentBooks(papersFound)}. \`lumen undo\` takes this back.`);

/** Asks about one pair at a time, reading the list again after each, since one decision can settle others. */
async function askAboutPairs(session: Session, { project, offset }: PageOptions): Promise<void> {
  const { isCancel, select } = await import("@clack/prompts");
  for (let skipped = offset; ;) {
    const { items, total } = await session.call("listUncertainPairs", { project, offset: skipped, limit: 1 });
    const [item] = items;
    if (!item) break;
    printText(presentUncertain(item, `${formatCount(total - skipped)} to go`));
    const answer = await select({
      message: "Are these one publication?",
      options: [
        { value: "skip", label: "Decide later" },
        { value: "same", label: "Yes, merge them" },
        { value: "different", label: "No, keep both" },
        { value: "stop", label: "Stop" },
      ],
    });
    if (isCancel(answer) || answer === "stop") break;
    if (answer === "skip") skipped++;
    else await session.call("decidePair", { project, pair: item.pair, same: answer === "same" });
  }
  session.show(await session.call("summariseDuplicates", { project }), presentSummary);
}

async function review(session: Session, options: PageOptions): Promise<void> {
  if (session.interactive) return askAboutPairs(session, options);
  session.show(await session.call("listUncertainPairs", options), (page) =>
    blocks(
      presentPage(page, "uncertain pair", (item, index) =>
        presentUncertain(item, `Pair ${options.offset + index + 1}`),
      ),
      page.total > 0 && "Decide with `lumen duplicates same A B` or `lumen duplicates different A B`.",
    ),
  );
}

function defineLists(command: Command): void {
  withProject(command.command("summary", { isDefault: true }))
    .description("Count the duplicates, and the overlap between sources")
    .action(
      action<ProjectOption>(async (session, options) =>
        session.show(await session.call("summariseDuplicates", options), presentSummary),
      ),
    );
  paged(command.command("review"))
    .description("See the uncertain pairs side by side, and decide them")
    .action(action(review));
  paged(command.command("merged"))
    .description("List the merged works, with their records and reasons")
    .action(
      action<PageOptions>(async (session, options) =>
        session.show(await session.call("listWorks", { ...options, merged: true }), (page) =>
          presentPage(page, "merged work", presentWork),
        ),
      ),
    );
  paged(command.command("alone"))
    .description("List the works that only one source found")
    .argument("<source>")
    .action(
      action<PageOptions, [string]>(async (session, options, onlyIn) =>
        session.show(await session.call("listWorks", { ...options, onlyIn }), (page) =>
          presentPage(page, "work", presentWork),
        ),
      ),
    );
  paged(command.command("links"))
    .description("List preprints, conference abstracts and errata beside their papers")
    .action(
      action<PageOptions>(async (session, options) =>
        session.show(await session.call("listLinks", options), (page) => presentPage(page, "link", presentLink)),
      ),
    );
  withProject(command.command("show"))
    .description("Show the work that holds a record")
    .argument("<record>", "its source and id, such as pubmed/123")
    .action(
      action<ProjectOption, [string]>(async (session, options, record) =>
        session.show(await session.call("getWork", { ...options, record }), presentWork),
      ),
    );
}

export function defineDuplicates(command: Command): void {
  defineLists(command);
  for (const [name, description] of [
    ["same", "Merge the works of two records"],
    ["different", "Keep two records apart"],
  ] as const) {
    deciding(command.command(name))
      .description(description)
      .argument("<record>")
      .argument("<other>")
      .action(
        action<DecisionOptions, [string, string]>(async (session, options, ...pair) =>
          session.show(await session.call("decidePair", { ...options, pair, same: name === "same" }), presentRegrouped),
        ),
      );
  }
  deciding(command.command("split"))
    .description("Undo a merge: take records out of their work")
    .argument("<records...>")
    .action(
      action<DecisionOptions, [string[]]>(async (session, options, records) =>
        session.show(await session.call("splitWork", { ...options, records }), presentRegrouped),
      ),
    );
}
