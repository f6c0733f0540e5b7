import type { Diagnostic } from "../base/diagnostic.ts";
import { nameOf } from "../files/open-text.ts";
import { type FileInput, streamRecords } from "../files/read-records.ts";
import type { Context } from "./context.ts";

const MOST_PROBLEMS_LISTED = 100;

export async function addToLibrary(
  context: Context,
  name: string,
  files: FileInput[],
  engine?: "sqlite" | "opensearch",
) {
  const problems: (Diagnostic & { file: string })[] = [];
  let moreProblems = 0;
  async function* batches() {
    for (const file of files) {
      for await (const batch of streamRecords(file)) {
        const listed = batch.problems.slice(0, MOST_PROBLEMS_LISTED - problems.length);
        problems.push(...listed.map((problem) => ({ ...problem, file: nameOf(file) })));
        moreProblems += batch.problems.length - listed.length;
        yield batch.records;
      }
    }
  }
  const library = await context.libraries.add(name, batches(), {
    engine,
    signal: context.signal,
    onProgress: (done) => context.notify({ type: "progress", message: `Indexing ${name}`, done, total: null }),
  });
  return { ...library, problems, moreProblems };
}
