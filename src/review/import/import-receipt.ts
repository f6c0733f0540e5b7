import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { counted, formatCount, listed } from "../../base/wording.ts";
import type { Receipt } from "../search/receipt.ts";
import type { ImportReceipt } from "./import-details.ts";

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** What the user has yet to tell, with the option that tells it. */
function untold({ imported: { given }, query }: ImportReceipt): Prose[] {
  const noHits = byDoor({
    terminal: "No hit count was given (--hits), so a shortfall cannot be seen.",
    screen: say`No hit count was given, so a shortfall cannot be seen.`,
  });
  const noDate = byDoor({ terminal: "No search date was given (--date).", screen: say`No search date was given.` });
  const noQuery = query
    ? byDoor({
        terminal: "No query was given (--query), so the plan's is shown.",
        screen: say`No query was given, so the plan's is shown.`,
      })
    : byDoor({ terminal: "No query was given (--query).", screen: say`No query was given.` });
  return [
    given.hits === undefined && noHits,
    given.searchedOn === undefined && noDate,
    given.query === undefined && noQuery,
  ].filter((text) => text !== false);
}

function outcome(
  { imported: { given }, retrieved }: ImportReceipt,
  unreadable: number,
): Pick<Receipt, "status" | "next"> {
  // A mended file may since have brought the unreadable records in, which only the hit count can show.
  const isShort = given.hits === undefined ? unreadable > 0 : retrieved < given.hits;
  if (isShort) {
    const next =
      unreadable > 0
        ? say`Mend the unreadable records and import the file again, or report the shortfall.`
        : say`Import the remaining batches, or report the shortfall.`;
    return { status: "partial", next };
  }
  return retrieved > 0
    ? { status: "ok", next: say`Export the papers, or search the next source.` }
    : { status: "empty", next: say`Broaden the search, or try another source.` };
}

/** Sets what the user reported against what the files held. */
export function reconcileImport(receipt: ImportReceipt): ImportReceipt {
  const { imported, retrieved } = receipt;
  const { files, knownPapers, given } = imported;
  const { hits = retrieved } = given;
  const unreadable = sum(files.map((file) => file.unreadable));
  const repeated = sum(files.map((file) => file.records)) - retrieved;
  const warnings = [
    retrieved < hits && say`Received ${formatCount(retrieved)} of ${counted(hits, "record")}.`,
    retrieved > hits &&
      say`The files hold ${counted(retrieved, "record")}, more than the ${counted(hits, "hit")} reported.`,
    unreadable > 0 && say`${counted(unreadable, "record")} could not be read.`,
    repeated > 0 && say`The files overlap: ${counted(repeated, "record")} came again and counted once.`,
    knownPapers.missed.length > 0 &&
      say`${counted(knownPapers.missed.length, "known paper")} not among these records, by DOI, PMID or id: ${listed(knownPapers.missed)}.`,
  ].filter((text) => text !== false);
  return {
    ...receipt,
    ...outcome(receipt, unreadable),
    resultsCount: given.hits ?? null,
    warnings: [...warnings, ...untold(receipt)],
  };
}
