import type { Diagnostic } from "../../base/diagnostic.ts";
import { LumenError } from "../../base/errors.ts";
import { hashOf } from "../../base/hash.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { counted, listed, sentences } from "../../base/wording.ts";
import type { CitationDirection, Source } from "../../sources/source.ts";
import { type PaperId, parsePaperId } from "../../works/identifiers.ts";
import type { SourceRecord } from "../../works/record.ts";
import { judgedPapers } from "../advice/learner.ts";
import { knownPapers } from "../plan/known-papers.ts";
import { isSearchable } from "../plan/source-kinds.ts";
import type { Project } from "../project/project.ts";
import type { ProjectState } from "../project/state.ts";
import { propose } from "./gate.ts";
import { lookUpPapers } from "./look-up.ts";
import type { Proposal } from "./proposal.ts";
import { type RunResult, runApproved } from "./run.ts";

export const MAX_SEEDS = 1000;

/** What the proposal's searches start from, in their order, so that running or resuming needs no second look-up. */
export interface CitationPlan {
  proposal: Proposal;
  searches: { direction: CitationDirection; seeds: Pick<SourceRecord, "id" | "doi" | "references">[] }[];
}

export interface CitationRequest {
  /** DOIs, PMIDs, arXiv ids or a library's ids. By default, the known papers and those judged relevant. */
  seeds?: string[];
  direction: CitationDirection | "both";
  sources?: string[];
}

/** One paper under each id that it is known by, since a source may know it under only one. */
type Seed = PaperId[];

async function defaultSeeds(project: Project): Promise<Seed[]> {
  const relevant = await judgedPapers(project, (_, isRelevant) => isRelevant === true);
  const idsOf = ({ doi, pmid, arxivId, id }: SourceRecord): Seed => [
    ...[doi, pmid, arxivId].flatMap((each) => (each ? parsePaperId(each) : [])),
    { scheme: "id", value: id },
  ];
  return [...knownPapers(project.state).map((id) => [id]), ...relevant.map(({ record }) => idsOf(record))];
}

async function sourcesFor({ context, state }: Project, named: string[] | undefined): Promise<Source[]> {
  const ids = new Set(named ?? state.choices.plan.sources.filter(isSearchable));
  const sources = await Promise.all([...ids].map((id) => context.source(id)));
  const unable = sources.find(({ citations }) => !citations);
  if (named && unable) {
    throw new LumenError("invalid", "no-citations", say`${unable.info.name} cannot follow citations.`, {
      next: byDoor({
        terminal: "Use openalex, semanticscholar, europepmc or a library.",
        screen: say`Use OpenAlex, Semantic Scholar, Europe PMC or a library.`,
      }),
    });
  }
  const able = sources.filter(({ citations }) => citations);
  return able.length > 0 ? able : [await context.source("openalex")];
}

/** The seeds as the source holds them, and a diagnostic for those that it does not. */
async function resolveSeeds(project: Project, source: Source, seeds: Seed[]) {
  const { receipt, found } = await lookUpPapers(project, source, seeds.flat(), "as seeds of a citation search");
  if (!found) throw new LumenError("failed", "look-up-failed", sentences(...receipt.warnings), { next: receipt.next });
  const held = seeds.map((ids) => found.splice(0, ids.length).find(Boolean));
  const missing = seeds.flatMap(([id], at) => (held[at] || !id ? [] : id.value));
  const message =
    missing.length === 1
      ? say`${source.info.name} did not find ${listed(missing)}, so the search does not start from it.`
      : say`${source.info.name} did not find ${listed(missing)}, so the search does not start from them.`;
  const losses: Diagnostic[] =
    missing.length > 0 ? [{ code: "seed-not-found", severity: "warning", message, effect: "narrower" }] : [];
  const records = new Map(held.flatMap((record) => (record ? [[record.id, record] as const] : [])));
  return { source, losses, records: [...records.values()].sort((a, b) => (a.id < b.id ? -1 : 1)) };
}

/** Seeds share some of their links, so this is an upper bound. Null where the source does not say. */
function linksOf(seeds: SourceRecord[], direction: CitationDirection): number | null {
  const counts = seeds.map((seed) => (direction === "forward" ? seed.citedByCount : seed.references?.length));
  return counts.includes(undefined) ? null : counts.reduce((sum: number, count = 0) => sum + count, 0);
}

const SUMMARIES: Record<CitationRequest["direction"], (papers: Prose, sources: Prose) => Prose> = {
  backward: (papers, sources) => say`Follow citations backward from ${papers} in ${sources}.`,
  forward: (papers, sources) => say`Follow citations forward from ${papers} in ${sources}.`,
  both: (papers, sources) => say`Follow citations backward and forward from ${papers} in ${sources}.`,
};

/** Finds the seeds in each source, and puts the searches from them before the researcher. */
export async function planCitations(project: Project, request: CitationRequest): Promise<Proposal> {
  const seeds = request.seeds?.length ? request.seeds.map((id) => [parsePaperId(id)]) : await defaultSeeds(project);
  if (seeds.length === 0 || seeds.length > MAX_SEEDS) {
    throw new LumenError(
      "invalid",
      "bad-seeds",
      say`A citation search starts from 1 to ${counted(MAX_SEEDS, "paper")}.`,
      {
        next: byDoor({
          terminal: "Name them by DOI or PMID, or add known papers with `lumen known add`.",
          screen: say`Name them by DOI or PMID, or add known papers under “Test and refine”.`,
        }),
      },
    );
  }
  const sources = await sourcesFor(project, request.sources);
  const resolved = await Promise.all(sources.map((source) => resolveSeeds(project, source, seeds)));
  const usable = resolved.filter(({ records }) => records.length > 0);
  const names = (among: typeof resolved) => listed(among.map(({ source }) => source.info.name));
  if (usable.length === 0) {
    throw new LumenError("not-found", "seeds-not-found", say`None of the papers was found in ${names(resolved)}.`, {
      next: byDoor({
        terminal: "Check their ids, or name another source with --source.",
        screen: say`Check their ids, or add a source that holds them.`,
      }),
    });
  }
  const directions = request.direction === "both" ? (["backward", "forward"] as const) : [request.direction];
  const searches = usable.flatMap((each) => directions.map((direction) => ({ ...each, direction })));
  const { planVersion, choices } = project.state;
  const { budget } = choices.plan;
  const unused = resolved.filter((each) => !usable.includes(each));
  const proposal: Proposal = {
    hash: hashOf({
      budget,
      from: searches.map((each) => [each.source.info.id, each.direction, each.records.map(({ id }) => id)]),
    }),
    kind: "citations",
    summary: sentences(
      SUMMARIES[request.direction](counted(seeds.length, "paper"), names(usable)),
      unused.length > 0 && say`None was found in ${names(unused)}.`,
    ),
    planVersion,
    searches: searches.map(({ source, direction, records, losses }) => {
      const links = linksOf(records, direction);
      const papers = records.map(({ doi, id }) => doi ?? id).join(", ");
      return {
        database: source.info.id,
        databaseName: source.info.name,
        query: `${direction === "forward" ? "Forward citation search: works that cite" : "Backward citation search: works cited by"} ${papers}`,
        filtersApplied: [],
        losses,
        link: null,
        manual: false,
        estimatedTotal: links,
        sort: null,
        cost:
          links === null
            ? null
            : (source.citationCost?.(records.length, Math.min(links, budget.maxRecords)) ?? source.cost(links)),
      };
    }),
  };
  const starts = searches.map(({ source, direction, records }) => ({
    direction,
    seeds: records.map(({ id, doi, references }) => ({ id, doi, ...(source.info.local && { references }) })),
  }));
  await project.append([{ type: "citations-planned", plan: { proposal, searches: starts } }]);
  if (project.state.runs[proposal.hash]?.void !== false) await propose(project, proposal);
  return proposal;
}

/** Runs or resumes the planned citation search whose hash begins so, or else the latest one. */
export async function runCitations(project: Project, hash = ""): Promise<RunResult> {
  const { context, state } = project;
  const entries = await project.entries({ types: ["citations-planned"] });
  const plan = entries.findLast(({ event }) => event.plan.proposal.hash.startsWith(hash))?.event.plan;
  if (plan?.proposal.planVersion !== state.planVersion) {
    const message: Prose = plan
      ? say`The plan has changed since this citation search was planned.`
      : say`No such citation search was planned.`;
    throw new LumenError("not-found", "no-citation-plan", message, {
      next: byDoor({
        terminal: "Plan one with `lumen citations`.",
        screen: say`Plan one under Papers, Search further.`,
      }),
    });
  }
  const searches = plan.proposal.searches.map(async ({ database, query, losses }, at) => {
    const source = await context.source(database);
    const { seeds = [], direction = "backward" } = plan.searches[at] ?? {};
    return {
      info: source.info,
      rendered: { text: query, filters: [], diagnostics: losses, link: null },
      mostRecords: source.info.local ? Number.POSITIVE_INFINITY : state.choices.plan.budget.maxRecords,
      async *pages(_mode: unknown, cursor: string | undefined) {
        yield* source.citations?.(seeds, direction, { cursor, signal: context.signal }) ?? [];
      },
    };
  });
  const gated = { proposal: plan.proposal, purpose: "citations", searches: await Promise.all(searches) } as const;
  const result = await runApproved(project, gated);
  // Citation searching checks a search, but only once the plan's own has been made.
  if (result.complete && Object.keys(project.state.searched).length > 0) {
    await project.append([{ type: "stage-reached", stage: "validation" }]);
  }
  return result;
}

/** The hash of a citation search that is approved or unfinished, when no search of the plan is. */
export function dueCitations({ approvals, runs }: ProjectState): string | undefined {
  const due = [
    ...Object.entries(runs).flatMap(([hash, run]) =>
      run.void ? [] : { hash, isCitations: run.searches[0]?.receipt.purpose === "citations" },
    ),
    ...Object.entries(approvals).flatMap(([hash, { kind, standing }]) =>
      standing || kind === "tool" ? [] : { hash, isCitations: kind === "citations" },
    ),
  ];
  return due.every(({ isCitations }) => isCitations) ? due[0]?.hash : undefined;
}
