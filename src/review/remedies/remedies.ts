import { plainClasses } from "./classify.ts";
import { coverageGap, inconsistency } from "./comparisons.ts";
import { failureRemedy } from "./failures.ts";
import type { OutcomeClass, Remedy } from "./remedy.ts";
import { ambiguity, emptyResults, restrictedAccess, tooBroad } from "./results.ts";
import type { Seen, Situation } from "./situation.ts";

/** The most pressing first. */
export function remediesFor(situation: Situation): Remedy[] {
  const classified = situation.searches.map((search) => ({
    search,
    classes: plainClasses(search.receipt, search.sample),
  }));
  const where = (outcome: OutcomeClass, remedy: (situation: Situation, searches: Seen[]) => Remedy | undefined) => {
    const searches = classified.filter(({ classes }) => classes.includes(outcome)).map(({ search }) => search);
    return searches.length > 0 ? remedy(situation, searches) : undefined;
  };
  return [
    ...classified.flatMap(({ search, classes }) =>
      classes.map((each) => failureRemedy(situation, search.receipt, each)),
    ),
    where("EMPTY_RESULTS", emptyResults),
    ambiguity(situation),
    where("QUERY_TOO_BROAD", tooBroad),
    coverageGap(situation),
    inconsistency(situation),
    where("ACCESS_RESTRICTED", restrictedAccess),
  ].flatMap((remedy) => remedy ?? []);
}
