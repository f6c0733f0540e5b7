import { LumenError } from "../base/errors.ts";
import { hashOf } from "../base/hash.ts";
import { say } from "../base/phrase.ts";
import { listOf, plural } from "../base/wording.ts";
import { valueBlob } from "../journal/entry.ts";
import { contentTerms } from "../relevance/terms.ts";
import { DEFAULT_SOURCES } from "../review/plan/source-kinds.ts";
import type { Context } from "../review/project/context.ts";
import { Project } from "../review/project/project.ts";
import { newId } from "../review/search/receipt.ts";
import { completeBrief, emptyBrief } from "./assemble.ts";
import type { Brief, Budget } from "./brief.ts";
import { type Understanding, understand } from "./clarify/clarify.ts";
import { announce } from "./events.ts";
import { Evidence } from "./evidence/evidence.ts";
import { budgetFor, Inquiry } from "./inquiry.ts";
import { Logbook } from "./logbook.ts";
import { Loop } from "./loop.ts";
import { projectSource } from "./project-source.ts";
import { openOwnJournal, QUESTION_JOURNAL, questionHash } from "./question-journal.ts";
import { type AskRequest, type Policy, policySchema } from "./request.ts";
import { extractiveRoles } from "./roles/extractive.ts";
import { modelRoles } from "./roles/model-roles.ts";
import { type QuestionSource, Searcher, searchLimits } from "./searcher.ts";
import { languageOf, type Wording, wordingFor } from "./wording/wording.ts";

/** After this long, what an interrupted attempt found may be out of date. */
const RESUMABLE_MS = 24 * 3600 * 1000;

const openSources = (context: Context, ids: readonly string[] | undefined): Promise<QuestionSource[]> =>
  Promise.all([...new Set(ids?.length ? ids : DEFAULT_SOURCES)].map((id) => context.source(id)));

function announceStart(
  context: Context,
  sources: readonly QuestionSource[],
  budget: Budget,
  model: string | null,
): void {
  const message =
    `Searching ${listOf(sources.map(({ info }) => info.name))}, with ${model ? `the model ${model}` : "no model"}. ` +
    `Budget: ${plural(budget.maxSearches, "search", "searches")}, ${plural(budget.maxIterations, "iteration")} ` +
    `and ${plural(budget.contextCharacters, "character")} to read.`;
  announce(context, message, { stage: "started", sources: sources.map(({ info }) => info.id), budget, model });
}

/** The logbook of the latest attempt at this very request, if that one never finished. */
async function interruptedAttempt(project: Project, request: string): Promise<Logbook | undefined> {
  const attempts = await project.entries({ types: ["ask-started"], newestFirst: true, limit: 50 });
  const last = attempts.find(({ event }) => event.request === request);
  if (!last || Date.now() - Date.parse(last.at) > RESUMABLE_MS) return undefined;
  const later = await project.entries({ types: ["ask-step", "ask-finished"], after: last.seq });
  const own = later.map(({ event }) => event).filter(({ ask }) => ask === last.event.ask);
  if (own.some(({ type }) => type === "ask-finished")) return undefined;
  const steps = own.flatMap((event) => (event.type === "ask-step" ? [[event.step, event.result] as const] : []));
  return new Logbook(project, last.event.ask, new Map(steps));
}

const policyAssumptions = (policy: Policy, wording: Wording): string[] =>
  policySchema
    .keyof()
    .options.flatMap((name) => (policy[name]?.length ? `${wording.policy[name]} ${wording.list(policy[name])}` : []));

/** A paper of a project leads also to the receipts of the searches that first retrieved it. */
async function addFirstReceipts(project: Project, { references }: Brief): Promise<void> {
  const findings = await project.journal.found.findings(
    project.id,
    "record",
    references.flatMap(({ records }) => records),
  );
  for (const { search, record } of findings)
    references.find(({ records }) => records.includes(record))?.receipts.push(search);
}

async function research(
  logbook: Logbook,
  start: Brief,
  { text, focus, timeRange }: Understanding,
  sources: readonly QuestionSource[],
  policy: Policy,
): Promise<Brief> {
  const wording = wordingFor(start.language);
  const searcher = new Searcher(logbook, sources, searchLimits(timeRange, policy));
  const evidence = new Evidence(timeRange, policy);
  const inquiry = new Inquiry({ question: start.question, text, focus, wording }, searcher, evidence, start.budget);
  const roles = start.model
    ? modelRoles(logbook, (role, reason) =>
        start.warnings.push({ code: "model-fallback", message: wording.fallback(role, reason) }),
      )
    : extractiveRoles;
  const conclusion = await new Loop(logbook.project.context, inquiry, roles).run();
  return completeBrief(start, conclusion, evidence, searcher.receipts);
}

/** Answers a question with a brief, or with the clarification that it needs first. */
export async function ask(context: Context, request: AskRequest): Promise<Brief> {
  const { question, policy = {} } = request;
  if (contentTerms(question).length === 0) {
    throw new LumenError("invalid", "no-subject", say`The question has no word to search for.`, {
      next: say`Name its subject.`,
    });
  }
  const named = request.project === undefined ? undefined : await Project.open(context, request.project);
  const overPapers = named !== undefined && !request.sources?.length;
  const sources = overPapers ? [projectSource(named)] : await openSources(context, request.sources);
  const budget = budgetFor(context, sources.length);
  const model = (context.settings.askEnabled && context.model?.name) || null;
  announceStart(context, sources, budget, model);

  const project = named ?? (await openOwnJournal(context, QUESTION_JOURNAL + questionHash(question), question));
  const wording = wordingFor(languageOf(question));
  // The id says which journal holds the brief.
  let logbook = new Logbook(project, newId(`b-${questionHash(question)}`));
  try {
    const understood = await understand(logbook, request, sources, wording);
    const assumptions = [
      wording.sources(sources.map(({ info }) => info.name)),
      ...understood.assumptions,
      ...policyAssumptions(policy, wording),
    ];
    const start = emptyBrief(
      { id: logbook.ask, question, budget, model, resumed: false, assumptions },
      understood,
      wording,
    );
    if (understood.clarification) return start;

    const papers = overPapers ? project.state.groupedAt : null;
    const hash = hashOf([
      question,
      sources.map(({ info }) => info.id),
      start.parameters,
      policy,
      budget,
      model,
      papers,
    ]);
    const interrupted = await interruptedAttempt(project, hash);
    if (interrupted) {
      await logbook.save();
      logbook = interrupted;
      Object.assign(start, { id: logbook.ask, resumed: true });
    } else {
      logbook.note({ type: "ask-started", ask: logbook.ask, question, request: hash });
    }
    const brief = await research(logbook, start, understood, sources, policy);
    if (overPapers) await addFirstReceipts(project, brief);
    const blob = valueBlob("document", brief);
    const { id, status, claims } = brief;
    if (status === "answered" && project.state.choices.stage === "retrieval") {
      logbook.note({ type: "stage-reached", stage: "synthesis" });
    }
    logbook.note({ type: "ask-finished", ask: id, question, status, claims: claims.length, brief: blob.hash }, blob);
    return brief;
  } finally {
    await logbook.save();
  }
}
