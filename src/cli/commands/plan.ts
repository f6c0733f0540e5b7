import type { Command } from "commander";
import { collect, type ProjectOption, wholeNumber, withProject } from "../options.ts";
import { blocks } from "../present/layout.ts";
import { presentProposal } from "../present/plan.ts";
import { action } from "../session.ts";
import { type LimitOptions, limitsFrom, withLimitOptions } from "./limits.ts";

interface Options extends ProjectOption, LimitOptions {
  source?: string[];
  limits: boolean;
  maxRecords?: number;
  reason?: string;
}

export function definePlan(command: Command): void {
  withProject(command).option("-s, --source <source>", "replace the sources; repeat for more", collect);
  withLimitOptions(command)
    .option("--no-limits", "take the earlier limits away")
    .option("--max-records <count>", "the most records to retrieve from each remote source", wholeNumber)
    .option("--reason <text>", "why, for the log and the report")
    .action(
      action<Options>(async (session, options) => {
        const { project, source: sources, maxRecords, reason } = options;
        const given = limitsFrom(options);
        if (sources || given || !options.limits || maxRecords !== undefined) {
          const { plan, version } = await session.call("getPlan", { project });
          const kept = options.limits ? plan.limits : {};
          const limits = given ? { ...kept, ...given, reason: reason ?? kept.reason } : undefined;
          await session.call("editPlan", {
            project,
            sources,
            limits: limits ?? (options.limits ? undefined : {}),
            budget: maxRecords === undefined ? undefined : { maxRecords },
            reason,
            expectedVersion: version,
          });
        }
        session.show(await session.call("previewPlan", { project }), (proposal) =>
          blocks(proposal.summary, presentProposal(proposal)),
        );
      }),
    );
}
