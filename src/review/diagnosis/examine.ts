import type { SourceRecord } from "../../works/record.ts";
import { knownPapers } from "../known-papers.ts";
import type { Project } from "../project.ts";
import type { Receipt } from "../receipt.ts";
import type { Diagnosis, LineCount, SourceDiagnosis } from "./diagnosis.ts";
import { explainMisses, findKnown, knownGrid, type Standing } from "./known-grid.ts";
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

/** Asks in order of importance, so that a small budget goes to the known papers first. */
export async function examine(
  project: Project,
  probe: Probe,
  { resultsCount: total, failure }: Receipt,
  sample: readonly SourceRecord[],
  heldForAdvice: number,
): Promise<Examination> {
  const { limits } = project.state.choices.plan;
  probe.learn(total, failure);
  const known = await findKnown(probe, knownPapers(project.state));
  const emptiedBy = total === 0 ? await findEmptyingLine(probe) : null;
  if (!probe.source.info.local) probe.reserved = Math.floor(probe.left * heldForAdvice);
  const [lines] = await Promise.all([
    countLines(probe.search.strategy, limits, (query) => probe.count(query)),
    explainMisses(probe, known, sample),
  ]);
  const terms = total ? await checkTerms(probe, limits, total, sample) : { findings: [], counted: [], unchecked: 0 };
  probe.reserved = 0;
  return { probe, total, sample, known, lines, emptiedBy, terms };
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
      shortfall: probe.shortfall,
    },
  ]);
  return { sources: Object.fromEntries(sources), ...knownGrid(knownPapers(project.state), examinations) };
}
