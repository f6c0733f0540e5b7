import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { counted, sentences } from "../../base/wording.ts";
import { recordBlob } from "../../journal/entry.ts";
import { recordKey, recordSchema, type SourceRecord, splitRecordKey } from "../../works/record.ts";
import { warningsOf } from "../diagnosis/probe.ts";
import { edit } from "../project/edit.ts";
import type { Project } from "../project/project.ts";
import { termMatcher } from "../ranking/matched-terms.ts";
import { storedTest } from "../testing/test-history.ts";
import { withSamples } from "../testing/test-run.ts";
import { baselinesOf, plannedProbes, withProbes } from "./baselines.ts";
import { currentEvidence, keptPapers } from "./evidence.ts";
import { judgedPapers } from "./learner.ts";
import { poolSummarySchema, precisionSchema } from "./suggestion.ts";

export const judgingOrderSchema = z.enum(["useful", "random"]);

export const toJudgeSchema = z.object({
  order: judgingOrderSchema,
  papers: z.array(z.object({ key: z.string(), record: recordSchema, matchedTerms: z.array(z.string()) })),
  pool: poolSummarySchema,
  precisionEstimate: precisionSchema.nullable(),
  /** Why a source is missing from the pool. */
  warnings: z.array(proseSchema),
});

export async function nextToJudge(
  project: Project,
  { count, order }: { count: number; order: z.infer<typeof judgingOrderSchema> },
): Promise<z.infer<typeof toJudgeSchema>> {
  return withProbes(project, await plannedProbes(project), async (probes) => {
    // Reading a large result again would keep a person waiting between papers, and its sample serves as well.
    const evidence = await currentEvidence(project, probes, () => baselinesOf(project, probes), "sample");
    const warnings = warningsOf(probes);
    if (evidence.hits.length === 0 && warnings.length > 0) {
      throw new LumenError("failed", "no-pool", say`No papers could be drawn. ${sentences(...warnings)}`, {
        next: byDoor({
          terminal: "`lumen test` shows what to do about each source.",
          screen: say`Test the plan to see what to do about each source.`,
        }),
      });
    }
    const { verdicts, hits } = evidence;
    const queue =
      order === "random" || hits.length === 0
        ? evidence.randomOrder
        : evidence.pool
            .nextToJudge(count + [...verdicts.values()].filter((each) => each === null).length)
            .flatMap((key) => hits[evidence.rowOf(key)] ?? []);
    const matchedIn = termMatcher(project.state.choices.plan);
    const papers = queue
      .filter(({ key }) => !verdicts.has(key))
      .slice(0, count)
      .map(({ key, record }) => ({ key, record, matchedTerms: matchedIn(record) }));
    return { order, papers, pool: evidence.summary, precisionEstimate: evidence.precision, warnings };
  });
}

/** Every place where the researcher can have met a paper, the cheapest first. */
async function* papersMet(project: Project, missing: () => string[]): AsyncGenerator<[string, SourceRecord][]> {
  const keyed = (source: string, records: readonly SourceRecord[]) =>
    records.map((record): [string, SourceRecord] => [recordKey(source, record.id), record]);
  const wanted = new Set(missing());
  yield (await judgedPapers(project, (key) => wanted.has(key))).map(({ key, record }) => [key, record]);
  yield (await project.journal.found.by(project.id, "key", missing())).map(({ key, record }) => [key, record]);
  for (const id of project.state.choices.plan.sources.filter((each) => each.startsWith("library:"))) {
    const own = missing()
      .map(splitRecordKey)
      .filter(({ source }) => source === id);
    const found = await (await project.context.source(id)).lookUp?.(
      own.map((each) => ({ scheme: "id", value: each.id })),
    );
    yield keyed(id, found?.flatMap((record) => record ?? []) ?? []);
  }
  const test = await storedTest(project);
  const results = test ? (await withSamples(project, test)).results : {};
  yield Object.entries(results).flatMap(([source, { samplePapers }]) => keyed(source, samplePapers));
  yield keptPapers(project).map(({ key, record }) => [key, record]);
  for (const { event } of await project.entries({ types: ["pool-drawn"], newestFirst: true })) {
    yield keyed(event.source, (await project.journal.blobs<SourceRecord[]>(project.id, [event.records])).flat());
  }
}

/** One undoable step. The records are kept, so a judgement still teaches after the search has stopped finding them. */
export async function judge(
  project: Project,
  judgements: readonly { key: string; relevant: boolean | null }[],
): Promise<void> {
  const verdicts = new Map(judgements.map(({ key, relevant }) => [key, relevant]));
  const records = new Map<string, SourceRecord>();
  const missing = () => [...verdicts.keys()].filter((key) => !records.has(key));
  for await (const met of papersMet(project, missing)) {
    for (const [key, record] of met) if (verdicts.has(key) && !records.has(key)) records.set(key, record);
    if (records.size === verdicts.size) break;
  }
  const [unknown] = missing();
  if (unknown !== undefined) {
    throw new LumenError(
      "not-found",
      "unknown-paper",
      say`No pool, sample or search of this project holds "${unknown}".`,
      {
        next: byDoor({
          terminal: "Use a key that `lumen judge` or `lumen papers` shows, such as pubmed/123.",
          screen: say`Reload the page, and judge the papers that it shows.`,
        }),
      },
    );
  }
  const blobs = [...records].map(([key, record]) => ({ key, blob: recordBlob(record) }));
  const entries = blobs.map(({ key, blob }) => [key, { relevant: verdicts.get(key) ?? null, record: blob.hash }]);
  const patch = { put: { judgements: Object.fromEntries(entries) } };
  await edit(project, () => ({ summary: say`Judged ${counted(verdicts.size, "paper")}`, reason: "", patch }), {
    blobs: blobs.map(({ blob }) => blob),
  });
}
