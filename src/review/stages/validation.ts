import { z } from "zod";
import { say } from "../../base/phrase.ts";
import { isIdentifiedBy } from "../../works/identifiers.ts";
import { biasWarningSchema, biasWarnings } from "../papers/bias.ts";
import { allReceipts } from "../papers/provenance.ts";
import { allWorks } from "../papers/works.ts";
import { knownPapers } from "../plan/known-papers.ts";
import type { Project } from "../project/project.ts";
import { actionSchema, call } from "../remedies/remedy.ts";

export const validationSchema = z.object({
  stage: z.literal("validation"),
  /** Among the papers retrieved, by any method. */
  knownPapers: z.object({ found: z.array(z.string()), missed: z.array(z.string()) }),
  bias: z.array(biasWarningSchema),
  steps: z.array(actionSchema),
});

export async function validate(project: Project): Promise<z.infer<typeof validationSchema>> {
  const known = knownPapers(project.state);
  let missed = known;
  for await (const works of known.length > 0 ? allWorks(project) : []) {
    missed = missed.filter(
      (paper) => !works.some(({ records }) => records.some(({ record }) => isIdentifiedBy(record, paper))),
    );
    if (missed.length === 0) break;
  }
  const hasCitations = [...(await allReceipts(project)).values()].some(
    ({ receipt }) => receipt.purpose === "citations",
  );
  const steps = [
    known.length === 0 && call(say`Name papers that the search ought to find`, "addKnown", {}, "ids"),
    missed.length > 0 && call(say`Test the plan, to see why known papers were missed`, "test"),
    !hasCitations && call(say`Search what the relevant papers cite, and what cites them`, "planCitations"),
    call(say`Export the report`, "export", { format: "prisma-s" }),
  ].filter((step) => step !== false);
  const values = (papers: typeof known) => papers.map(({ value }) => value);
  return {
    stage: "validation",
    knownPapers: { found: values(known.filter((paper) => !missed.includes(paper))), missed: values(missed) },
    bias: await biasWarnings(project),
    steps,
  };
}
