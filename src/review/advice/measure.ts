import { say } from "../../base/phrase.ts";
import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { strategyFor } from "../../query/overrides.ts";
import { recordKey } from "../../works/record.ts";
import type { Baseline } from "../diagnosis/examine.ts";
import { meets, recordsOf } from "../diagnosis/known-grid.ts";
import type { Project } from "../project/project.ts";
import { advisedRangeOf, analyse } from "../testing/broadness.ts";
import type { Evidence } from "./evidence.ts";
import { sizeOf } from "./record-index.ts";
import type { Effect, PaperLabel, Preview } from "./suggestion.ts";
import { labelOf } from "./suggestion.ts";
import type { Trial } from "./trial.ts";

const TITLES_SHOWN = 3;
const Z_95 = 1.645;
/** The relevant papers of a small review. */
const FEW_RELEVANT = 20;

/** Where the source cannot say whether it still finds a known paper, the paper's record is read. */
async function runIn({ probe, total, known }: Baseline, trial: Trial) {
  const shift = trial.shifts.get(probe.id);
  if (!shift || (total === 0 && shift.looser.length === 0))
    return { probe, before: total, after: total, gained: [], lost: [] };
  const atStake = known.filter(
    ({ found }) => (found !== false && shift.stricter.length > 0) || (!found && shift.looser.length > 0),
  );
  const [after, answer] = await Promise.all([
    probe.count(shift.query),
    probe.matching(shift.query, recordsOf(atStake)),
  ]);
  const changes = atStake.flatMap(({ id, record, found }) => {
    if (!record) return [];
    const reads = (query: typeof shift.query) => compileQuery(query)(new Searchable(record));
    const was = found ?? reads(probe.search.query);
    const is =
      answer?.has(record.id) ?? (was ? shift.stricter.every((each) => meets(each, record)) : reads(shift.query));
    return was === is ? [] : [{ is, label: labelOf(id.value, record) }];
  });
  const labels = (is: boolean) => changes.filter((each) => each.is === is).map(({ label }) => label);
  return { probe, before: total, after, gained: labels(true), lost: labels(false) };
}

/**
 * The estimate reads words only, so a limit of date or language may lose relevant papers as often as any others, and
 * by chance more often. This is the share of them that it keeps 19 times in 20, if it keeps this share of all hits.
 */
const blindBound = (share: number): number =>
  Math.max(0, share - Z_95 * Math.sqrt((share * (1 - share)) / FEW_RELEVANT));

function lossesOf(trial: Trial, evidence: Evidence | undefined, heldOutRecall: Effect["recall"] | undefined) {
  const none = { judgedRelevantLost: [], lostTitles: [] };
  if (!trial.canLose) {
    return { ...none, recall: { estimate: 1, low: 1, high: 1 }, recallBasis: say`The edit can only add hits.` };
  }
  if (!evidence?.hits.length)
    return { ...none, recall: null, recallBasis: say`There are no hits to estimate it from.` };
  const kept = trial.keptOf(evidence);
  const lostAmong = (keys: readonly string[], most = keys.length) => {
    const lost: PaperLabel[] = [];
    for (const key of keys) {
      if (lost.length === most) break;
      const row = evidence.rowOf(key);
      if (!kept[row]) lost.push(labelOf(key, evidence.papers[row]?.record ?? { id: key }));
    }
    return lost;
  };
  const { recall, recallBasis } = evidence.recall(kept, heldOutRecall);
  const blindLow = trial.addsLimit ? blindBound(sizeOf(kept) / kept.length) : 1;
  return {
    recall: recall && { ...recall, low: Math.min(recall.low, blindLow) },
    recallBasis,
    judgedRelevantLost: lostAmong(evidence.relevant.flatMap(({ key }) => (evidence.isKnown(key) ? [] : key))),
    lostTitles: lostAmong(evidence.pool.ranked(), TITLES_SHOWN),
  };
}

const distinct = (labels: readonly PaperLabel[]): PaperLabel[] => [
  ...new Map(labels.map((each) => [each.id, each])).values(),
];

/** Runs the changed plan in every source. `showGains` adds the titles that it gains. */
export async function measure(
  project: Project,
  baselines: readonly Baseline[],
  evidence: Evidence | undefined,
  trial: Trial,
  heldOutRecall?: Effect["recall"],
): Promise<Preview> {
  const runs = await Promise.all(baselines.map((baseline) => runIn(baseline, trial)));
  const counted = runs.map(({ probe, after }) => ({ name: probe.id, status: "ok" as const, estimatedTotal: after }));
  const { broadness, totalRange } = analyse(counted, advisedRangeOf(project));
  const isComparable = runs.every(({ before, after }) => before === null || after !== null);
  const { lostTitles, ...losses } = lossesOf(trial, evidence, heldOutRecall);
  const effect: Effect = {
    counts: Object.fromEntries(runs.map(({ probe, before, after }) => [probe.id, { before, after }])),
    broadness: isComparable ? broadness : null,
    totalRange: isComparable ? totalRange : null,
    knownPapers: {
      gained: distinct(runs.flatMap(({ gained }) => gained)),
      lost: distinct(runs.flatMap(({ lost }) => lost)),
    },
    titles: { gained: [], lost: lostTitles },
    ...losses,
  };
  const { plan, source } = trial;
  const strategy = source === null ? plan.strategy : strategyFor(plan, source);
  return { source, strategy, limits: plan.limits, affectedDatabases: [...trial.shifts.keys()], effect };
}

/** Takes them from the source that gains most and has requests left. */
export async function showGains(
  baselines: readonly Baseline[],
  trial: Trial,
  { counts, titles }: Effect,
): Promise<void> {
  const growth = ({ probe, total }: Baseline) => (counts[probe.id]?.after ?? 0) - (total ?? 0);
  const [best] = baselines
    .filter(({ probe }) => trial.shifts.get(probe.id)?.looser.length && counts[probe.id]?.after && probe.left >= 2)
    .sort((a, b) => growth(b) - growth(a));
  const include = best && trial.shifts.get(best.probe.id)?.query;
  if (!best || !include) return;
  const { probe, total } = best;
  const records = await probe.topHits(
    total === 0 ? include : { kind: "not", include, exclude: probe.search.query },
    TITLES_SHOWN,
  );
  titles.gained = (records ?? []).map((record) => labelOf(recordKey(probe.id, record.id), record));
}
