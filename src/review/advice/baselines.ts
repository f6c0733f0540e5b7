import type { Baseline } from "../diagnosis/examine.ts";
import { findKnown } from "../diagnosis/known-grid.ts";
import { type Probe, probesOf } from "../diagnosis/probe.ts";
import { knownPapers } from "../plan/known-papers.ts";
import { plannedSearches } from "../plan/planned-searches.ts";
import type { Project } from "../project/project.ts";

/** What the plan finds now, outside a test. */
export function baselinesOf(project: Project, probes: readonly Probe[]): Promise<Baseline[]> {
  return Promise.all(
    probes.map(async (probe) => {
      const [total, known] = await Promise.all([
        probe.count(probe.search.query),
        findKnown(probe, knownPapers(project.state)),
      ]);
      return { probe, total, known, sample: [] };
    }),
  );
}

export const plannedProbes = async (project: Project): Promise<Probe[]> =>
  probesOf(project, await plannedSearches(project.context, project.state.choices.plan));

/** Receipts whatever `work` asks through the probes, even if it throws. */
export async function withProbes<Result>(
  project: Project,
  probes: Probe[],
  work: (probes: Probe[]) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(probes);
  } finally {
    const accounts = probes.map((probe) => probe.account());
    const events = accounts.flatMap((each) => each.events);
    if (events.length > 0) await project.append(events, { blobs: accounts.flatMap(({ blobs }) => blobs) });
  }
}

/** Known papers of which no record could be had, and that no source has ruled out: an edit might lose them unseen. */
export function uncheckable(baselines: readonly Baseline[]): string[] {
  return (baselines[0]?.known ?? [])
    .filter((_, index) => baselines.every(({ known }) => known[index]?.record === undefined))
    .map(({ id }) => id.value);
}
