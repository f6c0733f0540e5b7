import { formatCount, listOf, plural } from "../../base/wording.ts";
import type { Receipt } from "../search/receipt.ts";
import type { ImportReceipt } from "./import-details.ts";

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** What the user has yet to tell, with the option that tells it. */
function untold({ imported: { given }, query }: ImportReceipt): string[] {
  return [
    given.hits === undefined && "No hit count was given (--hits), so a shortfall cannot be seen.",
    given.searchedOn === undefined && "No search date was given (--date).",
    given.query === undefined && `No query was given (--query)${query ? ", so the plan's is shown" : ""}.`,
  ].filter((text) => text !== false);
}

function outcome(
  { imported: { given }, retrieved }: ImportReceipt,
  unreadable: number,
): Pick<Receipt, "status" | "next"> {
  // A mended file may since have brought the unreadable records in, which only the hit count can show.
  const isShort = given.hits === undefined ? unreadable > 0 : retrieved < given.hits;
  if (isShort) {
    const mend =
      unreadable > 0 ? "Mend the unreadable records and import the file again" : "Import the remaining batches";
    return { status: "partial", next: `${mend}, or report the shortfall.` };
  }
  return retrieved > 0
    ? { status: "ok", next: "Export the papers, or search the next source." }
    : { status: "empty", next: "Broaden the search, or try another source." };
}

/** Sets what the user reported against what the files held. */
export function reconcileImport(receipt: ImportReceipt): ImportReceipt {
  const { imported, retrieved } = receipt;
  const { files, knownPapers, given } = imported;
  const { hits = retrieved } = given;
  const unreadable = sum(files.map((file) => file.unreadable));
  const repeated = sum(files.map((file) => file.records)) - retrieved;
  const warnings = [
    retrieved < hits && `Received ${formatCount(retrieved)} of ${plural(hits, "record")}.`,
    retrieved > hits && `The files hold ${plural(retrieved, "record")}, more than the ${plural(hits, "hit")} reported.`,
    unreadable > 0 && `${plural(unreadable, "record")} could not be read.`,
    repeated > 0 && `The files overlap: ${plural(repeated, "record")} came again and counted once.`,
    knownPapers.missed.length > 0 &&
      `${plural(knownPapers.missed.length, "known paper")} not among these records, by DOI, PMID or id: ${listOf(knownPapers.missed)}.`,
  ].filter((text) => text !== false);
  return {
    ...receipt,
    ...outcome(receipt, unreadable),
    resultsCount: given.hits ?? null,
    warnings: [...warnings, ...untold(receipt)],
  };
}
