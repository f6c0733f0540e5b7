import { Argument, type Command } from "commander";
import { LumenError } from "../../base/errors.ts";
import { STAGES, type Stage } from "../../review/grounding/stage.ts";
import { collect, type ProjectOption, wholeNumber, withProject } from "../options.ts";
import { presentBox } from "../present/box.ts";
import { blocks } from "../present/layout.ts";
import { presentStageWork } from "../present/stage.ts";
import { action } from "../session.ts";

export function defineStage(command: Command): void {
  withProject(command)
    .addArgument(new Argument("[stage]", "left out, the stage is shown").choices(STAGES))
    .option("--work", "do what the stage calls for: other framings, gaps in coverage, themes, or checks")
    .action(
      action<ProjectOption & { work?: boolean }, [Stage?]>(async (session, { work, ...options }, stage) => {
        if (!work)
          return session.show(await session.call("editBox", { ...options, stage }), (box) => presentBox(box, []));
        session.show(await session.call("workOnStage", { ...options, stage }), (result) =>
          blocks(presentStageWork(result.work), presentBox(result.box, [])),
        );
      }),
    );
}

interface BoxOptions extends ProjectOption {
  question?: string;
  assume?: string[];
  dropAssumption?: number;
  openQuestion?: string[];
  closeQuestion?: number;
  due?: string;
  advisedRange?: { low: number; high: number };
  reason?: string;
}

function range(text: string): BoxOptions["advisedRange"] {
  const [low = "", high = ""] = text.split(/[-–]|\.\./);
  return { low: wholeNumber(low), high: wholeNumber(high) };
}

function changed(items: string[], added: string[] | undefined, dropped: number | undefined): string[] | undefined {
  if (dropped !== undefined && !items[dropped - 1]) {
    throw new LumenError("invalid", "no-such-item", `There is no item ${dropped}: the list has ${items.length}.`);
  }
  return added || dropped ? [...items.filter((_, index) => index + 1 !== dropped), ...(added ?? [])] : undefined;
}

export function defineBox(command: Command): void {
  withProject(command)
    .option("--question <text>", "reword the research question")
    .option("--assume <text>", "add an assumption; repeat for more", collect)
    .option("--drop-assumption <number>", "remove an assumption, counting from 1", wholeNumber)
    .option("--open-question <text>", "add an open question; repeat for more", collect)
    .option("--close-question <number>", "remove an open question, counting from 1", wholeNumber)
    .option("--due <date>", "when the next action is due, as 2030-03-31, or none")
    .option("--advised-range <low-high>", "the hits that suit this project, as 100-5000", range)
    .option("--reason <text>", "why, for the log")
    .action(
      action<BoxOptions>(async (session, options) => {
        const { project, question, due, reason, advisedRange } = options;
        const before = await session.call("status", { project, since: 0 });
        const box = await session.call("editBox", {
          project,
          question,
          reason,
          advisedRange,
          due: due === "none" ? null : due,
          assumptions: changed(before.searchAssumptions, options.assume, options.dropAssumption),
          openQuestions: changed(before.openQuestions, options.openQuestion, options.closeQuestion),
          expectedSeq: before.seq,
        });
        session.show(box, () => presentBox(box, []));
      }),
    );
}

export function defineRetrace(command: Command): void {
  withProject(command).action(
    action<ProjectOption>(async (session, options) => {
      const result = await session.call(command.name() === "undo" ? "undo" : "redo", options);
      session.show(result, ({ summary, box }) => blocks(`${summary}.`, presentBox(box, [])));
    }),
  );
}
