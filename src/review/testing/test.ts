import { say } from "../../base/phrase.ts";
import { type Blob, recordBlob } from "../../journal/entry.ts";
import type { Hits } from "../../sources/source.ts";
import type { SourceRecord } from "../../works/record.ts";
import { manualStep, type PlannedSearch, plannedSearches, renderedQuery } from "../plan/planned-searches.ts";
import type { ProjectEvent } from "../project/events.ts";
import type { Project } from "../project/project.ts";
import { blankReceipt, newId, type Receipt, receipted } from "../search/receipt.ts";
import { advisedRangeOf, analyse } from "./broadness.ts";
import { investigate } from "./investigate.ts";
import { type StoredTest, type TestRun, withSamples } from "./test-run.ts";

function countYears(records: readonly SourceRecord[]): Record<string, number> {
  const years: Record<string, number> = {};
  for (const { year } of records) if (year) years[year] = (years[year] ?? 0) + 1;
  return years;
}

async function sampleSource(project: Project, search: PlannedSearch): Promise<{ receipt: Receipt; answer?: Hits }> {
  const { settings, signal, notify } = project.context;
  const { source, info } = search;
  const blank = blankReceipt(project, info, search.rendered, "test");
  if (!source) return { receipt: { ...blank, next: manualStep(search) } };
  notify({ type: "progress", source: info.id, message: say`Testing ${info.name}` });
  return receipted(project, blank, () =>
    source.sample(renderedQuery(search), { size: settings.sampleSize, facets: true, signal }),
  );
}

function resultOf(receipt: Receipt, answer: Hits | undefined, sample: Blob[]): StoredTest["results"][string] {
  const { records = [], facets = {} } = answer ?? {};
  const { status, failure, sort, query, reading, losses, link, warnings, cachedAt } = receipt;
  const basis = (facet: unknown) => (facet || records.length === answer?.total ? "all" : "sample");
  return {
    ...{ status, failure, sort, query, reading, losses, link, warnings, cachedAt },
    name: receipt.databaseName,
    estimatedTotal: receipt.resultsCount,
    sample: sample.map(({ hash }) => hash),
    yearDistribution: facets.years ?? countYears(records),
    topVenues: facets.venues?.slice(0, 5) ?? receipt.topVenues,
    facetsFrom: { years: basis(facets.years), venues: basis(facets.venues) },
    receiptId: receipt.id,
  };
}

async function outcomeOf(project: Project, search: PlannedSearch) {
  const { receipt, answer } = await sampleSource(project, search);
  const sample = (answer?.records ?? []).map(recordBlob);
  return { receipt, records: answer?.records ?? [], sample, result: resultOf(receipt, answer, sample) };
}

/** Once every source has answered: the verdict, and their receipts in the journal. */
async function logCounts(project: Project, pending: ReturnType<typeof outcomeOf>[]) {
  const outcomes = await Promise.all(pending);
  const results = Object.fromEntries(outcomes.map(({ receipt, result }) => [receipt.database, result]));
  const analysis = analyse(Object.values(results), advisedRangeOf(project));
  const receipts = outcomes.map(({ receipt, result }): ProjectEvent => {
    const next = receipt.next || (analysis.recommendations[0] ?? "");
    return { type: "receipt", receipt: { ...receipt, next, topVenues: result.topVenues } };
  });
  await project.append(receipts, { blobs: outcomes.flatMap(({ sample }) => sample) });
  return { results, analysis };
}

/** Samples every source of the plan side by side, then diagnoses and advises. One that fails does not stop the others. */
export async function testPlan(project: Project, { advice = true } = {}): Promise<TestRun> {
  const { state } = project;
  const { planVersion, planHash, choices } = state;
  const timestamp = new Date().toISOString();
  const searches = await plannedSearches(project.context, choices.plan);
  const sampled = searches.map((search) => ({ search, outcome: outcomeOf(project, search) }));
  const counted = logCounts(
    project,
    sampled.map(({ outcome }) => outcome),
  );
  const id = newId("t");
  const verdict = counted.then(({ analysis }) => analysis);
  const findings = await investigate(project.asOf(state), id, sampled, verdict, advice);
  const { results, analysis } = await counted;
  const test: StoredTest = {
    id,
    iteration: 0,
    timestamp,
    planVersion,
    planHash,
    plan: choices.plan,
    results,
    analysis,
    ...findings,
  };
  await project.append(({ lastTest }) => {
    test.iteration = (lastTest?.iteration ?? 0) + 1;
    return [{ type: "tested", test }];
  });
  return withSamples(project, test);
}
