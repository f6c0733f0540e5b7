import { LumenError } from "../../base/errors.ts";
import { hashOf } from "../../base/hash.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { repeatedBy } from "../grounding/effort.ts";
import { type PlannedSearch, plannedSearches } from "../plan/planned-searches.ts";
import { requireResearcher } from "../project/context.ts";
import type { Project } from "../project/project.ts";
import { currentTest, type ProjectState } from "../project/state.ts";
import type { Approval, Proposal } from "./proposal.ts";

/** What running the plan as it stands would send and cost. Sends nothing. */
export async function previewPlan(project: Project): Promise<{ proposal: Proposal; searches: PlannedSearch[] }> {
  const { choices, planVersion } = project.state;
  const { limits, budget } = choices.plan;
  const summary = currentTest(project.state);
  const tested = summary ? (await project.entryAt(summary.seq, "tested")).event.test.results : {};
  const searches = await plannedSearches(project.context, choices.plan);
  const proposal: Proposal = {
    hash: hashOf({
      queries: searches.map(({ info, rendered }) => [info.id, rendered.text, rendered.filters]),
      limits,
      budget,
    }),
    kind: "plan",
    summary: say`Search ${listed(searches.map(({ info }) => info.name))} with plan version ${planVersion}.`,
    planVersion,
    searches: searches.map(({ info, source, rendered, mostRecords }) => {
      const estimatedTotal = tested[info.id]?.estimatedTotal ?? null;
      const records = estimatedTotal ?? source?.info.cap ?? null;
      const known = source && records !== null && (estimatedTotal !== null || !source.info.boolean);
      return {
        database: info.id,
        databaseName: info.name,
        query: rendered.text,
        filtersApplied: rendered.filters,
        losses: rendered.diagnostics,
        link: rendered.link,
        manual: !source,
        repeats: repeatedBy(project.state.effort, {
          database: info.id,
          query: rendered.text,
          filtersApplied: rendered.filters,
        }),
        estimatedTotal,
        sort: tested[info.id]?.sort ?? null,
        cost: known ? source.cost(Math.min(records, mostRecords)) : null,
      };
    }),
  };
  return { proposal, searches };
}

/** Puts a proposal before the researcher, unless it is there or approved already. */
export async function propose(project: Project, proposal: Proposal): Promise<void> {
  const isNews = ({ waiting, approvals, planVersion }: ProjectState) =>
    !waiting[proposal.hash] && !approvals[proposal.hash] && planVersion === proposal.planVersion;
  if (isNews(project.state)) await project.append((state) => (isNews(state) ? [{ type: "proposed", proposal }] : []));
}

/** The least of a hash that names a proposal. With fewer digits, an agent could make another that begins the same. */
export const SHORT_HASH = 12;

export function approvalNeeded(project: Project, { kind, hash }: Pick<Proposal, "kind" | "hash">): LumenError {
  const command = `lumen approve --project ${project.id} --proposal ${hash.slice(0, SHORT_HASH)}`;
  const message =
    kind === "plan"
      ? say`Plan version ${project.state.planVersion} has no approval to run.`
      : say`This search has no approval to run.`;
  return new LumenError("waiting", "approval-required", message, {
    next: byDoor({
      terminal: `A researcher approves it with \`${command}\` or in the web app. An approval covers one run of one exact plan.`,
      screen: say`A researcher approves it with “Review and approve”. An approval covers one run of one exact plan.`,
    }),
  });
}

const changedSinceShown = () =>
  new LumenError("conflict", "plan-changed", say`That is no longer what would be run: the plan has changed.`, {
    next: say`Look at the plan again, then approve it.`,
  });

/** The plan, or the waiting proposal whose hash begins so. */
async function chooseProposal(project: Project, hash: string | undefined): Promise<Proposal> {
  const waiting = Object.values(project.state.waiting).map(({ proposal }) => proposal);
  const other = hash && waiting.find((proposal) => proposal.kind !== "plan" && proposal.hash.startsWith(hash));
  if (other) return other;
  const { proposal } = await previewPlan(project);
  if (hash && !proposal.hash.startsWith(hash)) throw changedSinceShown();
  return proposal;
}

/** The verdict on the plan as it stands, when that is outside the advised range. */
export function adverseVerdict(state: ProjectState): Approval["overrides"] {
  const broadness = currentTest(state)?.broadness ?? null;
  return broadness === "APPROPRIATE" ? null : broadness;
}

export interface ApprovalRequest {
  /** The hash of what the researcher was shown. Without it, the plan as it stands. */
  proposal?: string;
  reason?: string;
  shortRun?: boolean;
  standing?: boolean;
}

export async function approve(
  project: Project,
  request: ApprovalRequest,
): Promise<{ approval: Approval; proposal: Proposal }> {
  const { actor } = project.context;
  requireResearcher(project.context, say`Only a researcher may approve a search.`);
  const proposal = await chooseProposal(project, request.proposal);
  const mode = request.shortRun ? "short" : "full";
  const reason = request.reason?.trim() || null;
  // A short run is itself a way to look into an adverse verdict, so it needs no reason.
  const overrides = proposal.kind === "plan" && mode === "full" ? adverseVerdict(project.state) : null;
  if (overrides && !reason) {
    const message =
      overrides === "TOO_BROAD"
        ? say`The test found this search too broad.`
        : say`The test found this search too narrow.`;
    throw new LumenError("invalid", "reason-required", message, {
      next: byDoor({
        terminal: 'Refine it, or approve it as it is with --reason "why". The reason is logged and reported.',
        screen: say`Refine it, or give a reason and approve it as it is. The reason is logged and reported.`,
      }),
    });
  }
  const approval: Approval = {
    hash: hashOf({ proposal: proposal.hash, mode }),
    mode,
    standing: request.standing ?? false,
    reason,
    overrides,
    by: actor,
    at: new Date().toISOString(),
  };
  await project.append(({ planVersion }) => {
    if (planVersion !== proposal.planVersion) throw changedSinceShown();
    return [{ type: "approved", approval, proposal }];
  });
  return { approval, proposal };
}

/** Turns down a waiting proposal, or withdraws an approval. */
export async function decline(
  project: Project,
  { proposal, reason = "", key }: ApprovalRequest & { key?: string },
): Promise<void> {
  await project.append(
    ({ waiting, approvals, runs }) => {
      const hashes = Object.keys({ ...waiting, ...approvals, ...runs }).filter((hash) =>
        hash.startsWith(proposal ?? ""),
      );
      if (hashes.length === 0)
        throw new LumenError("not-found", "nothing-to-decline", say`Nothing is waiting or approved.`);
      return hashes.map((hash) => ({ type: "declined", proposal: hash, reason }));
    },
    { key: key && `caller ${key}` },
  );
}
