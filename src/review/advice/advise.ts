import { formatCount, listOf } from "../../base/wording.ts";
import type { Analysis } from "../broadness.ts";
import type { Examination } from "../diagnosis/examine.ts";
import type { Project } from "../project.ts";
import { broadeningCandidates, rankBroadenings } from "./broaden.ts";
import { type Tried, tryOut } from "./candidates.ts";
import type { Evidence } from "./evidence.ts";
import { measure, showGains } from "./measure.ts";
import { modelProposals } from "./model-proposals.ts";
import { narrowingCandidates, rankNarrowings } from "./narrow.ts";
import { obstaclesOf, repairCandidates } from "./repair.ts";
import type { Effect, ModelUse, Suggestion } from "./suggestion.ts";

const MOST_SUGGESTIONS = 3;
const MOST_MEASURED = 8;
/** Judgements beyond about this many hardly improve a suggestion. */
const ENOUGH_JUDGEMENTS = 50;

export interface Advice {
  refinementSuggestions: Suggestion[];
  adviceNotes: string[];
  model: ModelUse | null;
}

export const NO_ADVICE: Advice = { refinementSuggestions: [], adviceNotes: [], model: null };

/** The first of each type, then the rest, so that the researcher is shown different ways. */
function varied(tried: readonly Tried[]): Tried[] {
  const isFirst = (each: Tried) => tried.find(({ candidate }) => candidate.type === each.candidate.type) === each;
  return [...tried.filter(isFirst), ...tried.filter((each) => !isFirst(each))];
}

/** Known papers of which no record could be had, and that no source has ruled out: an edit might lose them unseen. */
function uncheckable(examinations: readonly Examination[]): string[] {
  return (examinations[0]?.known ?? [])
    .filter((_, index) => examinations.every(({ known }) => known[index]?.record === undefined))
    .map(({ id }) => id.value);
}

function isWorthShowing({ trial }: Tried, effect: Effect, isRepair: boolean): boolean {
  if (effect.knownPapers.lost.length + effect.judgedRelevantLost.length > 0) return false;
  const changes = Object.entries(effect.counts).flatMap(([source, { before, after }]) =>
    before === null || after === null || !trial.shifts.has(source) ? [] : [after - before],
  );
  if (changes.length === 0) return false;
  if (isRepair || effect.knownPapers.gained.length > 0) return true;
  const change = changes.reduce((sum, each) => sum + each);
  return trial.canLose ? change < 0 && effect.broadness !== "TOO_NARROW" : change > 0;
}

function aimOf({ broadness, advisedRange: { low, high } }: Analysis, missesKnown: boolean): string {
  const range = `between ${formatCount(low)} and ${formatCount(high)} hits`;
  const size = {
    TOO_BROAD: `Narrow the search to ${range}.`,
    TOO_NARROW: `Broaden the search to ${range}.`,
    APPROPRIATE: "",
  };
  return `${missesKnown ? "Find the known papers that are missed, with few extra hits. " : ""}${size[broadness ?? "APPROPRIATE"]}`.trim();
}

function evidenceNotes({ summary }: Evidence, shown: readonly Suggestion[]): string[] {
  if (summary.basis === "top") return [];
  if (shown.some(({ effect }) => effect.recall === null)) {
    return [
      "Recall is unknown until three papers are known or judged relevant. Add known papers or judge a sample, then test again.",
    ];
  }
  return summary.judged < ENOUGH_JUDGEMENTS
    ? [`Judging about ${ENOUGH_JUDGEMENTS} papers gives better edits and tighter estimates.`]
    : [];
}

/** Up to three measured edits. `evidence` is the pool, which only a search that is too broad needs. */
export async function advise(
  project: Project,
  examinations: readonly Examination[],
  analysis: Analysis,
  evidence: Evidence | undefined,
): Promise<Advice> {
  const { plan, question } = project.state.choices;
  const obstacles = obstaclesOf(examinations);
  const [lead] = examinations.filter(({ total }) => total !== null).sort((a, b) => (b.total ?? 0) - (a.total ?? 0));
  if (!lead || (analysis.broadness === "APPROPRIATE" && obstacles.length === 0)) return NO_ADVICE;

  const { model } = project.context;
  const [proposals, repairCandidatesFound] = await Promise.all([
    model && modelProposals(project, model, examinations, aimOf(analysis, obstacles.length > 0)),
    repairCandidates(plan, obstacles),
  ]);
  const repairs = repairCandidatesFound.flatMap((each) => tryOut(plan, each));
  const proposed = proposals?.tried ?? [];
  const unchecked = uncheckable(examinations);
  const adviceNotes: string[] = [];
  let resizing: Tried[] = [];
  if (analysis.broadness === "TOO_NARROW") {
    const candidates = await broadeningCandidates(plan, lead, examinations);
    resizing = await rankBroadenings(
      candidates.flatMap((each) => tryOut(plan, each)),
      lead,
      analysis.advisedRange,
    );
  } else if (evidence?.hits.length && unchecked.length > 0) {
    adviceNotes.push(
      `No source could look up ${listOf(unchecked)}, so no edit that might lose a known paper is suggested.`,
    );
  } else if (evidence?.hits.length) {
    const candidates = narrowingCandidates({ plan, question, lead, evidence }).flatMap((each) => tryOut(plan, each));
    resizing = rankNarrowings([...candidates, ...proposed.filter(({ trial }) => trial.canLose)], evidence);
  }

  const usable = [
    ...proposed.filter(({ trial }) => !trial.canLose),
    ...resizing.filter((each) => proposed.includes(each)),
  ];
  // The best of each kind comes first, so that a repair, a change of size and the model each get a place.
  const queue = new Set([
    ...repairs.slice(0, 1),
    ...resizing.slice(0, 1),
    ...usable,
    ...(evidence ? [] : repairs),
    ...varied(resizing),
    ...repairs,
  ]);
  const shown: Suggestion[] = [];
  for (const each of [...queue].slice(0, MOST_MEASURED)) {
    if (shown.length === MOST_SUGGESTIONS) break;
    const { candidate, trial } = each;
    if (candidate.origin === "model" && shown.some(({ origin }) => origin === "model") && queue.size > MOST_SUGGESTIONS)
      continue;
    const preview = await measure(project, examinations, evidence, trial);
    const outcome = ({ effect }: Pick<Suggestion, "effect">) => JSON.stringify([effect.counts, effect.knownPapers]);
    if (
      shown.some((other) => outcome(other) === outcome(preview)) ||
      !isWorthShowing(each, preview.effect, repairs.includes(each))
    )
      continue;
    const isIdle = candidate.origin === "model" && !trial.canLose && analysis.broadness !== "TOO_NARROW";
    if (isIdle && preview.effect.knownPapers.gained.length === 0) continue;
    await showGains(examinations, trial, preview.effect);
    shown.push({ number: shown.length + 1, ...candidate, ...preview });
  }

  if (shown.length === 0 && adviceNotes.length === 0) {
    const isSpent = examinations.every(({ probe }) => probe.left <= 0);
    adviceNotes.push(
      isSpent
        ? "No edit could be measured within the request budget."
        : "No edit was found that helps without costing too many relevant papers.",
    );
  }
  if (evidence && unchecked.length === 0) adviceNotes.push(...evidenceNotes(evidence, shown));
  const use = proposals && { ...proposals.use, shown: shown.filter(({ origin }) => origin === "model").length };
  if (use?.failure) adviceNotes.push(`The model gave no proposals, so these are the rules' alone. ${use.failure}`);
  return { refinementSuggestions: shown, adviceNotes, model: use ?? null };
}
