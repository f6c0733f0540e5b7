import { inEnglish, type Worded } from "../base/phrase.ts";
import { notedPairs } from "../review/duplicates/list.ts";
import { type BiasWarning, biasWarnings } from "../review/papers/bias.ts";
import { type PlanVersion, planHistory } from "../review/plan/plan-history.ts";
import type { EventType, ProjectEntry } from "../review/project/events.ts";
import type { Project } from "../review/project/project.ts";
import type { ProjectState } from "../review/project/state.ts";
import { type CountedSearch, countedSearches, wasAnswered } from "../review/search/counted-searches.ts";
import type { Receipt } from "../review/search/receipt.ts";
import { type Flow, type FlowLine, lineKey, type Tally, tally } from "./flow/flow.ts";
import { groupBy, sum } from "./prose.ts";

/** The entries that tell what was decided and done. The rest hold records, and grow with them. */
export const NARRATIVE = [
  "created",
  "edited",
  "tested",
  "suggestion-applied",
  "proposed",
  "approved",
  "declined",
  "run-started",
  "run-resumed",
  "receipt",
  "retractions-checked",
  "model-called",
  "ask-finished",
  "updated",
  "bundle-opened",
] as const satisfies EventType[];
export type Narrative = (typeof NARRATIVE)[number];

export type Search = Worded<CountedSearch>;
export type WordedReceipt = Worded<Receipt>;

/** One source with every search of it, failures included. */
export interface SearchedSource extends FlowLine {
  searches: Search[];
  /** Those that the source answered. */
  answered: Search[];
  /** Null when it never answered, or no date was given. */
  lastSearched: string | null;
}

/**
 * All that a report is written from. It comes from the journal alone, so a bundle gives the same anywhere.
 * Its phrases are put into English here, once, so that none can reach a document.
 */
export interface Facts extends Omit<Tally, "flow"> {
  flow: Flow;
  state: Worded<ProjectState>;
  head: { seq: number; hash: string };
  versions: Worded<PlanVersion>[];
  searches: Search[];
  sources: SearchedSource[];
  /** The latest receipt of every search, counted or not. */
  receipts: WordedReceipt[];
  uncertainPairs: number;
  bias: Worded<BiasWarning>[];
  entries<Type extends Narrative>(...types: Type[]): Worded<ProjectEntry<Type>>[];
  /** For the screen. */
  asPhrases: { flow: Tally["flow"]; bias: BiasWarning[] };
}

function sourceOf(searches: [Search, ...Search[]], counted: Tally["counted"]): SearchedSource {
  const [{ route, receipt }] = searches;
  const answered = searches.filter(wasAnswered);
  const dates = answered.flatMap(({ date }) => date ?? []).sort();
  return {
    route,
    source: receipt.database,
    name: receipt.databaseName,
    platform: receipt.platform,
    records: sum(searches.map((each) => counted.get(each.receipt.id) ?? 0)),
    searches,
    answered,
    lastSearched: answered.at(-1)?.date === null ? null : (dates.at(-1) ?? null),
  };
}

export async function gatherFacts(project: Project): Promise<Facts> {
  const { state, seq, hash } = project;
  const all = inEnglish(await project.entries({ types: NARRATIVE, before: seq + 1 }));
  const entries = <Type extends Narrative>(...types: Type[]) =>
    all.filter((entry): entry is typeof entry & Worded<ProjectEntry<Type>> =>
      types.some((type) => type === entry.event.type),
    );
  const searches = inEnglish(await countedSearches(project));
  const tallied = await tally(project, searches);
  const bias = await biasWarnings(project);
  return {
    ...tallied,
    flow: inEnglish(tallied.flow),
    state: inEnglish(state),
    head: { seq, hash },
    versions: inEnglish(await planHistory(project)),
    searches,
    sources: groupBy(searches, lineKey).map((group) => sourceOf(group, tallied.counted)),
    receipts: [...new Map(entries("receipt").map(({ event }) => [event.receipt.id, event.receipt])).values()],
    uncertainPairs: (await notedPairs(project)).uncertain.length,
    bias: inEnglish(bias),
    entries,
    asPhrases: { flow: tallied.flow, bias },
  };
}
