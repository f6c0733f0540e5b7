import type { Command } from "commander";
import type { InputOf, OutputOf } from "../../operations/catalogue.ts";
import { SHORT_RUN_SIZE } from "../../review/search/proposal.ts";
import { keepHeapSmallest } from "../heap.ts";
import { withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { presentBox } from "../present/box.ts";
import { blocks, bullets } from "../present/layout.ts";
import { presentProposal } from "../present/plan.ts";
import { action, type Session } from "../session.ts";

function presentApproval({ approval, proposal, box }: OutputOf<"approve">): string {
  const orders = proposal.searches
    .filter(({ manual }) => !manual)
    .map(
      ({ databaseName, sort }) => `${databaseName}: the first ${SHORT_RUN_SIZE}, sorted by ${sort ?? "its best match"}`,
    );
  const scope = approval.standing ? `every ${approval.mode} run until the plan changes` : `one ${approval.mode} run`;
  return blocks(
    presentProposal(proposal),
    `Approved for ${scope} (${approval.hash.slice(0, 12)}): ${proposal.summary}`,
    approval.mode === "short" && bullets(orders),
    approval.overrides && `The verdict ${approval.overrides} is overridden, and the reason logged: ${approval.reason}`,
    `Next: ${box.nextAction.description}`,
  );
}

export function defineApprove(command: Command): void {
  withProject(command)
    .option("--reason <text>", "why; needed outside the advised range")
    .option("--short-run", `fetch only the first ${SHORT_RUN_SIZE} hits of each source`)
    .option("--standing", "let the approval last, for updates, until the plan changes")
    .option("--proposal <hash>", "approve this waiting proposal, and only if it has not changed")
    .action(
      action<InputOf<"approve">>(async (session, options) =>
        session.show(await session.call("approve", options), presentApproval),
      ),
    );
}

export function defineDecline(command: Command): void {
  withProject(command)
    .option("--reason <text>", "why, for the log and for the agent that asked")
    .option("--proposal <hash>", "only this one")
    .action(
      action<InputOf<"decline">>(async (session, options) =>
        session.show(await session.call("decline", options), presentBox),
      ),
    );
}

export function showRun(session: Session, result: OutputOf<"run">): void {
  session.show(result, ({ box, receipts, complete }) =>
    blocks(presentBox(box, receipts), !complete && "The search is INCOMPLETE: see the warnings above."),
  );
  if (!result.complete) process.exitCode = EXIT.failed;
}

export function defineRun(command: Command): void {
  withProject(command)
    .option("--skip-test", "waive the test, not the approval; this is logged")
    .action(
      action<InputOf<"run">>(async (session, options) => {
        await keepHeapSmallest();
        showRun(session, await session.call("run", options));
      }),
    );
}
