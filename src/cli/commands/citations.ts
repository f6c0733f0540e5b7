import { type Command, Option } from "commander";
import type { InputOf } from "../../operations/catalogue.ts";
import { collect, type ProjectOption, withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { blocks, hanging } from "../present/layout.ts";
import { presentProposal } from "../present/plan.ts";
import { projectOption } from "../present/remedies.ts";
import { action } from "../session.ts";
import { showRun } from "./gate.ts";

interface Options extends ProjectOption, Pick<InputOf<"planCitations">, "direction"> {
  source?: string[];
  proposal?: string;
}

export function defineCitations(command: Command): void {
  withProject(command)
    .argument("[ids...]", "the papers to start from (default: the known papers and those judged relevant)")
    .addOption(
      new Option("--direction <way>", "what they cite, what cites them, or both").choices([
        "backward",
        "forward",
        "both",
      ]),
    )
    .option("-s, --source <id>", "openalex, semanticscholar, europepmc or a library; may be repeated", collect)
    .addOption(
      new Option("--proposal <hash>", "run or resume a search that was planned before").conflicts([
        "direction",
        "source",
      ]),
    )
    .action(
      action<Options, [string[]]>(async (session, { project, direction, source, proposal }, seeds) => {
        if (proposal) return showRun(session, await session.call("runCitations", { project, proposal }));
        const plan = await session.call("planCitations", { project, seeds, direction, sources: source });
        const { hash, summary } = plan.proposal;
        if (plan.approved) return showRun(session, await session.call("runCitations", { project, proposal: hash }));
        const inProject = projectOption(project);
        session.show(plan, () =>
          blocks(
            presentProposal(plan.proposal),
            hanging("Waiting for approval: ", summary),
            `Approve it: lumen approve${inProject} --proposal ${hash.slice(0, 12)}\nThen run it: lumen run${inProject}`,
          ),
        );
        process.exitCode = EXIT.waiting;
      }),
    );
}
