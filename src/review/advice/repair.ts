import { type Prose, say } from "../../base/phrase.ts";
import { counted, sentences } from "../../base/wording.ts";
import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { anyOf, type Query } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Baseline } from "../diagnosis/examine.ts";
import type { OwnWord } from "../diagnosis/own-words.ts";
import type { Probe } from "../diagnosis/probe.ts";
import { isBlock, meetingAll, nameOf, type Requirement, shortened } from "../diagnosis/requirements.ts";
import type { Plan } from "../plan/plan.ts";
import { asGuess, MOST_TERMS, placeOf, propose, removalOf } from "./candidates.ts";
import type { Candidate, QueryEdit } from "./suggestion.ts";

/** The rarest word of a paper would always add the fewest hits, so only words this close to the likeliest compete. */
const CLOSE_SCORE = 0.9;
const UNDOING = { share: 0.4, fewestHits: 50 };
const MOST_COUNTED = { local: 8, remote: 3 };
/** What measuring three suggestions takes. */
export const HELD_FOR_MEASURING = 8;

/** Known papers that fail one requirement. */
interface Obstacle {
  probe: Probe;
  requirement: Requirement;
  papers: { record: SourceRecord; words: OwnWord[]; isOnlyFailure: boolean }[];
}

/** For the papers that no source finds, each in the source where it is nearest to being found. */
export function obstaclesOf(baselines: readonly Baseline[]): Obstacle[] {
  const obstacles = new Map<string, Obstacle>();
  for (const index of baselines[0]?.known.keys() ?? []) {
    const all = baselines.flatMap(({ probe, known }) =>
      known.slice(index, index + 1).map((each) => ({ probe, ...each })),
    );
    if (all.some(({ found }) => found)) continue;
    const [nearest] = all
      .filter(({ failures }) => failures.length > 0)
      .sort((a, b) => a.failures.length - b.failures.length);
    if (!nearest?.record) continue;
    const { probe, record, failures } = nearest;
    for (const { requirement, words } of failures) {
      const key = `${requirement.line} ${printQuery(requirement.query)}`;
      const obstacle = obstacles.get(key) ?? { probe, requirement, papers: [] };
      obstacle.papers.push({ record, words, isOnlyFailure: failures.length === 1 });
      obstacles.set(key, obstacle);
    }
  }
  const repaired = ({ papers }: Obstacle) => papers.filter(({ isOnlyFailure }) => isOnlyFailure).length;
  return [...obstacles.values()].sort((a, b) => repaired(b) - repaired(a) || b.papers.length - a.papers.length);
}

const finds = (query: Query, record: SourceRecord) => compileQuery(query)(new Searchable(record));

async function countWith({ probe, requirement }: Obstacle, words: readonly OwnWord[]): Promise<number | null> {
  const query = anyOf([requirement.query, ...words.map((word) => word.query)]);
  return probe.count(
    meetingAll(probe.requirements.map((each) => (each === requirement ? { ...each, query } : each))) ?? query,
  );
}

/** Words that let in much of what a block keeps out belong to the whole topic. Removing the block is then the honest edit. */
async function undoesBlock(obstacle: Obstacle, words: readonly OwnWord[]): Promise<boolean> {
  const { probe, requirement } = obstacle;
  const rest = meetingAll(probe.requirements.filter((each) => each !== requirement));
  if (!rest || words.length === 0 || probe.left < HELD_FOR_MEASURING + 2) return false;
  const [now, widened, removed] = await Promise.all([
    probe.count(probe.search.query),
    countWith(obstacle, words),
    probe.count(rest),
  ]);
  if (now === null || widened === null || removed === null) return false;
  return widened - now > Math.max(UNDOING.fewestHits, (removed - now) * UNDOING.share);
}

async function cheapestWord(obstacle: Obstacle, words: readonly OwnWord[]): Promise<OwnWord | undefined> {
  const { probe } = obstacle;
  const most = probe.source.info.local
    ? MOST_COUNTED.local
    : Math.min(MOST_COUNTED.remote, probe.left - HELD_FOR_MEASURING);
  const close = words.filter(({ score }) => score >= (words[0]?.score ?? 0) * CLOSE_SCORE);
  // A word that several of the missed papers use is less likely to be the subject of just one.
  const uses = close.map(({ query }) => obstacle.papers.filter(({ record }) => finds(query, record)).length);
  const rivals = close.filter((_, at) => uses[at] === Math.max(...uses)).slice(0, Math.max(1, most));
  if (rivals.length < 2) return rivals[0];
  const counts = await Promise.all(
    rivals.map(async (word) => (await countWith(obstacle, [word])) ?? Number.MAX_SAFE_INTEGER),
  );
  return rivals[counts.indexOf(Math.min(...counts))];
}

function whoIsMissed({ papers, requirement }: Obstacle): Prose {
  const title = papers.length === 1 && papers[0]?.record.title;
  const who = title ? say`"${shortened(title)}"` : counted(papers.length, "known paper");
  const missed =
    papers.length === 1
      ? say`${who} is missed because of ${nameOf(requirement)}`
      : say`${who} are missed because of ${nameOf(requirement)}`;
  return papers.some(({ isOnlyFailure }) => isOnlyFailure)
    ? say`${missed}.`
    : say`${missed}, among other lines, so it takes more than this edit.`;
}

/** One word for each paper that has any: the cheapest of the likely ones, and then the likeliest. */
async function wordChoices(obstacle: Obstacle, papers: Obstacle["papers"]): Promise<[OwnWord[], OwnWord[]]> {
  const cheapest: OwnWord[] = [];
  const likeliest: OwnWord[] = [];
  for (const { record, words: all } of papers.slice(0, MOST_TERMS)) {
    const words = all.filter(({ isForm }) => isForm === all[0]?.isForm);
    const isCovered = (chosen: OwnWord[]) => chosen.some(({ query }) => finds(query, record));
    if (!isCovered(likeliest)) likeliest.push(...words.slice(0, 1));
    const word = isCovered(cheapest) ? undefined : await cheapestWord(obstacle, words);
    if (word) cheapest.push(word);
  }
  return [cheapest, likeliest];
}

/** Forms of the block's own terms and guesses are kept apart, so that the first can be accepted without the second. */
async function synonyms(plan: Plan, obstacle: Obstacle, block: Requirement & { line: number }): Promise<Candidate[]> {
  const widen = (papers: Obstacle["papers"], words: readonly OwnWord[], why: Prose): Candidate[] => {
    if (words.length === 0) return [];
    const clause = printQuery(anyOf(words.map(({ query }) => query)));
    const rationale = sentences(whoIsMissed({ ...obstacle, papers }), why);
    return [propose(plan, obstacle.probe, "BROADEN_SYNONYMS", { kind: "widen", ...placeOf(block), clause }, rationale)];
  };
  const withForms = obstacle.papers.filter(({ words }) => words[0]?.isForm);
  const guessable = obstacle.papers.filter(({ words }) => words[0] && !words[0].isForm);
  // A guess is not worth its hits for a paper that another line would still keep out.
  const repairable = guessable.filter(({ isOnlyFailure }) => isOnlyFailure);
  const others = repairable.length > 0 ? repairable : guessable;
  const [forms] = await wordChoices(obstacle, withForms);
  const [cheapest = [], likeliest = []] = await Promise.all(
    (await wordChoices(obstacle, others)).map(async (words) => ((await undoesBlock(obstacle, words)) ? [] : words)),
  );
  const guesses = [
    ...widen(others, cheapest, say`Of the likely words used instead, this adds the fewest hits.`),
    ...widen(others, likeliest, say`This is the likeliest of the words used instead.`),
  ];
  return [
    ...widen(withForms, forms, say`This is another form of the words already there, or their heading.`),
    ...guesses.slice(0, forms.length > 0 ? 1 : 2).map(asGuess),
  ];
}

/** The least change that lets the papers through, where there is one short of removing the requirement. */
function loosening({ requirement, papers }: Obstacle, plan: Plan): QueryEdit[] {
  const { query, line, excludes, written } = requirement;
  if (excludes && line !== null && written.kind === "or" && query.kind === "or") {
    const spared = query.operands.filter((operand) => !papers.some(({ record }) => finds(operand, record)));
    return spared.length > 0
      ? [{ kind: "replace", ...placeOf({ ...requirement, line }), clause: printQuery(anyOf(spared)) }]
      : [];
  }
  const years = papers.flatMap(({ record }) => record.year ?? []);
  if (query.kind !== "date" || excludes || years.length === 0) return [];
  const [first, last] = [String(Math.min(...years)), String(Math.max(...years))];
  const range = {
    from: query.from && first <= query.from ? first : query.from,
    to: query.to && last >= query.to.slice(0, 4) ? last : query.to,
  };
  if (line === null) return [{ kind: "set-limits", limits: { ...plan.limits, ...range } }];
  return [{ kind: "replace", ...placeOf({ ...requirement, line }), clause: printQuery({ ...query, ...range }) }];
}

/** The best way past each obstacle first, then the second best of each. */
export async function repairCandidates(plan: Plan, obstacles: readonly Obstacle[]): Promise<Candidate[]> {
  const ways: Candidate[][] = [];
  // An edit that finds no paper by itself is worth showing only when there is none that does.
  const last = obstacles.filter(({ papers }) => papers.some(({ isOnlyFailure }) => isOnlyFailure));
  for (const obstacle of (last.length > 0 ? last : obstacles).slice(0, 3)) {
    const { probe, requirement } = obstacle;
    const relax = (edit: QueryEdit, description?: Prose) =>
      propose(plan, probe, "RELAX_FILTERS", edit, whoIsMissed(obstacle), description);
    const removal = relax(removalOf(requirement, plan.limits), say`Remove ${nameOf(requirement)}`);
    const gentler = isBlock(requirement)
      ? await synonyms(plan, obstacle, requirement)
      : loosening(obstacle, plan).map((edit) => relax(edit));
    ways.push([...gentler, removal]);
  }
  return [0, 1, 2].flatMap((place) => ways.flatMap((each) => each[place] ?? []));
}
