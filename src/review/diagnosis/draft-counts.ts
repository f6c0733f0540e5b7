import { z } from "zod";
import { diagnosticSchema } from "../../base/diagnostic.ts";
import type { Prose } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { distinct } from "../../base/wording.ts";
import { readStrategy } from "../../query/read.ts";
import type { SyntaxId } from "../../query/syntaxes/registry.ts";
import type { Project } from "../project/project.ts";
import { failureOf } from "../search/receipt.ts";
import { lineCountSchema } from "./diagnosis.ts";
import { countLines } from "./lines.ts";

export const draftCountsSchema = z.object({
  syntax: z.string(),
  diagnostics: z.array(diagnosticSchema),
  /** By library. Empty when the text cannot be read, or the plan has no library. */
  sources: z.record(z.string(), z.array(lineCountSchema)),
  /** Why a library's counts are unknown. */
  warnings: z.array(proseSchema),
});

/** Counts an unsaved strategy in the plan's libraries. Nothing is sent anywhere, and nothing is recorded. */
export async function countDraft(
  { context, state }: Project,
  text: string,
  wanted: SyntaxId | undefined,
): Promise<z.infer<typeof draftCountsSchema>> {
  const { strategy, syntax, diagnostics } = readStrategy(text, { syntax: wanted });
  const { plan } = state.choices;
  const sources: z.infer<typeof draftCountsSchema>["sources"] = {};
  const warnings: Prose[] = [];
  for (const id of plan.sources.filter((each) => each.startsWith("library:"))) {
    if (!strategy) break;
    const source = await context.source(id);
    sources[id] = await countLines(strategy, plan.limits, async (query) => {
      try {
        const { total, shortfall } = await source.count(query, { signal: context.signal });
        if (shortfall) warnings.push(shortfall);
        return shortfall ? null : total;
      } catch (error) {
        warnings.push(failureOf(error, context.signal).failure.message);
        return null;
      }
    });
  }
  return { syntax, diagnostics, sources, warnings: distinct(warnings) };
}
