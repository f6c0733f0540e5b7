import { say } from "../../base/phrase.ts";
import { changeKnownPapers } from "../plan/known-papers.ts";
import type { Context } from "../project/context.ts";
import { listProjects, Project } from "../project/project.ts";
import { startProject } from "../project/start-project.ts";
import { sampleRecords } from "./sample-records.ts";

const LIBRARY = "fictional-sample";
const PROJECT = "sample";

/** A project whose first strategy is too broad for its small library, so that there is something to refine. */
export async function createSample(context: Context): Promise<Project> {
  if (!(await context.libraries.list()).some(({ name }) => name === LIBRARY)) {
    await context.libraries.add(LIBRARY, ReadableStream.from([sampleRecords()]));
  }
  if ((await listProjects(context)).includes(PROJECT)) return Project.open(context, PROJECT);
  const { project } = await startProject(context, {
    project: PROJECT,
    question: "Do nudges reduce antibiotic prescribing in primary care? (fictional sample)",
    sources: [`library:${LIBRARY}`],
    strategy:
      "1. antibiotic* OR antimicrobial*  // antibiotics\n2. prescrib* OR prescription*  // prescribing\n3. #1 OR #2",
    syntax: "lumen",
    advisedRange: { low: 20, high: 200 },
    assumptions: [say`Every record here is fictional. The library is small, so the advised range is 20 to 200 hits.`],
  });
  await changeKnownPapers(
    project,
    "add",
    [1, 2, 3, 4, 5].map((number) => `fictional-${number}`),
  );
  return project;
}
