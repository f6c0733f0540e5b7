import { z } from "zod";
import { demand } from "../base/input-problems.ts";
import { say } from "../base/phrase.ts";
import { printQuery } from "../query/write.ts";
import { checkSchema, checkSources } from "../review/doctor.ts";
import { boxSchema, viewBox } from "../review/grounding/box.ts";
import { applyExact, exactEffectSchema, previewExact, restoreWidened } from "../review/papers/exact.ts";
import { checkRetractions, retractionCheckSchema } from "../review/papers/retractions.ts";
import { MAX_SEEDS, planCitations, runCitations } from "../review/search/citations.ts";
import { proposalSchema } from "../review/search/proposal.ts";
import { reason } from "./common.ts";
import { operation, projectOperation } from "./operation.ts";
import { runResultSchema } from "./searches.ts";

const sourceIds = z.array(z.string()).min(1).max(100).optional();

export const sourceOperations = {
  doctor: operation({
    description: "Make one tiny request of each source, and say what works.",
    access: "anyone",
    effect: "search",
    input: z.strictObject({ sources: sourceIds.describe("By default, every source and library.") }),
    output: z.object({ ok: z.boolean(), checks: z.array(checkSchema) }),
    async run(context, { sources }) {
      const checks = await checkSources(context, sources);
      return { ok: checks.every(({ status }) => status === "ok"), checks };
    },
  }),

  lookUpHeadings: operation({
    description: "The MeSH headings for a word or phrase, from PubMed, each with its entry terms and its clause.",
    access: "anyone",
    effect: "search",
    input: z.strictObject({
      text: z
        .string()
        .max(200)
        .regex(/[\p{L}\p{N}]/u, demand(say`Give a word or phrase`)),
    }),
    output: z.object({
      headings: z.array(z.object({ name: z.string(), entryTerms: z.array(z.string()), clause: z.string() })),
    }),
    async run(context, { text }) {
      const found = (await (await context.source("pubmed")).headings?.(text, { signal: context.signal })) ?? [];
      const clauseOf = (name: string) =>
        printQuery({ kind: "heading", vocabulary: "mesh", name, explode: true, major: false, subheadings: [] });
      return { headings: found.map((heading) => ({ ...heading, clause: clauseOf(heading.name) })) };
    },
  }),

  planCitations: projectOperation({
    description: "Plan a search of what some papers cite and what cites them, and put it before the researcher.",
    access: "anyone",
    effect: "search",
    input: {
      seeds: z
        .array(z.string().trim().min(1).max(500))
        .max(MAX_SEEDS)
        .optional()
        .describe("DOIs, PMIDs, arXiv ids or a library's ids. By default, the known papers and those judged relevant."),
      direction: z.enum(["backward", "forward", "both"]).default("both"),
      sources: sourceIds.describe("By default, those of the plan that can follow citations, else OpenAlex."),
    },
    output: z.object({ proposal: proposalSchema, approved: z.boolean() }),
    async run(project, input) {
      const proposal = await planCitations(project, input);
      return { proposal, approved: !project.state.waiting[proposal.hash] };
    },
  }),

  runCitations: projectOperation({
    description: "Run an approved citation search, or resume one that stopped. Without approval it fails and waits.",
    access: "anyone",
    effect: "search",
    resumable: true,
    input: { proposal: z.string().min(8).optional().describe("Its hash, or the start of it. By default, the latest.") },
    output: runResultSchema,
    run: async (project, { proposal }) => ({ ...(await runCitations(project, proposal)), box: await viewBox(project) }),
  }),

  previewExact: projectOperation({
    description: "Where a source widened a clause, which of the retrieved records fail the clause as written.",
    access: "anyone",
    effect: "read",
    heavy: true,
    input: { sources: sourceIds },
    output: z.object({ searches: z.array(exactEffectSchema) }),
    run: async (project, { sources }) => ({ searches: await previewExact(project, sources) }),
  }),

  applyExact: projectOperation({
    description: "Set aside the papers that only a widened clause found. They are counted apart, and it can be undone.",
    access: "researcher",
    effect: "write",
    input: { sources: sourceIds, reason },
    output: z.object({ searches: z.array(exactEffectSchema), box: boxSchema }),
    run: async (project, input) => ({ searches: await applyExact(project, input), box: await viewBox(project) }),
  }),

  restoreWidened: projectOperation({
    description: "Bring back the papers that an exact clause set aside.",
    access: "researcher",
    effect: "write",
    input: { sources: sourceIds, reason },
    output: boxSchema,
    async run(project, input) {
      await restoreWidened(project, input);
      return viewBox(project);
    },
  }),

  checkRetractions: projectOperation({
    description: "Ask Crossref which of the project's papers have been retracted. They are flagged, not removed.",
    access: "anyone",
    effect: "search",
    input: {},
    output: retractionCheckSchema,
    run: checkRetractions,
  }),
};
