import { z } from "zod";
import { say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { counted } from "../../base/wording.ts";
import { findThemes } from "../../relevance/themes.ts";
import type { SourceRecord } from "../../works/record.ts";
import { labelOf, paperLabelSchema } from "../advice/suggestion.ts";
import { workIds, worksOf } from "../papers/works.ts";
import type { Project } from "../project/project.ts";

const MOST_PAPERS = 3000;
const MOST_THEMES = 8;
const EXAMPLES = 5;
/** A theme is thin below this share of an even split. */
const THIN = 0.4;

export const themesSchema = z.object({
  /** Which papers the sizes count. */
  basis: proseSchema,
  /** How many those are. */
  counted: z.number(),
  themes: z.array(
    z.object({
      label: z.string(),
      terms: z.array(z.string()),
      papers: z.number(),
      thin: z.boolean(),
      /** The most typical first. Each id is a record key. */
      examples: z.array(paperLabelSchema),
    }),
  ),
});

/** The project's papers grouped by their words, with the most typical records of each theme. */
export async function groupPapers(
  project: Project,
): Promise<z.infer<typeof themesSchema> & { typical: SourceRecord[] }> {
  const { unique } = project.state.papersFound;
  const step = Math.max(1, Math.ceil(unique / MOST_PAPERS));
  const sample = await worksOf(
    project,
    (await workIds(project)).filter((_, at) => at % step === 0),
  );
  const records = new Map(sample.map(({ id, record }): [string, SourceRecord] => [id, { ...record, id }]));
  const found = findThemes([...records.values()], {
    most: Math.min(MOST_THEMES, Math.ceil(Math.sqrt(records.size / 2))),
  });
  const typical = found.map(({ ids }) => ids.slice(0, EXAMPLES).flatMap((id) => records.get(id) ?? []));
  return {
    basis: step === 1 ? say`all ${counted(records.size, "paper")}` : say`one in ${step} of ${counted(unique, "paper")}`,
    counted: records.size,
    themes: found.map(({ label, terms, ids }, index) => ({
      label,
      terms,
      papers: ids.length,
      thin: ids.length < Math.max(3, (THIN * records.size) / found.length),
      examples: (typical[index] ?? []).map((record) => labelOf(record.id, record)),
    })),
    typical: typical.flat(),
  };
}
