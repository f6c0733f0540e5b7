import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { inChunks } from "../../journal/schema.ts";
import { Searchable } from "../../query/evaluate.ts";
import { compileLeniently, loosenedPart } from "../../query/exact-clause.ts";
import { printQuery } from "../../query/write.ts";
import { plannedSearches } from "../plan/planned-searches.ts";
import { edit } from "../project/edit.ts";
import type { Project } from "../project/project.ts";
import { isMainSearch } from "../search/receipt.ts";
import { allReceipts } from "./provenance.ts";
import type { ExactChoice } from "./set-aside.ts";

export const exactEffectSchema = z.object({
  /** The receipt's id. */
  search: z.string(),
  source: z.string(),
  sourceName: z.string(),
  clause: z.string(),
  retrieved: z.number(),
  /** Records whose text shows that they do not meet the clause. */
  failing: z.number(),
  /** Records that are kept because they cannot show it, as when they have no abstract. */
  undecided: z.number(),
  examples: z.array(z.object({ key: z.string(), title: z.string().nullable() })),
  applied: z.boolean(),
});
type ExactEffect = z.infer<typeof exactEffectSchema>;

const MOST_EXAMPLES = 5;

/** Tests what each widened search of the plan as it stands retrieved. */
async function testSearches(project: Project, sources?: string[]): Promise<{ effect: ExactEffect; keys: string[] }[]> {
  const { journal, id, state } = project;
  const receipts = [...(await allReceipts(project)).values()].map(({ receipt }) => receipt).filter(isMainSearch);
  const tested = [];
  for (const { source, query, rendered, info } of await plannedSearches(project.context, state.choices.plan)) {
    if (!source || (sources && !sources.includes(info.id))) continue;
    const part = loosenedPart(query, (clause) => source.render(clause).diagnostics);
    if (!part) continue;
    const [mayMeet, surelyMeets] = [compileLeniently(part, true), compileLeniently(part, false)];
    for (const receipt of receipts.filter((each) => each.database === info.id && each.query === rendered.text)) {
      const found = (await journal.found.findings(id, "search", [receipt.id])).map(({ record }) => record).sort();
      const keys: string[] = [];
      const examples: ExactEffect["examples"] = [];
      let undecided = 0;
      for (const chunk of inChunks(found)) {
        for (const { key, record } of await journal.found.by(id, "key", chunk)) {
          const searchable = new Searchable(record);
          if (surelyMeets(searchable)) continue;
          if (mayMeet(searchable)) undecided++;
          else if (keys.push(key) <= MOST_EXAMPLES) examples.push({ key, title: record.title ?? null });
        }
      }
      const about = { search: receipt.id, source: info.id, sourceName: info.name, clause: printQuery(part) };
      const applied = state.collections.exact?.[receipt.id] !== undefined;
      const effect = { ...about, retrieved: found.length, failing: keys.length, undecided, examples, applied };
      if (found.length > 0) tested.push({ effect, keys });
    }
  }
  return tested;
}

export const previewExact = async (project: Project, sources?: string[]): Promise<ExactEffect[]> =>
  (await testSearches(project, sources)).map(({ effect }) => effect);

/** Sets aside the papers that only a widened clause found. They stay in the journal, and are counted apart. */
export async function applyExact(project: Project, { sources, reason = "" }: { sources?: string[]; reason?: string }) {
  const tested = await testSearches(project, sources);
  if (tested.length === 0) {
    throw new LumenError(
      "not-found",
      "nothing-widened",
      say`No search of the plan as it stands retrieved records with a widened clause.`,
    );
  }
  const exact: Record<string, ExactChoice> = {};
  for (const { effect, keys } of tested) {
    const { search, source, clause, undecided } = effect;
    let entry = 0;
    await project.append([{ type: "exact-clause-tested", search, clause, undecided, failing: keys }]);
    for (const { seq, event } of await project.entries({ types: ["exact-clause-tested"] })) {
      if (event.search === search) entry = seq;
    }
    exact[search] = { source, clause, entry };
  }
  const names = listed([...new Set(tested.map(({ effect }) => effect.sourceName))]);
  await edit(project, () => ({
    summary: say`Applied the exact clause to the records from ${names}`,
    reason,
    patch: { put: { exact } },
  }));
  return tested.map(({ effect }) => ({ ...effect, applied: true }));
}

export async function restoreWidened(
  project: Project,
  { sources, reason = "" }: { sources?: string[]; reason?: string },
) {
  const changed = await edit(project, ({ collections }) => {
    const chosen = Object.entries(collections.exact ?? {}).filter(
      ([, { source }]) => sources?.includes(source) ?? true,
    );
    const exact = Object.fromEntries(chosen.map(([search]) => [search, null]));
    return { summary: say`Restored the papers that an exact clause had set aside`, reason, patch: { put: { exact } } };
  });
  if (!changed) throw new LumenError("not-found", "nothing-set-aside", say`No exact clause has been applied.`);
}
