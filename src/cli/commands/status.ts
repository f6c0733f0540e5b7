import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { type ProjectOption, withProject } from "../options.ts";
import { printJson, printText } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { action, type Session } from "../session.ts";

const POLL_MS = 300;

async function watch(session: Session, project: string | undefined): Promise<void> {
  let box = await session.call("status", { project });
  for (let shown = -1; !session.signal.aborted; await sleep(POLL_MS)) {
    if (shown >= 0) box = await session.call("status", { project: box.project, since: shown });
    if (box.seq === shown) continue;
    shown = box.seq;
    if (session.interactive) console.clear();
    if (session.json) printJson(box, 0);
    else printText(`${presentBox(box)}\n\nWatching; Ctrl-C stops.`);
  }
}

export function defineStatus(command: Command): void {
  withProject(command)
    .option("--watch", "keep it live; with --json, one line for each change")
    .action(
      action<ProjectOption & { watch?: boolean }>(async (session, options) => {
        if (options.watch) await watch(session, options.project);
        else session.show(await session.call("status", options), presentBox);
      }),
    );
}
