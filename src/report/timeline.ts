import { z } from "zod";
import { type Prose, say } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { counted, formatCount } from "../base/wording.ts";
import { actorSchema } from "../journal/entry.ts";
import { planSchema } from "../review/plan/plan.ts";
import type { ProjectEntry } from "../review/project/events.ts";
import type { Project } from "../review/project/project.ts";
import { type Purpose, type Receipt, receiptSchema, whyWithdrawn } from "../review/search/receipt.ts";
import { STATUS_NAMES } from "../review/search/status-names.ts";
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
  title: proseSchema,
  details: z.array(proseSchema),
  /** The version in force after it. */
  planVersion: z.number(),
  plan: planSchema.optional(),
  /** The version that `plan` replaces. */
  planBefore: planSchema.optional(),
  receipt: receiptSchema.optional(),
});
type Moment = z.infer<typeof momentSchema>;
type Told = Pick<Moment, "kind" | "title" | "plan" | "receipt"> & { details?: (Prose | false | null | undefined)[] };

const SEARCHES: Record<Purpose, [Moment["kind"], Prose]> = {
  search: ["search", say`Search`],
  "short-run": ["search", say`Short run`],
  update: ["search", say`Update`],
  import: ["search", say`Import`],
  reported: ["search", say`Reported search`],
  citations: ["search", say`Citation search`],
  test: ["probe", say`Test`],
  pool: ["probe", say`Sample for advice`],
  preview: ["probe", say`Counts for advice`],
  "look-up": ["probe", say`Look-up`],
  ask: ["probe", say`Search for a brief`],
  gap: ["probe", say`Gap search`],
};

const RUNS = { full: say`full run`, short: say`short run` };

function tellReceipt(receipt: Receipt): Told {
  const { databaseName, status, resultsCount, retrieved, delta, warnings } = receipt;
  const [kind, name] = SEARCHES[receipt.purpose];
  const counts = say`Hits: ${countOrUnknown(resultsCount)}. Retrieved: ${formatCount(retrieved)}.`;
  const title = say`${name}, ${databaseName}: ${whyWithdrawn(receipt) === undefined ? STATUS_NAMES[status] : say`withdrawn`}`;
  return { kind, title, details: [status !== "skipped" && counts, kind === "search" && delta, ...warnings], receipt };
}

function tell({ event }: ProjectEntry<Narrative>, version: number): Told {
  switch (event.type) {
    case "created":
      return {
        kind: "plan",
        title: say`Plan version 1`,
        details: [event.choices.question, event.reason],
        plan: event.choices.plan,
      };
    case "edited": {
      const { summary, reason, patch } = event;
      const plan = patch.set?.plan;
      if (plan) return { kind: "plan", title: say`Plan version ${version}: ${summary}`, details: [reason], plan };
      return { kind: "decision", title: summary, details: [reason, ...Object.values(patch.put?.reportAnswers ?? {})] };
    }
    case "tested": {
      const { iteration, planVersion, analysis } = event.test;
      const verdict = analysis.broadness ? VERDICTS[analysis.broadness] : say`no verdict`;
      return {
        kind: "test",
        title: say`Test ${iteration} of plan version ${planVersion}: ${verdict}`,
        details: hitsOf(event.test),
      };
    }
    case "suggestion-applied": {
      const { origin, description } = event.suggestion;
      const what = origin === "model" ? say`a model's suggestion` : say`a rule's suggestion`;
      const title = event.automatic ? say`Automatically applied ${what}` : say`Accepted ${what}`;
      return { kind: "decision", title, details: [description] };
    }
    case "proposed":
      return { kind: "approval", title: say`Asked for approval`, details: [event.proposal.summary] };
    case "approved": {
      const { standing, mode, overrides, reason } = event.approval;
      const title = standing
        ? say`Approved every ${RUNS[mode]} until the plan changes`
        : say`Approved one ${RUNS[mode]}`;
      const details = [event.proposal.summary, overrides && say`Overrode the verdict: ${VERDICTS[overrides]}.`, reason];
      return { kind: "approval", title, details };
    }
    case "declined":
      return { kind: "approval", title: say`Declined, or withdrew an approval`, details: [event.reason] };
    case "run-started":
      return {
        kind: "search",
        title: say`Started a ${RUNS[event.mode]}`,
        details: [event.skippedTest && say`The test was skipped.`],
      };
    case "run-resumed":
      return { kind: "search", title: say`Resumed a run` };
    case "receipt":
      return tellReceipt(event.receipt);
    case "updated": {
      const title = say`Updated the search: ${counted(event.added, "new paper")}`;
      return {
        kind: "search",
        title,
        details: [say`${formatCount(event.gone)} gone, ${formatCount(event.retracted)} newly retracted.`],
      };
    }
    case "retractions-checked":
      return {
        kind: "other",
        title: say`Checked ${counted(event.checked, "paper")} for retractions`,
        details: event.retracted,
      };
    case "model-called":
      return {
        kind: "model",
        title: say`Called ${event.model}`,
        details: [purposeInWords(event.purpose), event.failure],
      };
    case "ask-finished":
      return {
        kind: "other",
        title: say`Wrote a brief with ${counted(event.claims, "claim")}`,
        details: [event.question],
      };
    case "bundle-opened":
      return {
        kind: "other",
        title: say`Opened from a bundle, which voids approvals`,
        details: [say`Digest ${event.digest}`],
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
