import { z } from "zod";
import { type Prose, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { flatOperands } from "../../query/shape.ts";
import { finalQuery } from "../../query/strategy.ts";
import { allOf, nodesOf, type Query } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";
import { printQuery } from "../../query/write.ts";
import { wordVariants } from "../draft/word-variants.ts";
import { withLimits } from "../plan/plan.ts";
import { plannedSearches, strategyOf } from "../plan/planned-searches.ts";
import type { Project } from "../project/project.ts";
import { blankReceipt, receipted } from "../search/receipt.ts";

const MOST_FRAMINGS = 4;
const MOST_VARIANTS = 20;

export const scopingSchema = z.object({
  stage: z.literal("scoping"),
  /** Other forms of the strategy's words that it does not search for. */
  variants: z.array(z.object({ term: z.string(), variants: z.array(z.string()) })),
  /** The question whole, and without each of its concepts, counted in every source that Lumen can search. */
  framings: z.array(
    z.object({ label: proseSchema, query: z.string(), counts: z.record(z.string(), z.number().nullable()) }),
  ),
});

function missingVariants(query: Query): z.infer<typeof scopingSchema>["variants"] {
  const terms = new Set(nodesOf(query).flatMap((node) => (node.kind === "term" ? [node.text.toLowerCase()] : [])));
  return [...terms]
    .filter((term) => !hasWildcard(term))
    .map((term) => ({ term, variants: wordVariants(term).filter((variant) => !terms.has(variant)) }))
    .filter(({ variants }) => variants.length > 0)
    .slice(0, MOST_VARIANTS);
}

function framingsOf(query: Query): { label: Prose; query: Query }[] {
  const concepts = query.kind === "and" ? flatOperands("and", query.operands) : [];
  const wider = concepts.map((concept) => {
    const name = nodesOf(concept).find((node) => node.kind === "term")?.text ?? printQuery(concept);
    return { label: say`Without "${name}"`, query: allOf(concepts.filter((other) => other !== concept)) };
  });
  return [{ label: say`As planned`, query }, ...wider.slice(0, MOST_FRAMINGS)];
}

export async function scope(project: Project): Promise<z.infer<typeof scopingSchema>> {
  const { plan } = project.state.choices;
  const whole = finalQuery(strategyOf(plan.strategy, "lumen").strategy);
  const framings = framingsOf(whole).map((framing) => ({ ...framing, counts: {} as Record<string, number | null> }));
  const sources = (await plannedSearches(project.context, plan)).flatMap(({ source, query: own }) =>
    source?.info.boolean ? [{ source, own }] : [],
  );
  await Promise.all(
    sources.map(async ({ source, own }) => {
      // The other framings are of the common strategy, so they say nothing of a source that has its own.
      for (const { query: framed, counts } of source.info.id in plan.overrides ? framings.slice(0, 1) : framings) {
        const query = framed === whole ? own : withLimits(framed, plan.limits);
        const blank = blankReceipt(project, source.info, source.render(query), "preview");
        const { receipt } = await receipted(project, blank, () =>
          source.count(query, { signal: project.context.signal }),
        );
        await project.append([{ type: "receipt", receipt }]);
        counts[source.info.id] = receipt.resultsCount;
        if (receipt.failure) return;
      }
    }),
  );
  const unknown = Object.fromEntries(sources.map(({ source }) => [source.info.id, null]));
  return {
    stage: "scoping",
    variants: missingVariants(whole),
    framings: framings.map(({ label, query, counts }) => ({
      label,
      query: printQuery(query),
      counts: { ...unknown, ...counts },
    })),
  };
}
