import { formatCount } from "../../base/wording.ts";
import type { Diagnostic, Receipt } from "../../operations/shapes.ts";
import { clip, count, fields, section, table, WIDTH } from "./layout.ts";

export const describeVenues = (venues: Receipt["topVenues"]): string =>
  venues.map(({ name, count: hits }) => `${name} (${formatCount(hits)})`).join("; ");

export const describeLosses = (losses: readonly Diagnostic[]): string[] => [
  ...new Set(losses.map(({ effect, message }) => (effect ? `${effect}: ${message}` : message))),
];

export const minute = (timestamp: string): string => `${timestamp.slice(0, 16).replace("T", " ")} UTC`;

/** `whole` shows a long query in full. */
export function presentReceipt(receipt: Receipt, whole = false): string {
  const { status, resultsCount, retrieved, durationMs, actor, cachedAt, imported } = receipt;
  const known = Object.values(imported?.knownPapers ?? {}).flat();
  const shortened = (text: string | null) =>
    whole || !text || text.length < WIDTH * 3
      ? text
      : `${clip(text, WIDTH * 2)} (all of it: lumen receipts ${receipt.id})`;
  const origin = receipt.reported ? ", as reported by the user" : cachedAt && `, from the cache of ${minute(cachedAt)}`;
  return section(
    `Receipt ${receipt.id}: ${receipt.purpose} of ${receipt.databaseName}`,
    fields([
      [
        "Result",
        `${status.toUpperCase()} · ${count(resultsCount)} hits · ${count(retrieved)} retrieved · ${count(receipt.new)} new${origin || ""}`,
      ],
      [
        "When",
        `${minute(receipt.timestamp)} · ${formatCount(durationMs)} ms · by ${actor.name} · plan version ${receipt.planVersion}`,
      ],
      ["Searched", imported && `${imported.given.searchedOn ?? "date not given"} · ${receipt.platform}`],
      ["Files", imported?.files.map(({ name, records }) => `${name} (${formatCount(records)})`).join("; ")],
      ["Known papers", known.length > 0 ? `${imported?.knownPapers.found.length} of ${known.length} found` : null],
      ["Query", shortened(receipt.query)],
      ["Read as", receipt.reading === receipt.query ? null : shortened(receipt.reading)],
      ["Not exact", describeLosses(receipt.losses)],
      ["Filters", receipt.filtersApplied.join("; ")],
      ["Sort", receipt.sort],
      ["Main venues", describeVenues(receipt.topVenues)],
      ["Assumed", receipt.assumptionsAdded],
      ["Warnings", receipt.warnings],
      ["Link", whole ? receipt.link : null],
      ["Change", receipt.delta],
      ["Next", receipt.next],
    ]),
  );
}

export const presentReceiptList = (receipts: readonly Receipt[]): string =>
  table(
    ["Receipt", "When", "Purpose", "Status", "Hits>", "Retrieved>", "New>", "Source"],
    receipts.map((each) => [
      each.id,
      minute(each.timestamp),
      each.purpose,
      each.status,
      count(each.resultsCount),
      count(each.retrieved),
      count(each.new),
      each.database,
    ]),
  );
