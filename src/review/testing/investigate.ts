import { say } from "../../base/phrase.ts";
import { recordKey, type SourceRecord } from "../../works/record.ts";
import { advise, NO_ADVICE } from "../advice/advise.ts";
import { withProbes } from "../advice/baselines.ts";
import {
  currentEvidence,
  Evidence,
  FEWEST_FOR_PRECISION,
  forgetUnsureEvidence,
  judgedCounts,
} from "../advice/evidence.ts";
import { findNoise, mayHaveNoise } from "../advice/noise.ts";
import { diagnosisOf, type Examination, examine, finishLines } from "../diagnosis/examine.ts";
import { findKnown } from "../diagnosis/known-grid.ts";
import { probesOf } from "../diagnosis/probe.ts";
import { knownPapers } from "../plan/known-papers.ts";
import type { PlannedSearch } from "../plan/planned-searches.ts";
import type { Project } from "../project/project.ts";
import { remediesFor } from "../remedies/remedies.ts";
import type { Seen } from "../remedies/situation.ts";
import type { Receipt } from "../search/receipt.ts";
import { type Analysis, advisedRangeOf, analyse } from "./broadness.ts";
import type { TestRun } from "./test-run.ts";

/** The share of a remote source's budget that diagnosis leaves for advice. Narrowing needs a pool as well. */
const HELD = { narrowing: 0.75, broadening: 0.5 };
/** Enough to tell a noisy term, when no pool is needed for anything else. */
const GLANCE_SIZE = 400;
const FEWEST_RELEVANT_FOR_NOISE = 3;
const READINGS_SAMPLE = 200;

interface Sampling {
  search: PlannedSearch;
  outcome: Promise<{ receipt: Receipt; records: readonly SourceRecord[] }>;
}

type Findings = Pick<
  TestRun,
  "diagnosis" | "pool" | "precisionEstimate" | "refinementSuggestions" | "adviceNotes" | "model" | "remedies"
>;

async function markNoise(project: Project, examinations: readonly Examination[], drawn: Evidence | undefined) {
  const { state } = project;
  const { limits } = state.choices.plan;
  const relevant = knownPapers(state).length + judgedCounts(state).judgedRelevant;
  const suspects =
    relevant < FEWEST_RELEVANT_FOR_NOISE ? [] : examinations.filter((each) => mayHaveNoise(each, limits));
  if (suspects.length === 0) return;
  const evidence = drawn ?? (await Evidence.gather(project, examinations, GLANCE_SIZE));
  for (const each of suspects) each.terms.findings.unshift(...findNoise(each, limits, evidence));
}

/** The top hits of the sources in turn, so that none fills the sample alone. */
function topHits(searches: readonly Seen[]): SourceRecord[] {
  return searches
    .flatMap(({ probe, sample }) =>
      sample.map((record, place) => ({ place, record: { ...record, id: recordKey(probe.id, record.id) } })),
    )
    .sort((a, b) => a.place - b.place)
    .map(({ record }) => record);
}

/** All that a test says beyond its counts and samples. Each source is diagnosed as soon as it has answered. */
export function investigate(
  project: Project,
  testId: string,
  sampled: readonly Sampling[],
  verdict: Promise<Analysis>,
  wantsAdvice: boolean,
): Promise<Findings> {
  const { state, context } = project;
  const { plan, assumptions } = state.choices;
  const asked = sampled.flatMap((each) => probesOf(project, [each.search]).map((probe) => ({ ...each, probe })));
  const hasJudgements = judgedCounts(state).judged >= FEWEST_FOR_PRECISION;
  const planned = asked.map(({ probe }) => probe);
  forgetUnsureEvidence(project, planned);

  return withProbes(project, planned, async (probes) => {
    const examining = Promise.all(
      asked.map(async ({ probe, outcome }): Promise<Seen> => {
        const { receipt, records: sample } = await outcome;
        const total = receipt.resultsCount;
        probe.learn(total, receipt.failure);
        const known = await findKnown(probe, knownPapers(state));
        const { broadness } = analyse([{ ...receipt, name: probe.id, estimatedTotal: total }], advisedRangeOf(project));
        // Among several sources, the verdict is not in yet, and may call for advice whatever this one found.
        const mayAdvise =
          asked.length > 1 || broadness === "TOO_NARROW" || known.some(({ record, found }) => record && !found);
        const share = broadness === "TOO_BROAD" || hasJudgements ? HELD.narrowing : mayAdvise ? HELD.broadening : 0;
        const held = wantsAdvice ? share : 0;
        return { ...(await examine({ probe, total, sample, known }, plan.limits, held)), receipt };
      }),
    );
    const [searches, analysis] = await Promise.all([examining, verdict]);
    const narrows = wantsAdvice && analysis.broadness === "TOO_BROAD";
    const needsPool = narrows || (wantsAdvice && hasJudgements);
    const isWanted = wantsAdvice && !context.signal?.aborted;
    if (isWanted && needsPool) context.notify({ type: "progress", message: say`Drawing the pool and measuring edits` });
    const evidence = isWanted && needsPool ? await currentEvidence(project, probes, async () => searches) : undefined;
    const advice = isWanted
      ? await advise({ project, examinations: searches, analysis, evidence: narrows ? evidence : undefined })
      : NO_ADVICE;
    await Promise.all(searches.map((each) => finishLines(each, plan.limits)));
    if (isWanted) await markNoise(project, searches, narrows ? evidence : undefined);

    const random = narrows ? evidence?.randomOrder.slice(0, READINGS_SAMPLE) : undefined;
    const remedies = remediesFor({
      ...{ testId, plan, assumptions, searches },
      planVersion: state.planVersion,
      suggestions: advice.refinementSuggestions,
      sample: random?.map(({ key, record }) => ({ ...record, id: key })) ?? topHits(searches),
      resolverUrl: context.settings.resolverUrl,
    });
    const pool = evidence?.summary ?? null;
    return {
      diagnosis: diagnosisOf(project, searches),
      pool,
      precisionEstimate: evidence?.precision ?? null,
      ...advice,
      remedies,
    };
  });
}
