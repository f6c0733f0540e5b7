import { plural } from "../../base/wording.ts";
import type { Source } from "../../sources/source.ts";
import type { PaperId } from "../../works/identifiers.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Project } from "../project/project.ts";
import { blankReceipt, type Receipt, receipted } from "./receipt.ts";

/** Looks papers up in one source and logs its receipt. `found` is as `Source.lookUp` gives it, or undefined if that failed. */
export async function lookUpPapers(
  project: Project,
  source: Source,
  ids: readonly PaperId[],
  why: string,
): Promise<{ receipt: Receipt; found?: (SourceRecord | null | undefined)[] }> {
  const rendered = { text: `${plural(ids.length, "paper")}, ${why}`, filters: [], diagnostics: [], link: null };
  const { receipt, answer } = await receipted(
    project,
    blankReceipt(project, source.info, rendered, "look-up"),
    async () => {
      const found = (await source.lookUp?.(ids, { signal: project.context.signal })) ?? ids.map(() => undefined);
      const records = found.flatMap((record) => record ?? []);
      return { found, records, total: records.length, warnings: [], requests: 0 };
    },
  );
  await project.append([{ type: "receipt", receipt }]);
  return { receipt, found: answer?.found };
}
