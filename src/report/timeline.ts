import { z } from "zod";
import { formatCount, plural } from "../base/wording.ts";
import { actorSchema } from "../journal/entry.ts";
import { planSchema } from "../review/plan/plan.ts";
import type { ProjectEntry } from "../review/project/events.ts";
import type { Project } from "../review/project/project.ts";
import { type Purpose, type Receipt, receiptSchema, whyWithdrawn } from "../review/search/receipt.ts";
import { NARRATIVE, type Narrative } from "./facts.ts";
import { countOrUnknown } from "./prose.ts";
import { hitsOf, VERDICTS } from "./sections/development.ts";
import { purposeInWords } from "./sections/models.ts";

/** `search` is a receipt whose records count, or a run's start; `probe` is any other receipt. */
export const momentKindSchema = z.enum(["plan", "test", "approval", "search", "probe", "decision", "model", "other"]);

export const momentSchema = z.object({
  /** The journal entry. */
  seq: z.number(),
  at: z.string(),
  by: actorSchema,
  kind: momentKindSchema,
  title: z.string(),
  details: z.array(z.string()),
  /** The version in force after it. */
  planVersion: z.number(),
  plan: planSchema.optional(),
  /** The version that `plan` replaces. */
  planBefore: planSchema.optional(),
  receipt: receiptSchema.optional(),
});
type Moment = z.infer<typeof momentSchema>;
type Told = Pick<Moment, "kind" | "title" | "plan" | "receipt"> & { details?: (string | false | null | undefined)[] };

const SEARCHES: Record<Purpose, [Moment["kind"], string]> = {
  search: ["search", "Search"],
  "short-run": ["search", "Short run"],
  update: ["search", "Update"],
  import: ["search", "Import"],
  reported: ["search", "Reported search"],
  citations: ["search", "Citation search"],
  test: ["probe", "Test"],
  pool: ["probe", "Sample for advice"],
  preview: ["probe", "Counts for advice"],
  "look-up": ["probe", "Look-up"],
  ask: ["probe", "Search for a brief"],
  gap: ["probe", "Gap search"],
};

function tellReceipt(receipt: Receipt): Told {
  const { databaseName, status, resultsCount, retrieved, delta, warnings } = receipt;
  const [kind, name] = SEARCHES[receipt.purpose];
  const counts = `Hits: ${countOrUnknown(resultsCount)}. Retrieved: ${formatCount(retrieved)}.`;
  const title = `${name}, ${databaseName}: ${whyWithdrawn(receipt) === undefined ? status : "withdrawn"}`;
  return { kind, title, details: [status !== "skipped" && counts, kind === "search" && delta, ...warnings], receipt };
}

function tell({ event }: ProjectEntry<Narrative>, version: number): Told {
  switch (event.type) {
    case "created":
      return {
        kind: "plan",
        title: "Plan version 1",
        details: [event.choices.question, event.reason],
        plan: event.choices.plan,
      };
    case "edited": {
      const { summary, reason, patch } = event;
      const plan = patch.set?.plan;
      if (plan) return { kind: "plan", title: `Plan version ${version}: ${summary}`, details: [reason], plan };
      return { kind: "decision", title: summary, details: [reason, ...Object.values(patch.put?.reportAnswers ?? {})] };
    }
    case "tested": {
      const { iteration, planVersion, analysis } = event.test;
      const verdict = analysis.broadness ? VERDICTS[analysis.broadness] : "no verdict";
      return {
        kind: "test",
        title: `Test ${iteration} of plan version ${planVersion}: ${verdict}`,
        details: hitsOf(event.test),
      };
    }
    case "suggestion-applied": {
      const { origin, description } = event.suggestion;
      const title = `${event.automatic ? "Automatically applied" : "Accepted"} a ${origin}'s suggestion`;
      return { kind: "decision", title, details: [description] };
    }
    case "proposed":
      return { kind: "approval", title: "Asked for approval", details: [event.proposal.summary] };
    case "approved": {
      const { standing, mode, overrides, reason } = event.approval;
      const title = standing ? `Approved every ${mode} run until the plan changes` : `Approved one ${mode} run`;
      const details = [event.proposal.summary, overrides && `Overrode the verdict: ${VERDICTS[overrides]}.`, reason];
      return { kind: "approval", title, details };
    }
    case "declined":
      return { kind: "approval", title: "Declined, or withdrew an approval", details: [event.reason] };
    case "run-started":
      return {
        kind: "search",
        title: `Started a ${event.mode} run`,
        details: [event.skippedTest && "The test was skipped."],
      };
    case "run-resumed":
      return { kind: "search", title: "Resumed a run" };
    case "receipt":
      return tellReceipt(event.receipt);
    case "updated": {
      const title = `Updated the search: ${plural(event.added, "new paper")}`;
      return {
        kind: "search",
        title,
        details: [`${formatCount(event.gone)} gone, ${formatCount(event.retracted)} newly retracted.`],
      };
    }
    case "retractions-checked":
      return {
        kind: "other",
        title: `Checked ${plural(event.checked, "paper")} for retractions`,
        details: event.retracted,
      };
    case "model-called":
      return { kind: "model", title: `Called ${event.model}`, details: [purposeInWords(event.purpose), event.failure] };
    case "ask-finished":
      return { kind: "other", title: `Wrote a brief with ${plural(event.claims, "claim")}`, details: [event.question] };
    case "bundle-opened":
      return {
        kind: "other",
        title: "Opened from a bundle, which voids approvals",
        details: [`Digest ${event.digest}`],
      };
  }
}

/** What was decided and done, newest first. */
export async function timeline(project: Project): Promise<Moment[]> {
  let planVersion = 1;
  let inForce: Moment["plan"];
  const moments = (await project.entries({ types: NARRATIVE })).map((entry): Moment => {
    const { seq, at, actor, event } = entry;
    if (event.type === "edited" && event.patch.set?.plan) planVersion++;
    const { details = [], ...told } = tell(entry, planVersion);
    const planBefore = told.plan && inForce;
    inForce = told.plan ?? inForce;
    return { seq, at, by: actor, planVersion, planBefore, ...told, details: details.flatMap((detail) => detail || []) };
  });
  return moments.reverse();
}
