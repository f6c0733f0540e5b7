import { type Command, Option } from "commander";
import type { InputOf } from "../../operations/catalogue.ts";
import { orderSchema } from "../../review/ranking/paper.ts";
import { wholeNumber, withProject } from "../options.ts";
import { presentPaperInFull, presentPapers } from "../present/papers.ts";
import { action } from "../session.ts";

export function definePapers(command: Command): void {
  withProject(command)
    .argument("[key]", "show this paper whole, with its records and how it was found")
    .addOption(new Option("--order <order>", "default: relevance").choices(orderSchema.options))
    .option("--offset <count>", "skip this many", wholeNumber)
    .option("--limit <count>", "how many to list", wholeNumber, 20)
    .action(
      action<InputOf<"listPapers">, [string?]>(async (session, options, key) => {
        if (key === undefined) session.show(await session.call("listPapers", options), presentPapers);
        else session.show(await session.call("getPaper", { project: options.project, key }), presentPaperInFull);
      }),
    );
}
