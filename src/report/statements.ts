import { VERSION } from "../base/version.ts";
import { formatCount, listOf, plural } from "../base/wording.ts";
import { isOtherMethod, type Route } from "../review/search/routes.ts";
import type { Facts, Search, SearchedSource, WordedReceipt } from "./facts.ts";
import {
  asSentence,
  distinct,
  groupBy,
  limitInWords,
  longDate,
  opening,
  period,
  sentences,
  sum,
  were,
} from "./prose.ts";

// Sentences that the methods and the checklist share, so that the two cannot disagree.

export const sourcesBy = ({ sources }: Facts, ...routes: Route[]): SearchedSource[] =>
  sources.filter(({ route, answered }) => routes.includes(route) && answered.length > 0);

export const mainSearches = ({ sources }: Facts): Search[] =>
  sources.flatMap(({ route, answered }) => (isOtherMethod(route) ? [] : answered));

export const withPlatform = ({ name, platform }: { name: string; platform: string }): string =>
  platform === name ? name : `${name} (${platform.replace(/ \((.*)\)$/, ", $1")})`;

export const lastSearched = ({ lastSearched: date }: SearchedSource): string => (date ? longDate(date) : "not given");

/** An import whose query was not given shows the plan's, which may not be what was run. */
export const hasUnconfirmedQuery = ({ receipt, route }: Search): boolean =>
  route !== "other" && receipt.imported !== undefined && receipt.imported.given.query === undefined;

const latestOf = (facts: Facts): Search[] =>
  sourcesBy(facts, "database", "register").flatMap(({ answered }) => answered.slice(-1));

/** The limits of each source's latest search, and whether the journal holds all that PRISMA-S asks of them. */
export function limitsStatement(facts: Facts): { text: string | null; complete: boolean } {
  const latest = latestOf(facts);
  const planned = latest.filter((search) => !search.ownQuery && !hasUnconfirmedQuery(search));
  const limited = groupBy(
    planned.filter(({ limits }) => limits.length > 0),
    ({ limits, limitsReason }) => [limits, limitsReason],
  );
  const subject = (group: Search[]) =>
    group.length === latest.length
      ? "The search"
      : `The search of ${listOf(distinct(group.map(({ receipt }) => receipt.databaseName)))}`;
  const unlimited = planned.filter(({ limits }) => limits.length === 0);
  const text = sentences(
    ...limited.map((group) => {
      const [{ limits, limitsReason }] = group;
      const reason = limitsReason ? ` (reason: ${limitsReason.replace(/\.$/, "")})` : "";
      return `${subject(group)} was limited to ${listOf(limits.map(limitInWords))}${reason}.`;
    }),
    unlimited.length > 0 && `${subject(unlimited)} had no date, language or publication-type limit.`,
  );
  const complete = planned.length === latest.length && limited.every(([{ limitsReason }]) => limitsReason);
  return { text: text || null, complete: complete && latest.length > 0 };
}

export function citationStatement(facts: Facts): string | null {
  const sources = sourcesBy(facts, "citations");
  if (sources.length === 0) return null;
  const searches = sources.flatMap(({ answered }) => answered);
  const directions = distinct(
    searches.flatMap(({ receipt }) => /^(Backward|Forward)\b/.exec(receipt.query)?.[0] ?? []),
  );
  const dates = searches.flatMap(({ date }) => date ?? []);
  const indexes = distinct(searches.flatMap(({ receipt }) => (receipt.imported ? [] : receipt.databaseName)));
  return `${sentences(
    directions.length > 0
      ? `${directions.sort().join(" and ").replace(" F", " f")} citation searching`
      : "Citation searching",
    indexes.length > 0 && `in ${listOf(indexes)}`,
    dates.length > 0 && period(dates),
  )} identified ${plural(sum(sources.map(({ records }) => records)), "record")}; the appendix gives the details.`;
}

export function importedStatement(facts: Facts, route: "website" | "organisation"): string | null {
  const sources = sourcesBy(facts, route);
  const records = sum(sources.map((source) => source.records));
  return sources.length > 0 ? `${opening(records, "record")} came from ${route}s.` : null;
}

export function otherSourcesStatement(facts: Facts): string | null {
  const sources = sourcesBy(facts, "other");
  if (sources.length === 0) return null;
  const records = sum(sources.map((source) => source.records));
  return `${opening(records, "record")} came from other sources (${distinct(sources.map(({ name }) => name)).join("; ")}).`;
}

/** Searches of outside sources that a brief made. Their records were read for it, and are not among the papers. */
export const briefSearches = ({ receipts }: Facts): WordedReceipt[] =>
  receipts.filter(
    ({ purpose, database }) => (purpose === "gap" || purpose === "ask") && !database.startsWith("project:"),
  );

export function gapStatement(facts: Facts): string | null {
  const searches = briefSearches(facts);
  if (searches.length === 0) return null;
  const names = listOf(distinct(searches.map(({ databaseName }) => databaseName)));
  return `${opening(searches.length, "supplementary search", "supplementary searches")} of ${names} ${were(searches.length)} made to draft a brief and fill its gaps; those records are not in the totals.`;
}

export function updateStatement(facts: Facts): string | null {
  const updates = facts.entries("updated");
  if (updates.length === 0) return null;
  // A resumed update reports again all that it has found.
  const added = sum([...new Map(updates.map(({ event }) => [event.since, event.added])).values()]);
  return `The search was updated by running the approved plan again in full ${period(updates.map(({ at }) => at))}, which added ${plural(added, "record")} after deduplication.`;
}

export function deduplicationStatement({ state, uncertainPairs }: Facts): string {
  const decided = Object.keys(state.collections.duplicates ?? {}).length;
  return sentences(
    `Duplicates were removed with Lumen ${VERSION}, which compares identifiers, titles, authors and publication details, and keeps both records when in doubt.`,
    decided > 0 && `${opening(decided, "pair")} of records ${were(decided)} decided by hand.`,
    uncertainPairs > 0 && `${opening(uncertainPairs, "uncertain pair")} ${were(uncertainPairs)} left unmerged.`,
  );
}

export function totalsStatement({ flow: { main, other, lines } }: Facts): string {
  const hasOther = lines.some(({ route }) => isOtherMethod(route));
  const removed = [
    plural(main.duplicates, "duplicate"),
    ...(main.excludedAutomatic > 0
      ? [`${plural(main.excludedAutomatic, "record")} that software found not to meet the strategy as written`]
      : []),
  ];
  return sentences(
    `The searches of databases and registers identified ${plural(main.identified, "record")}.`,
    `After the removal of ${listOf(removed)}, ${formatCount(main.remaining)} remained for screening.`,
    hasOther &&
      `Other methods added ${plural(other.remaining, "further record")}, making ${formatCount(main.remaining + other.remaining)} in all.`,
  );
}

export const answerTo = ({ state }: Facts, item: number): string | null => {
  const answer = state.collections.reportAnswers?.[item];
  return answer === undefined ? null : asSentence(answer);
};
