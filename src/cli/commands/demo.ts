import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { openLumen } from "../../open-lumen.ts";
import { printJson, printText } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { blocks } from "../present/layout.ts";
import { presentStrategies } from "../present/plan.ts";
import { presentApplied, presentTest } from "../present/test.ts";
import { action } from "../session.ts";

const MOST_REFINEMENTS = 3;

/** The demo plays the researcher, in a home of its own. */
async function runDemo(home: string, show: (command: string, output: string) => void) {
  const lumen = openLumen({ home, settings: { researcher: "demo", databaseUrl: null, model: null } });
  try {
    const box = await lumen.call("createSample", {});
    show("lumen status", blocks(presentStrategies((await lumen.call("getPlan", {})).plan, 1), presentBox(box)));
    let test = await lumen.call("test", {});
    show("lumen test", presentTest(test, ""));
    while (test.analysis.broadness !== "APPROPRIATE" && test.iteration <= MOST_REFINEMENTS) {
      test = await lumen.call("test", { apply: 1 });
      show("lumen test --apply 1", blocks(presentApplied(test.applied ? [test.applied] : []), presentTest(test, "")));
    }
    show("lumen approve", `Approved: ${(await lumen.call("approve", {})).proposal.summary}`);
    const run = await lumen.call("run", {});
    show("lumen run", presentBox(run.box, run.receipts));
    return run;
  } finally {
    await lumen.close();
  }
}

export function defineDemo(command: Command): void {
  command.action(async () => {
    const { json } = command.optsWithGlobals<{ json?: boolean }>();
    const home = mkdtempSync(join(tmpdir(), "lumen-demo-"));
    try {
      const run = await runDemo(home, (typed, output) => json || printText(`$ ${typed}\n\n${output}\n`));
      if (json) printJson(run);
      else
        printText("All of that was fictional, and none of it is kept. `lumen serve --sample` opens it in the browser.");
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  });
}

export function defineSample(command: Command): void {
  command.action(action(async (session) => session.show(await session.call("createSample", {}), presentBox)));
}
