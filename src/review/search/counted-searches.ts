import { strategyFor } from "../../query/overrides.ts";
import { allReceipts } from "../papers/provenance.ts";
import { filtersOf } from "../plan/filters.ts";
import { planHistory } from "../plan/plan-history.ts";
import type { Project } from "../project/project.ts";
import { isMainSearch, type Receipt } from "./receipt.ts";
import type { Route } from "./routes.ts";

/** A search whose records are the project's papers. */
export interface CountedSearch {
  receipt: Receipt;
  route: Route;
  /** As "2026-03-31". Null for an import whose date was not given. */
  date: string | null;
  /** The user gave the query that they ran elsewhere, so the plan says nothing of it. */
  ownQuery: boolean;
  /** The limits of the plan that was run, in Lumen's syntax. */
  limits: string[];
  limitsReason: string | null;
}

// For imports stored with no `countedAs`. Their bundles verify only while they are counted in the same way.
const ROUTE_NAMES: [Route, RegExp][] = [
  ["register", /\b(clinicaltrials|ictrp|isrctn|anzctr|chictr|drks|ctri|ctis|eudract|eu.?ctr|prospero|registry)\b/i],
  ["register", /^registers?$|\btrials?.register\b/i],
  ["citations", /^citations?\b|^reference.lists?\b/i],
  ["website", /^web.?sites?\b/i],
  ["organisation", /^organi[sz]ations?\b/i],
];

function routeOf({ purpose, sourceKind, imported, database, databaseName }: Receipt): Route {
  if (purpose === "citations") return "citations";
  if (imported?.countedAs) return imported.countedAs.kind;
  if (sourceKind === "register") return "register";
  const isNamed = (name: RegExp) => name.test(database) || name.test(databaseName);
  const named = imported && database !== "cochrane" ? ROUTE_NAMES.find(([, name]) => isNamed(name)) : undefined;
  return named?.[0] ?? "database";
}

export const wasAnswered = ({ receipt }: CountedSearch): boolean =>
  receipt.status !== "failed" || receipt.retrieved > 0;

/** Oldest first, failures included. Tests, withdrawn searches and platforms that still wait for one are left out. */
export async function countedSearches(project: Project): Promise<CountedSearch[]> {
  const versions = await planHistory(project);
  return [...(await allReceipts(project)).values()]
    .filter(({ receipt }) => receipt.status !== "skipped" && (isMainSearch(receipt) || receipt.purpose === "citations"))
    .map(({ receipt }) => {
      const { imported, database, timestamp } = receipt;
      const plan = versions[receipt.planVersion - 1]?.plan;
      const route = routeOf(receipt);
      const ownQuery =
        receipt.reported && (!imported || imported.given.query !== undefined || !plan?.sources.includes(database));
      const followed = ownQuery || route === "citations" ? undefined : plan;
      return {
        receipt,
        route,
        date: imported ? (imported.given.searchedOn ?? null) : timestamp.slice(0, 10),
        ownQuery,
        limits: followed ? filtersOf({ ...followed, strategy: strategyFor(followed, database) }) : [],
        limitsReason: followed?.limits.reason?.trim() || null,
      };
    });
}
