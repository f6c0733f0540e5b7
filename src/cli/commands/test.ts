import { type Command, Option } from "commander";
import type { InputOf, OutputOf } from "../../operations/catalogue.ts";
import { MOST_ITERATIONS } from "../../review/testing/auto-refine.ts";
import { type ProjectOption, wholeNumber, withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { blocks, section } from "../present/layout.ts";
import { presentQuestion, projectOption } from "../present/remedies.ts";
import { presentApplied, presentTest, presentTests } from "../present/test.ts";
import { action, type Session } from "../session.ts";

/** What a suggested command needs in order to reach the same project. */

const hasNoVerdict = ({ analysis }: Pick<OutputOf<"test">, "analysis">) =>
  analysis.broadness === null && analysis.incomplete;

async function refine(session: Session, project: string | undefined): Promise<void> {
  const result = await session.call("autoRefine", { project });
  session.show(result, ({ applied, test, question }) =>
    blocks(
      presentTest(test, projectOption(project)),
      presentApplied(applied),
      section("Automatic refinement has stopped", presentQuestion(question, projectOption(project))),
    ),
  );
  process.exitCode = hasNoVerdict(result.test) ? EXIT.failed : EXIT.waiting;
}

export function defineTest(command: Command): void {
  withProject(command)
    .option("--apply <number>", "first apply this suggestion of the latest test", wholeNumber)
    .option("--restore <test>", "first go back to the plan of this test, by number or id")
    .option("--no-advice", "leave out the pool and the suggestions")
    .addOption(
      new Option("--auto", `apply the recommended edit up to ${MOST_ITERATIONS} times, then ask`).conflicts([
        "apply",
        "restore",
        "advice",
      ]),
    )
    .action(
      action<InputOf<"test"> & { auto?: boolean }>(async (session, { auto, ...options }) => {
        if (auto) return refine(session, options.project);
        const test = await session.call("test", options);
        session.show(test, ({ applied, box }) =>
          blocks(
            presentApplied(applied ? [applied] : []),
            presentTest(test, projectOption(options.project)),
            presentBox(box, []),
          ),
        );
        if (hasNoVerdict(test)) process.exitCode = EXIT.failed;
      }),
    );
}

export function defineTests(command: Command): void {
  withProject(command)
    .argument("[test]", 'show this test again: its number, its id or "latest"')
    .action(
      action<ProjectOption, [string?]>(async (session, { project }, id) => {
        if (id === undefined)
          return session.show(await session.call("listTests", { project, limit: 1000 }), presentTests);
        session.show(
          await session.call("getTest", { project, id: id === "latest" ? undefined : id }),
          ({ test, reason }) =>
            test
              ? blocks(presentTest(test, projectOption(project)), reason && `OUT OF DATE. ${reason}`)
              : presentTests({ items: [] }),
        );
      }),
    );
}
