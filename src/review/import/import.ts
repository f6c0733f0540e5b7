import { LumenError } from "../../base/errors.ts";
import { canonicalJson } from "../../base/hash.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { ProblemList } from "../../files/problem-list.ts";
import type { FileInput, ReadOptions } from "../../files/read-records.ts";
import { recordKey } from "../../works/record.ts";
import { allReceipts } from "../papers/provenance.ts";
import { settle } from "../papers/works.ts";
import { plannedSearch } from "../plan/planned-searches.ts";
import { isSearchable, PLATFORMS, sourceNamed } from "../plan/source-kinds.ts";
import { exclusively } from "../project/exclusively.ts";
import type { Project } from "../project/project.ts";
import { blankReceipt, countVenues, type Receipt, topVenues } from "../search/receipt.ts";
import { recordsReceived } from "../search/retrieval.ts";
import { continues, contradictions, type ImportDetails, type ImportReceipt } from "./import-details.ts";
import { reconcileImport } from "./import-receipt.ts";
import { checkKnownPapers, placeRecords, type ReadFile, readFiles } from "./import-records.ts";

export interface ImportRequest extends ReadOptions {
  source: string;
  files: readonly FileInput[];
  details: ImportDetails;
  /** Another search, even if it looks like an earlier one. */
  newSearch?: boolean;
  /** The details replace those given before. */
  correct?: boolean;
}

const RECORDS_PER_EVENT = 1000;

/** "Google Scholar" and "google-scholar" are one source, and so are "Web of Science" and "wos". */
function sourceId(name: string): string {
  const id = sourceNamed(name).toLowerCase().replace(/\s+/g, "-");
  // Counts are kept in objects by source, and every object already has a "constructor".
  return id in Object.prototype ? `${id}-import` : id;
}

/** Imports that stand, the latest first. */
async function standingImports(project: Project): Promise<ImportReceipt[]> {
  return [...(await allReceipts(project)).values()]
    .flatMap(({ receipt: { imported, ...receipt } }) =>
      imported && imported.withdrawn === undefined ? [{ ...receipt, imported }] : [],
    )
    .reverse();
}

/** The receipt of a search that has no records yet, with the plan's query if the plan has this source. */
async function startReceipt(project: Project, name: string): Promise<ImportReceipt> {
  const id = sourceId(name);
  const { plan } = project.state.choices;
  const isKnown = isSearchable(id) || PLATFORMS.some((platform) => platform === id);
  const planned = isKnown ? await plannedSearch(project.context, plan, id) : undefined;
  const info = planned?.info ?? { id, name, platform: name, kind: "database" };
  const rendered =
    planned && plan.sources.includes(id) ? planned.rendered : { text: null, diagnostics: [], filters: [], link: null };
  const imported = { given: {}, files: [], knownPapers: { found: [], missed: [] } };
  return { ...blankReceipt(project, info, rendered, "import"), reported: true, imported };
}

function withDetails(receipt: ImportReceipt, details: ImportDetails): ImportReceipt {
  const given: ImportDetails = { ...receipt.imported.given };
  for (const [name, value] of Object.entries(details)) if (value !== undefined) Object.assign(given, { [name]: value });
  const { database = receipt.databaseName, platform = receipt.platform, query = receipt.query } = given;
  // What Lumen knows of the plan's query does not hold for another.
  const ofQuery = query === receipt.query ? {} : { query, losses: [], filtersApplied: [], link: null };
  return { ...receipt, ...ofQuery, databaseName: database, platform, imported: { ...receipt.imported, given } };
}

const holds = (receipt: ImportReceipt, { file }: ReadFile): boolean =>
  receipt.imported.files.some(({ hash }) => hash === file.hash);

/** The earlier search that this request adds to or speaks of, if any. */
function searchMeant(request: ImportRequest, blank: ImportReceipt, imports: ImportReceipt[], read: ReadFile[]) {
  const { details, correct } = request;
  const ofSource = imports.filter(({ database }) => database === blank.database);
  const holder = ofSource.find((receipt) => read.some((file) => holds(receipt, file)));
  const isOnlyDetails = read.length === 0 && (details.hits !== 0 || ofSource[0]?.retrieved === 0);
  const named = holder ?? (correct || isOnlyDetails ? ofSource[0] : undefined);
  const differing = named && !correct ? contradictions(named.imported.given, details) : [];
  if (named && differing.length > 0) {
    const message = say`This was imported before, in search ${named.id}, with another ${listed(differing.map((name) => DETAIL_NAMES[name]))}.`;
    const next = byDoor({
      terminal: "Add --correct to replace what was given then, or --new-search if this is another search.",
      screen: say`Give the same details as then, or take that import back first.`,
    });
    throw new LumenError("invalid", "details-differ", message, { next });
  }
  return named ?? ofSource.find((receipt) => read.length > 0 && continues(receipt, details, blank.query));
}

const DETAIL_NAMES = {
  database: say`database`,
  platform: say`platform`,
  kind: say`kind of source`,
  searchedOn: say`date`,
  query: say`query`,
  hits: say`hit count`,
};

async function addFiles(project: Project, search: ImportReceipt, files: ReadFile[], start: number): Promise<Receipt> {
  const records = await placeRecords(
    project,
    search.database,
    files.flatMap((file) => file.records),
  );
  const { found } = project.journal;
  const earlier = new Set((await found.findings(project.id, "search", [search.id])).map(({ record }) => record));
  const added = records.filter(({ id }) => !earlier.has(recordKey(search.database, id)));
  const pages = [];
  for (let at = 0; at < records.length; at += RECORDS_PER_EVENT) {
    pages.push(recordsReceived(search, records.slice(at, at + RECORDS_PER_EVENT)));
  }
  project.context.signal?.throwIfAborted();
  project.context.notify({ type: "progress", message: say`Storing and deduplicating` });
  await project.append(
    pages.map(({ event }) => event),
    { blobs: pages.flatMap(({ blobs }) => blobs) },
  );
  const draft = reconcileImport({
    ...search,
    timestamp: new Date().toISOString(),
    actor: project.context.actor,
    retrieved: earlier.size + added.length,
    topVenues: topVenues(countVenues(added, new Map(search.topVenues.map(({ name, count }) => [name, count])))),
    imported: {
      ...search.imported,
      files: [...search.imported.files, ...files.map(({ file }) => file)],
      knownPapers: await checkKnownPapers(project, search.id),
    },
    durationMs: search.durationMs + Math.round(performance.now() - start),
  });
  const [receipt = draft] = await settle(project, [draft]);
  return receipt;
}

/** Makes exported files a search of the project. Nothing is written until every file has been read. */
export async function importFiles(project: Project, request: ImportRequest) {
  const start = performance.now();
  const problems = new ProblemList();
  const read = await readFiles(project.context, request.files, problems, request);
  return exclusively(project, async () => {
    const blank = await startReceipt(project, request.source);
    const imports = request.newSearch ? [] : await standingImports(project);
    // Files with no records all have the same hash, whatever search they come from.
    const holderOf = (file: ReadFile) =>
      imports.find((each) => holds(each, file) && (file.records.length > 0 || each.database === blank.database));
    const fresh = read.filter(
      (each) => !holderOf(each) && read.find(({ file }) => file.hash === each.file.hash) === each,
    );
    const earlier = searchMeant(request, blank, imports, read);
    if (!earlier && read.length === 0 && request.details.hits !== 0) {
      const next = byDoor({
        terminal: "Name the exported files, or give --hits 0 for a search that found nothing.",
        screen: say`Choose the exported files, or give 0 hits for a search that found nothing.`,
      });
      throw new LumenError("invalid", "no-files", say`There is nothing to import.`, { next });
    }
    const search = withDetails(earlier ?? blank, request.details);
    const hasNews = earlier && canonicalJson(search.imported.given) !== canonicalJson(earlier.imported.given);
    const unchanged = fresh.length > 0 || hasNews ? undefined : (earlier ?? read.map(holderOf)[0]);
    return {
      receipt: unchanged ?? (await addFiles(project, search, fresh, start)),
      changed: !unchanged,
      continued: earlier !== undefined,
      repeatedFiles: read.filter((file) => !fresh.includes(file)).map(({ file }) => file.name),
      ...problems.summary(),
    };
  });
}
