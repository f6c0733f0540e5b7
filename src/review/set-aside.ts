import type { Project } from "./project.ts";

/** The researcher's choice to hold one search's records to a clause that its source had widened. */
export interface ExactChoice {
  source: string;
  /** In Lumen's syntax. */
  clause: string;
  /** The "exact-clause-tested" entry that lists the records that fail it. */
  entry: number;
}

/** Keys of the records that fail an exact clause, unless another search also found them. A work of only these is set aside. */
export async function failingRecords(project: Project): Promise<Set<string>> {
  const failing = new Map<string, Set<string>>();
  for (const [search, { entry }] of Object.entries(project.state.collections.exact ?? {})) {
    failing.set(search, new Set((await project.entryAt(entry, "exact-clause-tested")).event.failing));
  }
  const keys = new Set([...failing.values()].flatMap((each) => [...each]));
  for (const { search, record } of await project.journal.found.findings(project.id, "record", [...keys])) {
    if (!failing.get(search)?.has(record)) keys.delete(record);
  }
  return keys;
}
