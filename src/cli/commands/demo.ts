import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { openLumen } from "../../open-lumen.ts";
import { printJson, printText } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { blocks } from "../present/layout.ts";
import { presentStrategies } from "../present/plan.ts";
import { presentTest } from "../present/test.ts";

async function runDemo(home: string, show: (command: string, output: string) => void) {
  const lumen = openLumen({ home, settings: { researcher: "demo" } });
  try {
    const box = await lumen.call("createSample", {});
    show("lumen status", blocks(presentStrategies((await lumen.call("getPlan", {})).plan, 1), presentBox(box)));
    show("lumen test", presentTest(await lumen.call("test", {})));
    return box;
  } finally {
    await lumen.close();
  }
}

export function defineDemo(command: Command): void {
  command.action(async () => {
    const { json } = command.optsWithGlobals<{ json?: boolean }>();
    const home = mkdtempSync(join(tmpdir(), "lumen-demo-"));
    try {
      const box = await runDemo(home, (typed, output) => json || printText(`\n$ ${typed}\n\n${output}`));
      if (json) printJson(box);
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  });
}
