import type { Project } from "../project/project.ts";
import type { Receipt } from "../search/receipt.ts";
import { allReceipts } from "./provenance.ts";

/** The researcher's choice to hold one search's records to a clause that its source had widened. */
export interface ExactChoice {
  source: string;
  /** In Lumen's syntax. */
  clause: string;
  /** The "exact-clause-tested" entry that lists the records that fail it. */
  entry: number;
}

/** The keys of the records that fail each choice, by the id of its search. */
export async function failingBySearch(project: Project, choices: Record<string, ExactChoice> = {}) {
  const failing = new Map<string, Set<string>>();
  for (const [search, { entry }] of Object.entries(choices)) {
    failing.set(search, new Set((await project.entryAt(entry, "exact-clause-tested")).event.failing));
  }
  return failing;
}

/** The ids of the searches, ended or not, that sent the same query to the same source as one of `searches`. */
async function repeatsOf(project: Project, searches: string[]): Promise<Set<string>> {
  const running = Object.values(project.state.runs).flatMap((run) => run.searches);
  const receipts = [...(await allReceipts(project)).values(), ...running].map(({ receipt }) => receipt);
  const sent = ({ database, query }: Receipt) => `${database} ${query}`;
  const queries = new Set(receipts.filter(({ id }) => searches.includes(id)).map(sent));
  return new Set(receipts.filter((receipt) => queries.has(sent(receipt))).map(({ id }) => id));
}

/** Keys of the records that fail an exact clause, unless another query also found them. A work of only these is set aside. */
export async function failingRecords(project: Project): Promise<Set<string>> {
  const failing = await failingBySearch(project, project.state.collections.exact);
  const keys = new Set([...failing.values()].flatMap((each) => [...each]));
  if (keys.size === 0) return keys;
  const repeats = await repeatsOf(project, [...failing.keys()]);
  for (const { search, record } of await project.journal.found.findings(project.id, "record", [...keys])) {
    if (!(failing.get(search)?.has(record) ?? repeats.has(search))) keys.delete(record);
  }
  return keys;
}
