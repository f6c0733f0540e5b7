import type { Command } from "commander";
import { type ProjectOption, withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { blocks } from "../present/layout.ts";
import { presentTest } from "../present/test.ts";
import { action } from "../session.ts";

export function defineTest(command: Command): void {
  withProject(command).action(
    action<ProjectOption>(async (session, options) => {
      const test = await session.call("test", options);
      session.show(test, () => blocks(presentTest(test), presentBox(test.box, [])));
      if (test.analysis.broadness === null && test.analysis.incomplete) process.exitCode = EXIT.failed;
    }),
  );
}
