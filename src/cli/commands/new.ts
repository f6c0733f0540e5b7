import type { Command } from "commander";
import { collect } from "../options.ts";
import { presentBox } from "../present/box.ts";
import { blocks } from "../present/layout.ts";
import { presentStrategies } from "../present/plan.ts";
import { action } from "../session.ts";
import { type LimitOptions, limitsFrom, withLimitOptions } from "./limits.ts";

interface Options extends LimitOptions {
  project: string;
  source?: string[];
  clarify: boolean;
}

export function defineNew(command: Command): void {
  command
    .argument("<question>", "the research question, in quotes")
    .requiredOption("-p, --project <id>", "an id for the new project")
    .option(
      "-s, --source <source>",
      "a source to search; repeat for more (default: pubmed, europepmc, openalex, arxiv)",
      collect,
    )
    .option("--no-clarify", "do not stop to ask about an ambiguous question");
  withLimitOptions(command).action(
    action<Options, [string]>(async (session, options, question) => {
      const { project, source: sources, clarify } = options;
      const result = await session.call("newProject", {
        project,
        question,
        sources,
        clarify,
        limits: limitsFrom(options),
      });
      session.show(result, ({ plan, box }) => blocks(presentStrategies(plan, box.planVersion), presentBox(box)));
    }),
  );
}
