import { canonicalJson } from "../../base/hash.ts";
import { say } from "../../base/phrase.ts";
import { counted } from "../../base/wording.ts";
import { planHistory } from "../../review/plan/plan-history.ts";
import { plannedSearch } from "../../review/plan/planned-searches.ts";
import type { Project } from "../../review/project/project.ts";
import type { CountedSearch } from "../../review/search/counted-searches.ts";
import { blankReceipt, type Receipt, receipted } from "../../review/search/receipt.ts";
import { recordKey } from "../../works/record.ts";
import type { Change, SourceUpdate } from "./outcome.ts";

/** Asking about more would cost a source many requests, for a figure that changes no result. */
const MOST_ASKED = 5000;

const isWhole = ({ status }: Receipt): boolean => status === "ok" || status === "empty";

const keysOf = async ({ journal, id }: Project, { id: search }: Receipt): Promise<Set<string>> =>
  new Set((await journal.found.findings(id, "search", [search])).map(({ record }) => record));

/** Which of these records the earlier query finds today. Undefined when the source cannot tell. */
async function foundByEarlierQuery(project: Project, earlier: Receipt, keys: string[]) {
  const { context, journal, id } = project;
  const plan = (await planHistory(project))[earlier.planVersion - 1]?.plan;
  if (!plan || keys.length === 0) return undefined;
  const { source, query, rendered } = await plannedSearch(context, plan, earlier.database);
  if (!source?.matching || rendered.text !== earlier.query || (keys.length > MOST_ASKED && !source.info.local))
    return undefined;
  const records = (await journal.found.by(id, "key", keys)).map(({ record }) => record);
  const blank = blankReceipt(project, source.info, rendered, "look-up");
  const { receipt, answer } = await receipted(project, blank, async () => {
    const ids = (await source.matching?.(query, records, { signal: context.signal, fresh: true })) ?? [];
    const warnings = [say`Asked only of the ${counted(keys.length, "record")} that an update added or lost.`];
    return { ids, total: ids.length, warnings, requests: 0 };
  });
  await project.append([{ type: "receipt", receipt }]);
  return answer && new Set(answer.ids.map((each) => recordKey(earlier.database, each)));
}

function changeOf(keys: string[], causeOf: (key: string) => "database" | "query" | "unknown"): Change {
  const change = { total: keys.length, database: 0, query: 0, unknown: 0 };
  for (const key of keys) change[causeOf(key)]++;
  return change;
}

/** Sets one source's search against its last whole one. `earlier` holds the project's searches before the update. */
export async function compareSource(project: Project, receipt: Receipt, earlier: CountedSearch[]) {
  const { database: source, databaseName: name, status, retrieved } = receipt;
  const own = earlier.filter(({ receipt: each }) => each.database === source && each.status !== "failed");
  const last = own.findLast((each) => isWhole(each.receipt)) ?? own.at(-1);
  const asSent = ({ query, filtersApplied }: Receipt) => canonicalJson([query, filtersApplied]);
  const queryChanged = !last || asSent(last.receipt) !== asSent(receipt);

  const now = await keysOf(project, receipt);
  const before = last ? await keysOf(project, last.receipt) : new Set<string>();
  const added = [...now.difference(before)];
  const gone = isWhole(receipt) ? [...before.difference(now)] : [];
  const found =
    last && queryChanged ? await foundByEarlierQuery(project, last.receipt, [...added, ...gone]) : undefined;
  const isFound = (key: string) => (queryChanged ? found?.has(key) : now.has(key));

  const summary: SourceUpdate = {
    ...{ source, name, status, retrieved, queryChanged },
    previous: last ? { receipt: last.receipt.id, date: last.date, retrieved: last.receipt.retrieved } : null,
    added:
      status === "failed"
        ? null
        : changeOf(added, (key) => {
            if (!last || isFound(key) === false) return "query";
            return isFound(key) && isWhole(last.receipt) ? "database" : "unknown";
          }),
    gone: isWhole(receipt)
      ? changeOf(gone, (key) => (isFound(key) === undefined ? "unknown" : isFound(key) ? "query" : "database"))
      : null,
  };
  return { summary, now, gone };
}
