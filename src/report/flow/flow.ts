import { z } from "zod";
import { say, type Worded } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { failingRecords } from "../../review/papers/set-aside.ts";
import type { Project } from "../../review/project/project.ts";
import { type CountedSearch, wasAnswered } from "../../review/search/counted-searches.ts";
import { isOtherMethod, ROUTES } from "../../review/search/routes.ts";
import { splitRecordKey } from "../../works/record.ts";
import { groupBy, sum } from "../prose.ts";

const lineSchema = z.object({
  route: z.enum(ROUTES),
  source: z.string(),
  name: proseSchema,
  platform: z.string(),
  /** Distinct records, however many of its searches retrieved them. */
  records: z.number(),
});
export type FlowLine = Worded<z.infer<typeof lineSchema>>;

const columnSchema = z.object({
  identified: z.number(),
  /** For other methods, also the papers that a database or register had found. */
  duplicates: z.number(),
  /** Papers set aside by an exact clause. */
  excludedAutomatic: z.number(),
  /** Always `identified` less the two above. */
  remaining: z.number(),
});

/** The identification part of PRISMA 2020. The two columns' `remaining` add up to the papers exported. */
export const flowSchema = z.object({
  lines: z.array(lineSchema),
  /** Databases and registers. */
  main: columnSchema,
  other: columnSchema,
});
export type Flow = Worded<z.infer<typeof flowSchema>>;

export interface Tally {
  flow: z.infer<typeof flowSchema>;
  /** The records that each search adds to its line of the flow, by the receipt's id. */
  counted: Map<string, number>;
  /** Records that only a search with an earlier query retrieved. */
  fromEarlierQueries: number;
}

/** What one line of the flow stands for. One platform may be searched for several databases. */
export const lineKey = ({ route, receipt }: CountedSearch): string =>
  JSON.stringify([route, receipt.database, receipt.databaseName, receipt.platform]);

/** The search that each record is counted under in one column: the first to retrieve it, a short run coming last. */
async function credit({ journal, id }: Project, searches: CountedSearch[]) {
  const isShort = ({ receipt }: CountedSearch) => Number(receipt.purpose === "short-run");
  const latestQuery = new Map(searches.map((search) => [lineKey(search), search.receipt.query]));
  const credited = new Map<string, CountedSearch>();
  const current = new Set<string>();
  for (const search of searches.toSorted((a, b) => isShort(a) - isShort(b))) {
    const isCurrent = search.receipt.reported || latestQuery.get(lineKey(search)) === search.receipt.query;
    for (const { record } of await journal.found.findings(id, "search", [search.receipt.id])) {
      if (!credited.has(record)) credited.set(record, search);
      if (isCurrent) current.add(record);
    }
  }
  return { credited, current };
}

export async function tally(project: Project, searches: CountedSearch[]): Promise<Tally> {
  const answered = searches.filter(wasAnswered);
  const inColumn = (isOther: boolean) => answered.filter(({ route }) => isOtherMethod(route) === isOther);
  const [main, other] = [await credit(project, inColumn(false)), await credit(project, inColumn(true))];
  const failing = await failingRecords(project);
  const counted = new Map<string, number>();
  const add = (counts: Map<string, number>, name: string) => counts.set(name, (counts.get(name) ?? 0) + 1);
  // A record outlives the withdrawal of its import when a search that has no receipt yet holds it too.
  const unreceipted = new Map<string, number>();
  const [inMain, kept, works] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let fromEarlierQueries = 0;
  for await (const page of project.journal.placements.outlines(project.id)) {
    for (const { key, work, pending } of page) {
      if (pending !== null) continue;
      const [byMain, byOther] = [main.credited.get(key), other.credited.get(key)];
      if (byMain) add(counted, byMain.receipt.id);
      if (byOther) add(counted, byOther.receipt.id);
      if (!byMain && !byOther) add(unreceipted, splitRecordKey(key).source);
      if (byMain && !main.current.has(key)) fromEarlierQueries++;
      if (byMain || !byOther) inMain.add(work);
      if (!failing.has(key)) kept.add(work);
      works.add(work);
    }
  }
  const lines = groupBy(answered, lineKey).map((group): z.infer<typeof lineSchema> => {
    const [{ route, receipt }] = group;
    const records = sum(group.map((each) => counted.get(each.receipt.id) ?? 0));
    return { route, source: receipt.database, name: receipt.databaseName, platform: receipt.platform, records };
  });
  for (const [source, records] of [...unreceipted].sort())
    lines.push({ route: "database", source, name: say`${source}, search not finished`, platform: source, records });

  function column(isOther: boolean): Flow["main"] {
    const identified = sum(lines.filter(({ route }) => isOtherMethod(route) === isOther).map(({ records }) => records));
    const own = [...works].filter((work) => inMain.has(work) !== isOther);
    const remaining = own.filter((work) => kept.has(work)).length;
    return { identified, duplicates: identified - own.length, excludedAutomatic: own.length - remaining, remaining };
  }
  return { flow: { lines, main: column(false), other: column(true) }, counted, fromEarlierQueries };
}
