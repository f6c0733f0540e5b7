import type { Command } from "commander";
import { formatCount, plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import { type ProjectOption, withProject } from "../options.ts";
import { EXIT } from "../output.ts";
import { blocks, bullets, hanging } from "../present/layout.ts";
import { action } from "../session.ts";

function presentCheck({ works, checked, retracted, failure }: OutputOf<"checkRetractions">): string {
  const why = failure ? "" : ": they have no DOI, or one that Crossref does not hold";
  const unchecked = works > checked ? ` ${formatCount(works - checked)} could not be checked${why}.` : "";
  return blocks(
    hanging("", `Crossref was able to check ${formatCount(checked)} of ${plural(works, "paper")}.${unchecked}`),
    retracted.length > 0
      ? `Retracted, and flagged in exports:\n${bullets(retracted.map(({ work, title, doi, notices }) => [title, `(${doi ?? work})`, ...notices].join(" ")))}`
      : checked > 0 && "None of those checked is retracted.",
    failure && hanging("The check is INCOMPLETE: ", failure.message),
  );
}

export function defineRetractions(command: Command): void {
  withProject(command).action(
    action<ProjectOption>(async (session, options) => {
      const result = await session.call("checkRetractions", options);
      session.show(result, presentCheck);
      if (!result.complete) process.exitCode = EXIT.failed;
    }),
  );
}
