import type { TestRun } from "../../../src/operations/shapes.ts";
import { countMisses } from "../../../src/relevance/known-misses.ts";
import type { Broadness } from "../../../src/review/testing/broadness.ts";
import { t } from "../../messages/common.ts";
import { range } from "../../messages/language.ts";
import { r, verdictNames } from "../../messages/refine.ts";
import type { IconName } from "../../ui/icon.tsx";
import { Badge, type Tone } from "../../ui/status.tsx";

export const VERDICT_LOOKS: Record<Broadness, [Tone, IconName]> = {
  TOO_NARROW: ["warn", "narrow"],
  APPROPRIATE: ["good", "check"],
  TOO_BROAD: ["bad", "wide"],
};

export const VerdictBadge = ({ broadness }: { broadness: Broadness | null }) =>
  broadness && (
    <Badge tone={VERDICT_LOOKS[broadness][0]} icon={VERDICT_LOOKS[broadness][1]}>
      {verdictNames[broadness]}
    </Badge>
  );

export const totalHits = ({ analysis: { totalRange, incomplete } }: TestRun): string =>
  totalRange ? `${incomplete ? "≥ " : ""}${r.hitsInRange(range(totalRange))}` : t.hitsUnknown;

export const missedKnown = ({ diagnosis }: TestRun): number => countMisses(diagnosis.knownPapers);

export const failedSources = ({ results }: TestRun): string[] =>
  Object.values(results).flatMap(({ status, name }) => (status === "failed" ? name : []));
