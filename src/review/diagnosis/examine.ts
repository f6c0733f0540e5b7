import type { SourceRecord } from "../../works/record.ts";
import { knownPapers } from "../plan/known-papers.ts";
import type { Limits } from "../plan/plan.ts";
import type { Project } from "../project/project.ts";
import type { Diagnosis, LineCount, SourceDiagnosis } from "./diagnosis.ts";
import { explainMisses, knownGrid, type Standing } from "./known-grid.ts";
import { countLines, findEmptyingLine } from "./lines.ts";
import type { Probe } from "./probe.ts";
import { checkTerms, type TermCheck } from "./terms.ts";

/** What the plan finds in one source: the ground that an edit is measured against. */
export interface Baseline {
  probe: Probe;
  total: number | null;
  /** The top hits. */
  sample: readonly SourceRecord[];
  known: Standing[];
}

export interface Examination extends Baseline {
  lines: LineCount[];
  emptiedBy: SourceDiagnosis["emptiedBy"];
  terms: TermCheck;
}

/** Every test is diagnosed, so diagnosis must not wait long on a slow source's rate limit. */
const LONGEST_PACED_SECONDS = 16;

const linesOf = (probe: Probe, limits: Limits) =>
  countLines(probe.search.strategy, limits, (query) => probe.count(query));

/** Asks in order of importance. `heldForAdvice` is the share of a remote source's budget to leave unspent. */
export async function examine(baseline: Baseline, limits: Limits, heldForAdvice: number): Promise<Examination> {
  const { probe, total, sample, known } = baseline;
  const emptiedBy = total === 0 ? await findEmptyingLine(probe) : null;
  const most = Math.min(Math.ceil(probe.left * (1 - heldForAdvice)), probe.requestsIn(LONGEST_PACED_SECONDS));
  return probe.spending(most, async () => {
    const [, lines] = await Promise.all([explainMisses(probe, known, sample), linesOf(probe, limits)]);
    const terms = total ? await checkTerms(probe, limits, total, sample) : { findings: [], counted: [], unchecked: 0 };
    return { ...baseline, lines, emptiedBy, terms };
  });
}

/** Spends what advice has left of the budget on the lines that are still uncounted. */
export async function finishLines(examination: Examination, limits: Limits): Promise<void> {
  const { lines, probe } = examination;
  const most = probe.requestsIn(LONGEST_PACED_SECONDS) - lines.filter(({ hits }) => hits !== null).length;
  if (probe.left <= 0 || lines.every(({ hits }) => hits !== null)) return;
  examination.lines = await probe.spending(most, () => linesOf(probe, limits));
}

export function diagnosisOf(project: Project, examinations: readonly Examination[]): Diagnosis {
  const sources = examinations.map(({ probe, lines, emptiedBy, terms }): [string, SourceDiagnosis] => [
    probe.id,
    {
      lines,
      emptiedBy,
      terms: terms.findings,
      termsUnchecked: terms.unchecked,
      requests: { made: probe.made, allowed: probe.source.info.local ? null : probe.allowed },
      shortfall:
        probe.hasFailed || terms.unchecked > 0 || lines.some(({ hits }) => hits === null) ? probe.shortfall : null,
    },
  ]);
  return { sources: Object.fromEntries(sources), ...knownGrid(knownPapers(project.state), examinations) };
}
