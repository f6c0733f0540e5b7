import type { Command } from "commander";
import { collect } from "../options.ts";
import { presentBox } from "../present/box.ts";
import { blocks } from "../present/layout.ts";
import { presentStrategies } from "../present/plan.ts";
import { action } from "../session.ts";
import { type ClarifyOptions, withClarification, withClarifyOptions } from "./clarification.ts";
import { type LimitOptions, limitsFrom, withLimitOptions } from "./limits.ts";

interface Options extends LimitOptions, ClarifyOptions {
  project: string;
  source?: string[];
}

export function defineNew(command: Command): void {
  command
    .argument("<question>", "the research question, in quotes")
    .requiredOption("-p, --project <id>", "an id for the new project")
    .option(
      "-s, --source <source>",
      "a source to search; repeat for more (default: pubmed, europepmc, openalex, arxiv)",
      collect,
    );
  withLimitOptions(withClarifyOptions(command)).action(
    action<Options, [string]>(async (session, options, question) => {
      const { project, source: sources, clarify, scope, entity } = options;
      const input = { project, question, sources, clarify, scope, entity, limits: limitsFrom(options) };
      const result = await withClarification(session, options.answer, (answer) =>
        session.call("newProject", { ...input, answer }, (notice) => {
          if (notice.type === "intermediate_result") session.remark(notice.message);
        }),
      );
      const { plan, box } = result ?? {};
      if (plan && box) session.show(result, () => blocks(presentStrategies(plan, box.planVersion), presentBox(box)));
    }),
  );
}
