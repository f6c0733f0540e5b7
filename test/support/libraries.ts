import { onTestFinished } from "vitest";
import { openLibraries } from "../../src/library/libraries.ts";
import { scratchFolder } from "./scratch.ts";

export async function* batchesOf(...batches) {
  yield* batches;
}

/** Libraries that are closed when the test ends, in an empty home unless one is given. */
export function scratchLibraries({ home = scratchFolder(), settings = {} } = {}) {
  const libraries = openLibraries({ home, settings });
  onTestFinished(() => libraries.close());
  return libraries;
}

/** The source `library:NAME`, holding these records. */
export async function libraryOf(records, name = "test") {
  const libraries = scratchLibraries();
  await libraries.add(name, batchesOf(records));
  return libraries.source(name);
}
