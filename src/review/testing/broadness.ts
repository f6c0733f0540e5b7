import { z } from "zod";
import { type Prose, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { counted, formatCount, listed, sentences } from "../../base/wording.ts";
import type { Project } from "../project/project.ts";
import type { Status } from "../search/receipt.ts";

const broadnessSchema = z.enum(["TOO_NARROW", "APPROPRIATE", "TOO_BROAD"]);
export type Broadness = z.infer<typeof broadnessSchema>;

export const rangeSchema = z.object({ low: z.number(), high: z.number() });
export type Range = z.infer<typeof rangeSchema>;

export const analysisSchema = z.object({
  /** Advice, not a rule. Null when no source gave a total. */
  broadness: broadnessSchema.nullable(),
  /** Sources overlap, so the distinct hits lie between the largest count and the sum. */
  totalRange: rangeSchema.nullable(),
  advisedRange: rangeSchema,
  /** A source failed or answered in part, so there may be more hits. */
  incomplete: z.boolean(),
  /** Every source that answered found nothing. */
  critical: z.boolean(),
  warnings: z.array(proseSchema),
  recommendations: z.array(proseSchema),
});
export type Analysis = z.infer<typeof analysisSchema>;

export const advisedRangeOf = ({ state, context: { settings } }: Project): Range =>
  state.choices.advisedRange ?? { low: settings.tooNarrowBelow, high: settings.tooBroadAbove };

interface Counted {
  name: string;
  status: Status;
  estimatedTotal: number | null;
  failure?: { message: Prose };
}

export const describeRange = ({ low, high }: Range): Prose =>
  low === high ? counted(low, "hit") : say`${formatCount(low)} to ${counted(high, "hit")}`;

function verdict(total: Range, advised: Range): [Broadness, Prose[]] {
  const [hits, fewest, most] = [describeRange(total), formatCount(advised.low), formatCount(advised.high)];
  if (total.low > advised.high) {
    return ["TOO_BROAD", [say`${hits} is above the advised ${most}. Narrow the search, or approve it with a reason.`]];
  }
  if (total.high === 0) {
    return [
      "TOO_NARROW",
      [say`Critical: the search finds nothing. Check its spelling and fields, and relax its narrowest line.`],
    ];
  }
  if (total.high < advised.low) {
    return [
      "TOO_NARROW",
      [say`${hits} is below the advised ${fewest}. Broaden the search, or approve it with a reason.`],
    ];
  }
  const notes: Prose[] = [say`${hits} suits screening. Check the sample and your known papers, then approve.`];
  if (total.high > advised.high) notes.push(say`If the sources overlap little, the total may be above ${most}.`);
  if (total.low < advised.low) notes.push(say`If the sources overlap much, the total may be below ${fewest}.`);
  return ["APPROPRIATE", notes];
}

export function analyse(results: readonly Counted[], advisedRange: Range): Analysis {
  const named = (wanted: (result: Counted) => boolean) => results.filter(wanted).map(({ name }) => name);
  const partial = named(({ status }) => status === "partial");
  const uncounted = named(({ status, estimatedTotal }) => status !== "failed" && estimatedTotal === null);
  const failed = results.filter(({ status }) => status === "failed");
  const warnings: Prose[] = [
    ...failed.map(({ name, failure }) => sentences(say`${name} failed, so its count is unknown.`, failure?.message)),
    ...(partial.length > 0 ? [say`${listed(partial)} answered only in part.`] : []),
    ...(uncounted.length > 0 ? [say`No total from ${listed(uncounted)}: left out of the verdict.`] : []),
  ];
  const common = { advisedRange, incomplete: failed.length + partial.length > 0, warnings };

  // A count that was cut short at nothing says nothing.
  const counts = results.flatMap(({ status, estimatedTotal: count }) =>
    count === null || (status === "partial" && count === 0) ? [] : [count],
  );
  if (counts.length === 0) {
    const recommendations: Prose[] = [
      say`No source gave a total, so there is no verdict. Test again, or add a source that counts.`,
    ];
    return { ...common, broadness: null, totalRange: null, critical: false, recommendations };
  }
  const totalRange = { low: Math.max(...counts), high: counts.reduce((sum, count) => sum + count) };
  const [broadness, recommendations] = verdict(totalRange, advisedRange);
  if (common.incomplete) recommendations.push(say`This verdict is incomplete. Test again when every source answers.`);
  return { ...common, broadness, totalRange, critical: totalRange.high === 0, recommendations };
}
