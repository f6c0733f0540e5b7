import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { counted, formatCount, listed, sentences } from "../../base/wording.ts";
import type { Receipt } from "../search/receipt.ts";
import type { Route } from "../search/routes.ts";
import type { Imported, ImportReceipt } from "./import-details.ts";
import { placeImport } from "./import-kind.ts";

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** What the user has yet to tell, with the option that tells it. */
function untold({ imported: { given }, query }: ImportReceipt, kind: Route): Prose[] {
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
    given.query === undefined && kind !== "other" && noQuery,
  ].filter((text) => text !== false);
}

const KINDS: Record<Route, Prose> = {
  database: say`a database`,
  register: say`a register`,
  website: say`a website`,
  organisation: say`an organisation`,
  citations: say`citation searching`,
  other: say`another method`,
};

/** Only what Lumen was neither told nor knows. */
function placing(name: string, { kind, basis }: NonNullable<Imported["countedAs"]>): Prose[] {
  if (basis === "given" || basis === "known") return [];
  const counts =
    basis === "name"
      ? say`Going by its name, the flow diagram counts "${name}" as ${KINDS[kind]}.`
      : say`Lumen does not know "${name}", and the flow diagram counts it as a database.`;
  const mend = byDoor({
    terminal: "If it is something else, give its kind (--kind).",
    screen: say`If it is something else, choose its kind and import the same file again.`,
  });
  return [sentences(counts, mend)];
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
  const countedAs = placeImport(receipt);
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
    warnings: [...warnings, ...placing(receipt.databaseName, countedAs), ...untold(receipt, countedAs.kind)],
    imported: { ...imported, countedAs },
  };
}
