import { on } from "node:events";
import { emitKeypressEvents } from "node:readline";
import type { Command } from "commander";
import { plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import { type ProjectOption, wholeNumber, withProject } from "../options.ts";
import { printText } from "../output.ts";
import { describePool, describePrecision } from "../present/advice.ts";
import { blocks, bullets, clip, fields, heading, WIDTH, wrap } from "../present/layout.ts";
import { byline } from "../present/papers.ts";
import { projectOption } from "../present/remedies.ts";
import { action, type Session } from "../session.ts";

interface Options extends ProjectOption {
  relevant?: string[];
  notRelevant?: string[];
  unsure?: string[];
  random?: boolean;
  count?: number;
}
type Batch = OutputOf<"nextToJudge">;

const VERDICTS: Partial<Record<string, { relevant: boolean | null; said: string }>> = {
  y: { relevant: true, said: "Relevant." },
  n: { relevant: false, said: "Not relevant." },
  s: { relevant: null, said: "Unsure." },
};
const KEYS = "[y] relevant   [n] not relevant   [s] unsure   [b] back   [q] quit";

function presentCard({ key, record, matchedTerms }: Batch["papers"][number], abstractLength: number): string {
  return [
    heading(key),
    ...wrap(record.title ?? "(no title)"),
    fields([
      ["From", byline(record)],
      ["Matches", matchedTerms.join(", ")],
      ["Abstract", record.abstract ? clip(record.abstract, abstractLength) : "none"],
    ]),
  ].join("\n");
}

const presentStanding = ({ pool, precisionEstimate, warnings }: Batch): string =>
  blocks(
    bullets(warnings, "! "),
    fields([
      ["Pool", describePool(pool)],
      [
        "Precision",
        precisionEstimate ? describePrecision(precisionEstimate) : "unknown until 10 papers are judged with --random",
      ],
    ]),
  );

const presentBatch = (batch: Batch, inProject: string): string =>
  blocks(
    ...batch.papers.map((paper) => presentCard(paper, 3 * WIDTH)),
    presentStanding(batch),
    batch.papers.length > 0
      ? `Answer with: lumen judge${inProject} --relevant KEY... --not-relevant KEY...`
      : "There is nothing left to judge.",
  );

async function* keypresses(): AsyncGenerator<string> {
  emitKeypressEvents(process.stdin);
  process.stdin.setRawMode(true);
  try {
    for await (const [, key] of on(process.stdin, "keypress", { close: ["end"] })) {
      const name = key.ctrl || key.name === "escape" ? "q" : key.name;
      if (name === "q" || name === "b" || VERDICTS[name]) yield name;
    }
  } finally {
    process.stdin.setRawMode(false).pause();
  }
}

/** Each answer is saved at once. Going back shows the paper again, and the new answer replaces the old. */
async function judgeByKeyboard(
  session: Session,
  { project, count = Number.POSITIVE_INFINITY }: Options,
  order: Batch["order"],
) {
  const nextBatch = () => session.call("nextToJudge", { project, order });
  const queue: Batch["papers"] = [];
  const keys = keypresses();
  const done: Batch["papers"] = [];
  try {
    while (done.length < count) {
      if (queue.length === 0) queue.push(...(await nextBatch()).papers);
      const [paper] = queue;
      printText(
        paper
          ? `\n${presentCard(paper, 20 * WIDTH)}\n\n${done.length + 1}: ${KEYS}`
          : "There is nothing left to judge.",
      );
      if (!paper) break;
      const { value: key = "q" } = await keys.next();
      if (key === "q") break;
      const verdict = VERDICTS[key];
      if (!verdict) {
        queue.unshift(...done.splice(-1));
        continue;
      }
      await session.call("judge", { project, judgements: [{ key: paper.key, relevant: verdict.relevant }] });
      printText(verdict.said);
      done.push(...queue.splice(0, 1));
    }
  } finally {
    await keys.return(undefined);
  }
  printText(`\n${blocks(presentStanding(await nextBatch()), `Next: lumen test${projectOption(project)}`)}`);
}

export function defineJudge(command: Command): void {
  withProject(command)
    .option("--random", "judge in random order, which also estimates precision")
    .option("--count <count>", "how many papers to show (default: 10, or no limit in a terminal)", wholeNumber)
    .option("--relevant <keys...>", "mark these papers relevant")
    .option("--not-relevant <keys...>", "mark these papers not relevant")
    .option("--unsure <keys...>", "pass over these papers")
    .action(
      action<Options>(async (session, options) => {
        const { project, count } = options;
        const marked = (keys: string[] | undefined, relevant: boolean | null) =>
          (keys ?? []).map((key) => ({ key, relevant }));
        const judgements = [
          ...marked(options.relevant, true),
          ...marked(options.notRelevant, false),
          ...marked(options.unsure, null),
        ];
        const order = options.random ? "random" : "useful";
        if (judgements.length > 0) {
          session.show(
            await session.call("judge", { project, judgements }),
            ({ judged, judgedRelevant }) =>
              `Saved. ${plural(judged, "paper")} judged so far, ${judgedRelevant} relevant.`,
          );
        } else if (session.interactive) await judgeByKeyboard(session, options, order);
        else
          session.show(await session.call("nextToJudge", { project, count, order }), (batch) =>
            presentBatch(batch, projectOption(project)),
          );
      }),
    );
}
