import type { Command } from "commander";
import { LumenError } from "../../base/errors.ts";
import { type ProjectOption, wholeNumber, withProject } from "../options.ts";
import { blocks } from "../present/layout.ts";
import { presentReceipt, presentReceiptList } from "../present/receipt.ts";
import { action } from "../session.ts";

export function defineReceipts(command: Command): void {
  withProject(command)
    .argument("[id]", "show this receipt whole")
    .option("--offset <count>", "skip this many of the newest", wholeNumber)
    .option("--limit <count>", "how many to list (default: 50)", wholeNumber)
    .action(
      action<ProjectOption, [string?]>(async (session, options, id) => {
        const page = await session.call("listReceipts", { ...options, id });
        const [first] = page.items;
        if (id && !first) throw new LumenError("not-found", "unknown-receipt", `There is no receipt "${id}".`);
        session.show(page, ({ items, nextOffset }) => {
          if (!first) return "No search has been made yet.";
          return id
            ? presentReceipt(first, true)
            : blocks(presentReceiptList(items), nextOffset !== null && `More with --offset ${nextOffset}.`);
        });
      }),
    );
}

export function defineWithdraw(command: Command): void {
  withProject(command)
    .argument("<receipt>", "its id, as `lumen receipts` lists it")
    .option("--reason <text>", "why, for the log and the report")
    .action(
      action<ProjectOption & { reason?: string }, [string]>(async (session, options, receipt) => {
        session.show(await session.call("withdrawSearch", { ...options, receipt }), (result) =>
          presentReceipt(result.receipt),
        );
      }),
    );
}
