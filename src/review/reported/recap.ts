import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { english, isProse, say } from "../../base/phrase.ts";
import { counted, formatCount } from "../../base/wording.ts";
import { recordBlob } from "../../journal/entry.ts";
import { recordSchema, type SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { repeatedBy } from "../grounding/effort.ts";
import { placeRecords } from "../import/import-records.ts";
import { settle } from "../papers/works.ts";
import { isTool } from "../plan/source-kinds.ts";
import type { ProjectEvent } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import type { ProjectState } from "../project/state.ts";
import { readingsOf } from "../remedies/readings.ts";
import { type Reading, remedySchema } from "../remedies/remedy.ts";
import { reportedRemedies } from "../remedies/reported.ts";
import { previewPlan } from "../search/gate.ts";
import { SHORT_RUN_SIZE } from "../search/proposal.ts";
import { blankReceipt, countVenues, failureSchema, type Receipt, receiptSchema, topVenues } from "../search/receipt.ts";
import { recordsReceived } from "../search/retrieval.ts";
import { type CallerSearch, callerSearchSchema, nameOfSource, sourceOf, toolProposal } from "./reported-search.ts";

export const idempotencyKey = z
  .string()
  .min(1)
  .max(200)
  .describe("A call repeated with the same key changes nothing and gets the same answer.");

export const recapRequestSchema = callerSearchSchema.extend({
  records: z
    .array(z.record(z.string(), z.unknown()))
    .max(100_000)
    .default([])
    .describe("As in JSON Lines: `id`, `title`, `abstract`, `doi` and so on."),
  total: z.number().int().min(0).nullable().default(null).describe("The hits that the source reported, if it did."),
  failure: failureSchema.optional().describe("Why the search failed. Never report a failure as no records."),
  sort: z.string().max(200).optional(),
  durationMs: z.number().min(0).default(0),
  sample: z.boolean().default(false).describe("Only a test: it needs no approval, and finds no papers."),
  key: idempotencyKey.optional(),
});
type RecapRequest = z.infer<typeof recapRequestSchema>;

export const recapSchema = z.object({
  receipt: receiptSchema,
  records: z.array(recordSchema),
  remedies: z.array(remedySchema),
});
export type Recap = z.infer<typeof recapSchema>;

const NOT_APPROVED = say`No approval covers this search.`;

/** A tool's error often quotes the address that it called, key and all. */
const withoutKeys = (message: string): string =>
  message
    .replace(/(https?:\/\/)(?:[^\s/@]*@)?([^\s?#]*)\S*/g, "$1$2")
    .replace(/\b(bearer\s+|(?:api[-_ ]?key|key|token|secret)["']?\s*[=:]\s*["']?)[^\s"',&]+/gi, "$1…")
    .slice(0, 500);

/** The proposals whose approval would cover this search: its own, and the plan's if that has this very query. */
async function proposalsFor(project: Project, search: CallerSearch): Promise<string[]> {
  const own = toolProposal(project, search);
  if (!Object.values(project.state.approvals).some(({ kind }) => kind === "plan")) return [own.hash];
  const { proposal } = await previewPlan(project);
  const planned = proposal.searches.find(
    ({ database, query }) => database === own.searches[0]?.database && query === search.query,
  );
  return planned && search.filters.every((filter) => planned.filtersApplied.includes(filter))
    ? [own.hash, proposal.hash]
    : [own.hash];
}

function covering({ approvals }: ProjectState, proposals: string[], { database, retrieved }: Receipt): string | null {
  const covers = (hash: string) => {
    const approval = approvals[hash];
    return (
      approval && !approval.reported?.includes(database) && (approval.mode === "full" || retrieved <= SHORT_RUN_SIZE)
    );
  };
  return proposals.find(covers) ?? null;
}

function receiptFor(blank: Receipt, request: RecapRequest, records: SourceRecord[], isPart: boolean): Receipt {
  const { total, sort = null, durationMs } = request;
  const failure = request.failure && { ...request.failure, message: withoutKeys(english(request.failure.message)) };
  const isShort = !isPart && total !== null && request.records.length < total;
  let status: Receipt["status"] = (total ?? 0) + records.length > 0 ? "ok" : "empty";
  if (failure || isShort) status = failure && records.length === 0 ? "failed" : "partial";
  const warnings = [
    failure?.message,
    isShort && say`Received ${formatCount(request.records.length)} of ${counted(total, "record")}.`,
    total === null && records.length > 0 && say`The tool gave no total, so there may be more hits than were retrieved.`,
  ].filter(isProse);
  // A tool that fails often leaves its total at 0, which is no count.
  const resultsCount = status === "empty" ? 0 : total || null;
  return {
    ...blank,
    status,
    failure,
    resultsCount,
    sort,
    durationMs: Math.round(durationMs),
    warnings,
    topVenues: topVenues(countVenues(records)),
  };
}

/** The outcome that a key has already had: a recap, or the reason it was declined. Finishes a recap that a crash cut short. */
export async function recall(project: Project, key: string): Promise<{ recap: Recap | null; declined: string | null }> {
  const [entry] = await project.entries({ key: `caller ${key}` });
  const event = entry?.event;
  if (event?.type !== "search-reported")
    return { recap: null, declined: event?.type === "declined" ? event.reason : null };
  const records = await project.journal.blobs<SourceRecord>(project.id, event.records);
  const readings = event.readings ?? readingsOf(records);
  return { recap: await finish(project, { draft: event.draft, records, readings }, key), declined: null };
}

async function finish(
  project: Project,
  { draft, records, readings }: { draft: Receipt; records: SourceRecord[]; readings: Reading[] },
  key: string | undefined,
  isFresh = false,
): Promise<Recap> {
  const remedies = reportedRemedies(project, draft, records, readings);
  if (draft.purpose === "test") return { receipt: draft, records, remedies };
  const settledKey = key && `settled ${key}`;
  const [settled] = settledKey && !isFresh ? await project.entries({ key: settledKey }) : [];
  // The receipt follows the grouping that holds the key.
  const [receipt = draft] = settled
    ? [(await project.entryAt(settled.seq + 1, "receipt")).event.receipt]
    : await settle(project, [draft], { key: settledKey });
  return { receipt, records, remedies };
}

/** Receipts a search that the caller ran. It is recorded whether or not it was approved, and says which. */
export async function recapSearch(project: Project, request: RecapRequest): Promise<Recap> {
  const { key, sample } = request;
  const id = sourceOf(project, request.database);
  const given = request.records.map(toRecord);
  // What a caller says that a database holds must not replace what the database said.
  const records = await placeRecords(project, id, given, { keepHeld: !isTool(id) });
  const info = { id, name: nameOfSource(id), platform: "the caller's own tool", kind: "tool" };
  const rendered = { text: request.query, filters: request.filters, diagnostics: [], link: null };
  const blank = {
    ...blankReceipt(project, info, rendered, sample ? "test" : "reported"),
    reported: true,
    retrieved: records.length,
  };
  const proposals = sample ? [] : await proposalsFor(project, request);
  const { event: received, blobs } = sample
    ? { event: undefined, blobs: records.map(recordBlob) }
    : recordsReceived(blank, records);
  const readings = readingsOf(records);
  // A receipt's next step answers the count or the failure, never what the records say.
  const remedyFor = (receipt: Receipt) => reportedRemedies(project, receipt, [], [])[0]?.first.label;

  let draft: Receipt = blank;
  const isFirst = await project.append(
    (state): ProjectEvent[] => {
      const proposal = covering(state, proposals, blank);
      const isShortRun = state.approvals[proposal ?? ""]?.mode === "short";
      draft = receiptFor(blank, request, records, sample || isShortRun);
      const repeats = sample ? null : repeatedBy(state.effort, draft);
      if (isShortRun) draft.purpose = "short-run";
      if (!sample) draft.approved = proposal !== null;
      if (draft.approved === false) draft.warnings.push(NOT_APPROVED);
      if (repeats) draft.warnings.push(say`This repeats search ${repeats}.`);
      draft.next =
        remedyFor(draft) ?? (sample ? say`Refine the query, or ask to run it in full.` : say`Search the next source.`);
      const reported = {
        type: "search-reported",
        proposal,
        draft,
        records: blobs.map(({ hash }) => hash),
        readings,
      } as const;
      return [reported, received ?? { type: "receipt", receipt: draft }];
    },
    { blobs, key: key && `caller ${key}` },
  );
  if (isFirst && !sample) (await import("../duplicates/regroup.ts")).prepareForGrouping(project, id, records);
  const earlier = isFirst || !key ? undefined : await recall(project, key);
  if (earlier && !earlier.recap) return recapSearch(project, { ...request, key: `${key} after its refusal` });
  const searchOf = ({ database, query, purpose }: Receipt) => JSON.stringify([database, query, purpose === "test"]);
  if (earlier?.recap && searchOf(earlier.recap.receipt) !== searchOf(blank)) {
    throw new LumenError(
      "conflict",
      "key-reused",
      say`This key is that of another search, ${earlier.recap.receipt.id}.`,
      {
        next: say`Give each search a key of its own.`,
      },
    );
  }
  return earlier?.recap ?? finish(project, { draft, records, readings }, key, true);
}
