import { say } from "../../base/phrase.ts";
import { ProblemList } from "../../files/problem-list.ts";
import type { FileInput, ReadOptions } from "../../files/read-records.ts";
import type { Context } from "../project/context.ts";

export async function addToLibrary(
  context: Context,
  name: string,
  files: FileInput[],
  { engine, encoding }: ReadOptions & { engine?: "sqlite" | "opensearch" },
) {
  const problems = new ProblemList();
  const library = await context.libraries.add(name, problems.read(files, { encoding }), {
    engine,
    signal: context.signal,
    onProgress: (done) => context.notify({ type: "progress", message: say`Indexing ${name}`, done, total: null }),
  });
  return { ...library, ...problems.summary() };
}
