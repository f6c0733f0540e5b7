import { LumenError } from "../base/errors.ts";
import { inEnglish, say } from "../base/phrase.ts";
import { VERSION } from "../base/version.ts";
import type { Project } from "../review/project/project.ts";
import { countedSearches, wasAnswered } from "../review/search/counted-searches.ts";
import { isOtherMethod } from "../review/search/routes.ts";
import { uniqueNames } from "../works/formats/unique-names.ts";
import type { Search } from "./facts.ts";
import { lineKey } from "./flow/flow.ts";
import { groupBy } from "./prose.ts";
import { hasUnconfirmedQuery } from "./statements.ts";

const dotted = (date: string): string => date.slice(0, 10).replaceAll("-", ".");

function searchRecord(question: string, search: Search) {
  const { receipt, date, limits, limitsReason } = search;
  return {
    search_string: receipt.query,
    // search-query chooses its parser by this name.
    platform: receipt.database === "ebsco" ? "ebscohost" : receipt.database,
    database: [receipt.databaseName],
    authors: [{ name: receipt.actor.name }],
    date: { data_entry: dotted(receipt.timestamp), ...(date && { search_conducted: dotted(date) }) },
    record_info: {
      question,
      software: `Lumen ${VERSION}`,
      receipt: receipt.id,
      interface: receipt.platform,
      query_confirmed: !hasUnconfirmedQuery(search),
      filters: receipt.filtersApplied,
      limits,
      limits_reason: limitsReason,
      short_run: receipt.purpose === "short-run",
      status: receipt.status,
      hits: receipt.resultsCount,
      retrieved: receipt.retrieved,
    },
  };
}

/** The latest search of each database and register, as CoLRev's search-query reads it: one search a file. */
export async function searchRecords(project: Project, source?: string) {
  const searches = inEnglish(await countedSearches(project)).filter(
    (each) =>
      wasAnswered(each) && !isOtherMethod(each.route) && (source ?? each.receipt.database) === each.receipt.database,
  );
  if (searches.length === 0) {
    const message =
      source === undefined
        ? say`The project has no search to describe.`
        : say`The project has no search of "${source}" to describe.`;
    throw new LumenError("not-found", "no-such-search", message, { next: say`Run a search or import one first.` });
  }
  const uniqueName = uniqueNames();
  return groupBy(searches, lineKey).map((group) => {
    const latest = group.findLast(({ receipt }) => receipt.purpose !== "short-run") ?? group.at(-1) ?? group[0];
    // Named as `export --per-source` names the results, which is where search-query looks for it.
    const name = uniqueName(`${project.id}-${latest.receipt.database}`.replace(/[^\p{L}\p{N}_.-]/gu, "-"));
    return { fileName: `${name}_search_history.json`, record: searchRecord(project.state.choices.question, latest) };
  });
}
