import { randomBytes } from "node:crypto";
import { z } from "zod";
import { diagnosticSchema } from "../../base/diagnostic.ts";
import { LumenError } from "../../base/errors.ts";
import { byDoor, english, type Prose, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { actorSchema } from "../../journal/entry.ts";
import type { Answer, RenderedQuery, SourceInfo } from "../../sources/source.ts";
import { SOURCE_FAILURES, SourceError } from "../../sources/source-error.ts";
import type { SourceRecord } from "../../works/record.ts";
import { importedSchema } from "../import/import-details.ts";
import type { Project } from "../project/project.ts";

export const statusSchema = z.enum(["ok", "empty", "partial", "failed", "skipped"]);
export type Status = z.infer<typeof statusSchema>;

/** Searches of the plan's sources whose records are the project's papers. */
const MAIN_PURPOSES = ["search", "short-run", "update", "import", "reported"] as const;
export const purposeSchema = z.enum([
  ...MAIN_PURPOSES,
  "citations",
  "test",
  "pool",
  "preview",
  "look-up",
  "ask",
  "gap",
]);
export type Purpose = z.infer<typeof purposeSchema>;

export const isMainSearch = ({ purpose }: { purpose: Purpose }): boolean =>
  MAIN_PURPOSES.some((each) => each === purpose);

export const failureSchema = z.object({
  kind: z.enum([...SOURCE_FAILURES, "cancelled"]),
  message: proseSchema,
  retryAfterSeconds: z.number().optional(),
});
export type Failure = z.infer<typeof failureSchema>;

export const venuesSchema = z.array(z.object({ name: z.string(), count: z.number() }));

export const receiptSchema = z.object({
  /** Names the search. A resumed search keeps its id, and its latest receipt covers all its attempts. */
  id: z.string(),
  timestamp: z.string(),
  /** The source's id. */
  database: z.string(),
  databaseName: z.string(),
  platform: z.string(),
  sourceKind: z.string(),
  /** Exactly as sent, never with a key. */
  query: z.string(),
  /** How the source says it read the query. */
  reading: z.string().nullable(),
  /** Each clause that the source could not search as written. */
  losses: z.array(diagnosticSchema),
  link: z.string().nullable(),
  filtersApplied: z.array(z.string()),
  sort: proseSchema.nullable(),
  purpose: purposeSchema,
  actor: actorSchema,
  planVersion: z.number(),
  status: statusSchema,
  failure: failureSchema.optional(),
  /** Hits as the source reported them. Null when unknown, which is not zero. */
  resultsCount: z.number().nullable(),
  /** Distinct records received. */
  retrieved: z.number(),
  /** Papers that the project did not have before. Always 0 for a test or a sample. */
  new: z.number(),
  durationMs: z.number(),
  /** What the search changed, in words. */
  delta: proseSchema,
  next: proseSchema,
  warnings: z.array(proseSchema),
  topVenues: venuesSchema,
  /** Assumptions added since the receipt before. */
  assumptionsAdded: z.array(proseSchema),
  /** The user or an agent ran this search elsewhere, and Lumen has only their word for it. */
  reported: z.boolean(),
  /** Only on a search that a caller ran with their own tool: whether an approval covered it. */
  approved: z.boolean().optional(),
  imported: importedSchema.optional(),
  /** Why a search that is no import was taken back, if it was. It is then `skipped`. */
  withdrawn: z.string().optional(),
  /** When the reply was first received, if it came from the cache. */
  cachedAt: z.string().optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;

export const whyWithdrawn = ({ imported, withdrawn }: Receipt): string | undefined => imported?.withdrawn ?? withdrawn;

export const newId = (prefix: string): string => `${prefix}-${randomBytes(6).toString("hex")}`;

export type ReceiptSource = Pick<SourceInfo, "id" | "name" | "platform"> & { kind: string };

/** A receipt for a search about to be made, as it stands if nothing is ever sent. */
export function blankReceipt(
  project: Project,
  source: ReceiptSource,
  rendered: RenderedQuery,
  purpose: Purpose,
): Receipt {
  const { choices, planVersion, receiptedAssumptions } = project.state;
  const known = new Set(receiptedAssumptions.map(english));
  return {
    id: newId("r"),
    timestamp: new Date().toISOString(),
    database: source.id,
    databaseName: source.name,
    platform: source.platform,
    sourceKind: source.kind,
    query: rendered.text ?? "",
    reading: null,
    losses: rendered.diagnostics,
    link: rendered.link,
    filtersApplied: rendered.filters,
    sort: null,
    purpose,
    actor: project.context.actor,
    planVersion,
    status: "skipped",
    resultsCount: null,
    retrieved: 0,
    new: 0,
    durationMs: 0,
    delta: say`No change to the papers found.`,
    next: "",
    warnings: [],
    topVenues: [],
    assumptionsAdded: choices.assumptions.filter((each) => !known.has(english(each))),
    reported: false,
  };
}

const TRY_AGAIN = byDoor({
  terminal: "Try again; `lumen doctor` shows what can be reached.",
  screen: say`Try again; the check under Settings, Sources and keys, shows what can be reached.`,
});

const FIRST_REMEDY: Record<Failure["kind"], Prose> = {
  "rate-limited": say`Wait a little and try again; a key for this source raises its limit.`,
  "budget-spent": say`Try again when the source's daily budget is renewed, or set a key for it.`,
  "key-refused": byDoor({
    terminal: "Check the key with `lumen config` and `lumen doctor`.",
    screen: say`Check the key under Settings, Sources and keys.`,
  }),
  "query-refused": byDoor({
    terminal: "Change the strategy, or give this source its own with `lumen strategy set --for`.",
    screen: say`Change the strategy, or give this source its own under “Strategy for”.`,
  }),
  unavailable: TRY_AGAIN,
  "malformed-reply": TRY_AGAIN,
  cancelled: say`Run it again to go on.`,
};

/** What a thrown error means for a receipt. A fault in Lumen itself is thrown on. */
export function failureOf(error: unknown, signal?: AbortSignal): Pick<Receipt, "next"> & { failure: Failure } {
  if (signal?.aborted)
    return { failure: { kind: "cancelled", message: say`Cancelled.` }, next: FIRST_REMEDY.cancelled };
  if (!(error instanceof LumenError)) throw error;
  const { failure: kind, retryAfterSeconds } =
    error instanceof SourceError ? error : ({ failure: "unavailable", retryAfterSeconds: undefined } as const);
  const { message, next = FIRST_REMEDY[kind] } = error.prose;
  return { failure: { kind, message, retryAfterSeconds }, next };
}

export function countVenues(records: readonly SourceRecord[], counts = new Map<string, number>()): Map<string, number> {
  for (const { venue } of records) if (venue) counts.set(venue, (counts.get(venue) ?? 0) + 1);
  return counts;
}

export const topVenues = (counts: Map<string, number>): Receipt["topVenues"] =>
  [...counts]
    .sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1))
    .slice(0, 5)
    .map(([name, count]) => ({ name, count }));

/**
 * Makes a search that needs no approval (a count, a sample, a look-up) and fills in its receipt, whatever happens.
 * The answer is undefined when it failed. The caller appends the receipt.
 */
export async function receipted<Reply extends Answer & { records?: SourceRecord[]; sort?: Prose }>(
  project: Project,
  blank: Receipt,
  search: () => Promise<Reply>,
): Promise<{ receipt: Receipt; answer?: Reply }> {
  const start = performance.now();
  const durationMs = () => Math.round(performance.now() - start);
  try {
    const answer = await search();
    const { total, records = [], shortfall } = answer;
    const found = (total ?? records.length) > 0 ? "ok" : "empty";
    const receipt: Receipt = {
      ...blank,
      status: shortfall ? "partial" : found,
      resultsCount: total,
      retrieved: records.length,
      reading: answer.reading ?? null,
      sort: answer.sort ?? null,
      warnings: [...answer.warnings, ...(shortfall ? [shortfall] : [])],
      topVenues: topVenues(countVenues(records)),
      cachedAt: answer.cachedAt,
      durationMs: durationMs(),
    };
    return { receipt, answer };
  } catch (error) {
    const { failure, next } = failureOf(error, project.context.signal);
    return {
      receipt: { ...blank, status: "failed", failure, next, warnings: [failure.message], durationMs: durationMs() },
    };
  }
}
