import { type Prose, say } from "../../base/phrase.ts";
import { formatCount, listed } from "../../base/wording.ts";
import type { Examination } from "../diagnosis/examine.ts";
import type { Project } from "../project/project.ts";
import type { Analysis } from "../testing/broadness.ts";
import { uncheckable } from "./baselines.ts";
import { broadeningCandidates, rankBroadenings } from "./broaden.ts";
import { type Tried, tryOut } from "./candidates.ts";
import type { Evidence } from "./evidence.ts";
import { measure, showGains } from "./measure.ts";
import { modelProposals } from "./model-proposals.ts";
import { narrowingCandidates, rankNarrowings } from "./narrow.ts";
import { percent } from "./noise.ts";
import { obstaclesOf, repairCandidates } from "./repair.ts";
import type { Candidate, Effect, ModelUse, Suggestion } from "./suggestion.ts";

const MOST_SUGGESTIONS = 3;
const MOST_MEASURED = 8;
/** Judgements beyond about this many hardly improve a suggestion. */
const ENOUGH_JUDGEMENTS = 50;
const NOTABLE_LOSS = 0.005;

export interface Advice {
  refinementSuggestions: Suggestion[];
  adviceNotes: Prose[];
  model: ModelUse | null;
}

export const NO_ADVICE: Advice = { refinementSuggestions: [], adviceNotes: [], model: null };

/** The first of each type, then the rest, so that the researcher is shown different ways. */
function varied(tried: readonly Tried[]): Tried[] {
  const isFirst = (each: Tried) => tried.find(({ candidate }) => candidate.type === each.candidate.type) === each;
  return [...tried.filter(isFirst), ...tried.filter((each) => !isFirst(each))];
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

function evidenceNotes({ summary }: Evidence, shown: readonly Suggestion[]): Prose[] {
  if (summary.basis === "top") return [];
  if (shown.some(({ effect }) => effect.recall === null)) {
    return [
      say`Recall is unknown until three papers are known or judged relevant. Add known papers or judge a sample, then test again.`,
    ];
  }
  return summary.judged < ENOUGH_JUDGEMENTS
    ? [say`Judging about ${ENOUGH_JUDGEMENTS} papers gives better edits and tighter estimates.`]
    : [];
}

interface Ground {
  project: Project;
  examinations: readonly Examination[];
  analysis: Analysis;
  evidence: Evidence | undefined;
}

/** The edits that bring the count towards the advised range, the best first. */
async function resizings({ project, examinations, analysis, evidence }: Ground, proposed: readonly Tried[]) {
  const { plan, question } = project.state.choices;
  const [lead] = examinations.toSorted((a, b) => (b.total ?? -1) - (a.total ?? -1));
  const tried = (candidates: readonly Candidate[]) => candidates.flatMap((each) => tryOut(plan, each));
  if (lead && analysis.broadness === "TOO_NARROW") {
    const rules = tried(await broadeningCandidates(plan, lead, examinations));
    return rankBroadenings([...rules, ...proposed.filter(({ trial }) => !trial.canLose)], lead, analysis.advisedRange);
  }
  if (!lead || !evidence?.hits.length || uncheckable(examinations).length > 0) return [];
  const rules = tried(narrowingCandidates({ plan, question, lead, evidence }));
  return rankNarrowings([...rules, ...proposed.filter(({ trial }) => trial.canLose)], evidence);
}

/** Measures in order until three stand. `repairs` may leave the count as it is, and `guesses` must find a known paper. */
async function measureInTurn(
  ground: Ground,
  queue: readonly Tried[],
  repairs: readonly Tried[],
  guesses: readonly Tried[],
) {
  const { project, examinations, evidence } = ground;
  const outcomeOf = ({ counts, knownPapers }: Effect) => JSON.stringify([counts, knownPapers]);
  const shown: Suggestion[] = [];
  for (const each of queue.slice(0, MOST_MEASURED)) {
    if (shown.length === MOST_SUGGESTIONS) break;
    const { heldOutRecall, ...candidate } = each.candidate;
    const preview = await measure(project, examinations, evidence, each.trial, heldOutRecall);
    const { effect } = preview;
    if (shown.some((other) => outcomeOf(other.effect) === outcomeOf(effect))) continue;
    if (!isWorthShowing(each, effect, repairs.includes(each))) continue;
    if (guesses.includes(each) && effect.knownPapers.gained.length === 0) continue;
    await showGains(examinations, each.trial, effect);
    shown.push({ number: shown.length + 1, ...candidate, ...preview });
  }
  return shown;
}

function notesOn({ examinations, evidence }: Ground, shown: readonly Suggestion[]): Prose[] {
  const unchecked = uncheckable(examinations);
  if (evidence && unchecked.length > 0) {
    return [say`No source could look up ${listed(unchecked)}, so no edit that might lose a known paper is suggested.`];
  }
  const isSpent = examinations.every(({ probe }) => probe.left <= 0);
  const none = isSpent
    ? say`No edit could be measured within the request budget.`
    : say`No edit was found that helps without costing too many relevant papers.`;
  return [...(shown.length === 0 ? [none] : []), ...(evidence ? evidenceNotes(evidence, shown) : [])];
}

/** Each edit's recall counts only the papers found before it, so the losses of a run of edits add up unseen. */
async function lossesSoFar(project: Project): Promise<Prose[]> {
  let [kept, version] = [1, project.state.planVersion];
  for (const { event } of await project.entries({ types: ["suggestion-applied"], newestFirst: true })) {
    if (event.planVersion !== version--) break;
    kept *= event.suggestion.effect.recall?.estimate ?? 1;
  }
  if (kept > 1 - NOTABLE_LOSS) return [];
  return [
    say`Recall counts only the papers that the search still finds. The suggestions just applied have already lost an estimated ${percent(1 - kept)} of the relevant papers.`,
  ];
}

/** Up to three measured edits. `evidence` is the pool, which only a search that is too broad needs. */
export async function advise(ground: Ground): Promise<Advice> {
  const { project, examinations, analysis, evidence } = ground;
  const { plan } = project.state.choices;
  const obstacles = obstaclesOf(examinations);
  if (!analysis.broadness || (analysis.broadness === "APPROPRIATE" && obstacles.length === 0)) return NO_ADVICE;

  const { model } = project.context;
  const [proposals, candidates] = await Promise.all([
    model && modelProposals(project, model, examinations, aimOf(analysis, obstacles.length > 0)),
    repairCandidates(plan, obstacles),
  ]);
  const repairs = candidates.flatMap((each) => tryOut(plan, each));
  const proposed = proposals?.tried ?? [];
  const resizing = await resizings(ground, proposed);
  const guesses =
    obstacles.length > 0 ? proposed.filter((each) => !each.trial.canLose && !resizing.includes(each)) : [];
  // The best of each kind comes first, so that a repair, a change of size and the model each get a place.
  const queue = new Set([
    ...repairs.slice(0, 1),
    ...resizing.slice(0, 1),
    ...guesses,
    ...resizing.filter((each) => proposed.includes(each)).slice(0, 1),
    ...(evidence ? [] : repairs),
    ...varied(resizing),
    ...repairs,
  ]);
  const shown = await measureInTurn(ground, [...queue], repairs, guesses);
  const use = proposals && { ...proposals.use, shown: shown.filter(({ origin }) => origin === "model").length };
  const failure = use?.failure ? [say`The model gave no proposals, so the rules' stand alone. ${use.failure}`] : [];
  const losses = evidence && shown.length > 0 ? await lossesSoFar(project) : [];
  return {
    refinementSuggestions: shown,
    adviceNotes: [...losses, ...notesOn(ground, shown), ...failure],
    model: use ?? null,
  };
}
