import { english } from "../base/phrase.ts";
import { sentences } from "../base/wording.ts";
import type { Receipt } from "../review/search/receipt.ts";
import type { Brief, Warning } from "./brief.ts";
import type { Understanding } from "./clarify/clarify.ts";
import { type Evidence, isUndated, referenceTo } from "./evidence/evidence.ts";
import { hasFocus } from "./evidence/ranking.ts";
import type { Conclusion } from "./loop.ts";
import type { Wording } from "./wording/wording.ts";

/** What is known of a brief before any search. */
export type Heading = Pick<Brief, "id" | "question" | "budget" | "model" | "resumed" | "assumptions">;

function searchWarnings(receipts: readonly Receipt[], wording: Wording): Warning[] {
  return receipts.flatMap(({ status, databaseName, warnings, losses, next }): Warning[] => {
    if (status === "failed") {
      return [{ code: "search-failed", message: wording.searchFailed(databaseName, sentences(...warnings, next)) }];
    }
    const changed = losses.map(({ message }): Warning => ({ code: "limit-changed", message }));
    if (status !== "partial") return changed;
    return [
      { code: "search-partial", message: wording.searchPartial(databaseName, sentences(...warnings)) },
      ...changed,
    ];
  });
}

const onceEach = (warnings: readonly Warning[]): Warning[] => [
  ...new Map(warnings.map((each) => [english(each.message), each])).values(),
];

/** A brief with no findings: all of one that waits for a clarification, and the start of any other. */
export function emptyBrief(heading: Heading, understood: Understanding, wording: Wording): Brief {
  const { clarification, chosen, timeRange, receipts, warnings } = understood;
  return {
    ...heading,
    language: wording.language,
    createdAt: new Date().toISOString(),
    status: clarification ? "clarification_required" : "insufficient_evidence",
    complete: true,
    clarification,
    basis: "",
    claims: [],
    withheld: [],
    gaps: [],
    caveats: [],
    warnings: clarification ? onceEach([...warnings, ...searchWarnings(receipts, wording)]) : warnings,
    parameters: { ...chosen, timeRange },
    evidence: [],
    references: [],
    receipts,
    counts: {
      retrieved: 0,
      duplicates: 0,
      outsideDates: 0,
      removedByPolicy: 0,
      works: 0,
      read: 0,
      iterations: 0,
      gapSearches: 0,
    },
  };
}

export function completeBrief(
  start: Brief,
  conclusion: Conclusion,
  evidence: Evidence,
  receipts: readonly Receipt[],
): Brief {
  const { desk, claims, withheld, gaps, iterations, gapSearches } = conclusion;
  const { wording, ranking, passages } = desk;
  const citedIds = new Set(claims.flatMap(({ citations }) => citations.map(({ id }) => id)));
  const cited = [...citedIds].flatMap((id) => evidence.get(id) ?? []);
  const isDigest = claims.every(({ kind }) => kind === "quotation");
  const counts = { ...evidence.counts, works: evidence.items.length, read: passages.length, iterations, gapSearches };
  const { from, to } = start.parameters.timeRange ?? {};
  const undated = from || to ? evidence.items.filter(({ record }) => isUndated(record)).length : 0;
  const retracted = cited.filter(({ record }) => record.retracted).length;
  const missesFocus = passages.length > 0 && !passages.map(({ item }) => item).some(hasFocus(desk));
  const basis = [
    wording.basis(counts),
    claims.some(({ kind }) => kind === "quotation") && wording.quotedOnly,
    start.model !== null && iterations > 0 && wording.writtenBy(start.model),
  ];
  return {
    ...start,
    status: claims.length > 0 ? "answered" : "insufficient_evidence",
    complete: receipts.every(({ status }) => status !== "failed" && status !== "partial"),
    basis: basis.filter(Boolean).join(wording.language === "en" ? " " : ""),
    claims,
    withheld,
    gaps: missesFocus ? [wording.notInWorksRead([desk.focus]), ...gaps] : gaps,
    caveats: [
      ...(retracted > 0 ? [wording.citesRetracted(retracted)] : []),
      ...(withheld.length > 0 ? [wording.withheld(withheld)] : []),
      ...conclusion.caveats,
    ],
    warnings: onceEach([
      ...searchWarnings(receipts, wording),
      ...(undated > 0 ? [{ code: "undated", message: wording.undated(undated) } as const] : []),
      ...start.warnings,
      ...conclusion.warnings,
    ]),
    // What a model chose to cite says more about relevance than shared words do.
    evidence: [...new Set([...(isDigest ? [] : cited), ...ranking.items])].map(({ id }) => id),
    references: cited.map(referenceTo),
    receipts: [...start.receipts, ...receipts],
    counts,
  };
}
