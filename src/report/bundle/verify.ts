import { LumenError } from "../../base/errors.ts";
import { canonicalJson } from "../../base/hash.ts";
import { inEnglish, type Prose, say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { FileInput } from "../../files/open-text.ts";
import { Journal } from "../../journal/journal.ts";
import { openScratchDatabase } from "../../journal/open-database.ts";
import { explainStorageError } from "../../journal/storage-error.ts";
import { sourceOverlap } from "../../review/duplicates/list.ts";
import { boxOf } from "../../review/grounding/box.ts";
import type { Context, ProjectJournal } from "../../review/project/context.ts";
import { Project } from "../../review/project/project.ts";
import { projection } from "../../review/project/projection.ts";
import type { WordedReport } from "../document.ts";
import { reportAsMarkdown } from "../render/markdown.ts";
import { buildReport, REPORT_EDITION } from "../report.ts";
import type { BundledReport, Verification } from "./format.ts";
import { BundleFault, entryAt } from "./lines.ts";
import { BundleReader } from "./read.ts";

/** The grounding box's totals against the records, unless a change was still to be counted when the bundle was made. */
async function checkTotals(project: Project, { flow }: WordedReport): Promise<void> {
  const { groupedAt, papersFound } = project.state;
  const [grouped] = await project.entries({ types: ["works-grouped"], after: groupedAt - 1 });
  if (!grouped) return;
  const { identified, duplicates, sources } = await sourceOverlap(project);
  const pairs: [Prose, number | undefined, number][] = [
    [say`records`, papersFound.identified, identified],
    [say`duplicates`, papersFound.duplicates, duplicates],
    [say`papers`, papersFound.unique, flow.main.remaining + flow.other.remaining],
    ...sources.map(({ source, records }): (typeof pairs)[number] => [
      say`records from ${source}`,
      papersFound.perSource[source],
      records,
    ]),
  ];
  for (const [name, stated = 0, counted] of pairs) {
    if (stated === counted) continue;
    const problem = say`It counts ${formatCount(stated)} ${name}, but the journal gives ${formatCount(counted)}.`;
    throw new BundleFault(entryAt(groupedAt), problem);
  }
}

interface Replica {
  journal: ProjectJournal;
  id: string;
  keep: "all" | "publishable";
}

/** Makes a project of the bundle, and gives the report that it amounts to. */
export async function replay(
  context: Context,
  reader: BundleReader,
  { journal, id, keep }: Replica,
): Promise<WordedReport> {
  const { signal, notify } = context;
  try {
    notify({ type: "progress", message: say`Checking the journal and the records` });
    await journal.restore(id, reader.entries(signal), reader.blobs(keep, signal));
    notify({ type: "progress", message: say`Recomputing the counts` });
    const project = await Project.open({ ...context, journal: async () => journal }, id);
    await boxOf(project, 0);
    const report = inEnglish(await buildReport(project));
    await checkTotals(project, report);
    return report;
  } catch (thrown) {
    const error = explainStorageError(thrown);
    if (error instanceof LumenError || signal?.aborted) throw error;
    throw new BundleFault(say`the journal`, say`Its events cannot be replayed.`, error);
  }
}

function compareReports(stated: BundledReport, computed: WordedReport): void {
  if (canonicalJson([stated.flow.main, stated.flow.other]) !== canonicalJson([computed.flow.main, computed.flow.other]))
    throw new BundleFault(say`the report's flow diagram`, say`Its numbers are not those that the journal gives.`);
  if (stated.edition !== REPORT_EDITION) return;
  if (canonicalJson(stated.flow) !== canonicalJson(computed.flow))
    throw new BundleFault(say`the report's flow diagram`, say`Its sources are not those that the journal gives.`);
  const [lines, expected] = [stated.markdown.split("\n"), reportAsMarkdown(computed).split("\n")];
  const at = (lines.length > expected.length ? lines : expected).findIndex((_, at) => lines[at] !== expected[at]);
  if (at < 0) return;
  const [line = "", right = ""] = [lines[at], expected[at]];
  const from = Math.max(0, right.split("").findIndex((letter, place) => letter !== line[place]) - 30);
  const problem = say`It reads "${line.slice(from, from + 80)}" where the journal gives "${right.slice(from, from + 80)}".`;
  throw new BundleFault(say`line ${at + 1} of the report`, problem);
}

export async function verifyBundle(context: Context, file: FileInput, quoted?: string): Promise<Verification> {
  const database = await openScratchDatabase();
  const journal = new Journal(database, projection);
  try {
    return await BundleReader.read(file, async (reader) => {
      const computed = await replay(context, reader, { journal, id: "bundle", keep: "publishable" });
      const { report, digest } = reader.ending;
      compareReports(report, computed);
      reader.checkSeal();
      if (quoted && !digest.startsWith(quoted))
        throw new BundleFault(say`the digest`, say`This is another bundle: its digest is ${digest}, not ${quoted}.`);
      const { lumenBundle: _, ...header } = reader.header;
      const { question, flow } = computed;
      const wordingChecked = report.edition === REPORT_EDITION;
      return {
        valid: true,
        digest,
        ...header,
        ...reader.counts,
        question,
        flow,
        report: report.markdown,
        wordingChecked,
      };
    });
  } catch (error) {
    if (error instanceof BundleFault) return { valid: false, place: error.place, problem: error.problem };
    throw error;
  } finally {
    await database.close();
  }
}
