import { LumenError } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { counted, formatCount, listOf, sentences } from "../../base/wording.ts";
import { allReceipts } from "../papers/provenance.ts";
import { settle } from "../papers/works.ts";
import { exclusively } from "../project/exclusively.ts";
import type { Project } from "../project/project.ts";
import { isMainSearch, type Receipt } from "./receipt.ts";

/** The searches whose records count, oldest first. */
async function standingSearches(project: Project): Promise<Receipt[]> {
  return [...(await allReceipts(project)).values()]
    .map(({ receipt }) => receipt)
    .filter((receipt) => receipt.status !== "skipped" && (isMainSearch(receipt) || receipt.purpose === "citations"));
}

/** Takes a search's records out of the project, except those that another search found too. The journal keeps both. */
export function withdrawSearch(project: Project, id: string, reason: string): Promise<Receipt> {
  return exclusively(project, async () => {
    const searches = await standingSearches(project);
    const search = searches.find((receipt) => receipt.id === id);
    if (!search) {
      const next = byDoor({
        terminal: "List the searches with `lumen receipts`. A test finds no papers, so there is nothing to withdraw.",
        screen: say`Audit lists the searches. A test finds no papers, so there is nothing to withdraw.`,
      });
      throw new LumenError("not-found", "unknown-search", say`There is no search "${id}" to withdraw.`, { next });
    }
    const before = project.state.papersFound.unique;
    const standing = searches.findLast(
      (each) => each !== search && each.database === search.database && isMainSearch(each),
    );
    await project.append(({ runs }) => {
      if (Object.values(runs).some((run) => run.searches.some(({ receipt }) => receipt.id === id))) {
        const next = byDoor({
          terminal: "Finish it with `lumen run`, or give it up with `lumen decline`.",
          screen: say`Resume it under Papers, and let it finish first.`,
        });
        throw new LumenError("conflict", "run-unfinished", say`This search is part of a run that has not ended.`, {
          next,
        });
      }
      return [{ type: "records-withdrawn", search: id, source: search.database, standing }];
    });
    await settle(project, []);
    const receipt: Receipt = {
      ...search,
      timestamp: new Date().toISOString(),
      actor: project.context.actor,
      status: "skipped",
      failure: undefined,
      resultsCount: null,
      retrieved: 0,
      new: 0,
      topVenues: [],
      warnings: [reason ? say`Withdrawn: ${reason}` : say`Withdrawn.`],
      delta: say`Papers: ${formatCount(before)} → ${formatCount(project.state.papersFound.unique)}.`,
      next: search.imported ? say`Import the right files.` : say`Export the papers, or search again.`,
      ...(search.imported ? { imported: { ...search.imported, withdrawn: reason } } : { withdrawn: reason }),
    };
    await project.append([{ type: "receipt", receipt }]);
    return receipt;
  });
}

/** Says on each whole search's receipt what earlier queries of its source found and it did not. Those still count. */
export async function withLeftovers(project: Project, receipts: readonly Receipt[]): Promise<Receipt[]> {
  const searches = (await standingSearches(project)).filter(isMainSearch);
  const foundBy = async ({ id }: Receipt) =>
    (await project.journal.found.findings(project.id, "search", [id])).map(({ record }) => record);
  const sent = ({ query, filtersApplied }: Receipt) => [query, ...filtersApplied].join("\n");

  async function noted(receipt: Receipt): Promise<Receipt> {
    const isWhole = receipt.purpose === "search" && (receipt.status === "ok" || receipt.status === "empty");
    const earlier = searches.filter((each) => each.database === receipt.database && sent(each) !== sent(receipt));
    if (!isWhole || earlier.length === 0) return receipt;
    const hits = new Set(await foundBy(receipt));
    const warnings = [...receipt.warnings];
    const commands: string[] = [];
    for (const search of earlier) {
      const left = (await foundBy(search)).filter((record) => !hits.has(record)).length;
      if (left === 0) continue;
      warnings.push(say`An earlier query (${search.id}) found ${counted(left, "record")} that this one did not.`);
      commands.push(`\`lumen withdraw ${search.id}\``);
    }
    if (commands.length === 0) return receipt;
    const remedy = byDoor({
      terminal: `Earlier records count until you take them back with ${listOf(commands)}.`,
      screen: say`Earlier records count until you withdraw the search that found them, in the timeline under Audit.`,
    });
    return { ...receipt, warnings, next: sentences(remedy, receipt.next) };
  }
  return Promise.all(receipts.map(noted));
}
