import type { Blob } from "../journal/entry.ts";
import { projectExists } from "../journal/journal.ts";
import { contentTerms } from "../relevance/terms.ts";
import { DEFAULT_SOURCES, isSearchable, sourceNamed } from "../review/plan/source-kinds.ts";
import type { Context } from "../review/project/context.ts";
import type { Project } from "../review/project/project.ts";
import { type ProjectStart, startProject } from "../review/project/start-project.ts";
import { newId } from "../review/search/receipt.ts";
import type { Clarification } from "./brief.ts";
import { type ClarifyRequest, questionKey, type Understanding, understand } from "./clarify/clarify.ts";
import { Logbook } from "./logbook.ts";
import { openOwnJournal, WAITING_JOURNAL } from "./question-journal.ts";
import { languageOf, wordingFor } from "./wording/wording.ts";

function withUnderstanding(start: ProjectStart, { text, focus, timeRange, assumptions }: Understanding): ProjectStart {
  const [dates, ...others] = assumptions;
  const { from, to } = start.limits ?? {};
  const setsDates = !from && !to && (timeRange.from || timeRange.to);
  return {
    ...start,
    // Any one word of a chosen side will do.
    topic: focus ? `${text}, ${focus.split(/[,、] ?/).join(" or ")}` : text,
    limits: setsDates ? { ...start.limits, ...timeRange, reason: dates } : start.limits,
    assumptions: others,
  };
}

/** Holds the clarification until there is a project. One left by another question is thrown away. */
async function openWaitingJournal(context: Context, { project, question }: ProjectStart): Promise<Project> {
  const id = WAITING_JOURNAL + project;
  const waiting = await openOwnJournal(context, id, question);
  if (questionKey(waiting.state.choices.question) === questionKey(question)) return waiting;
  await waiting.journal.remove(id);
  return openOwnJournal(context, id, question);
}

/** The new project takes over the log of its clarification, so that deleting it leaves nothing behind. */
async function takeOver(project: Project, waiting: Project): Promise<void> {
  const entries = await waiting.entries({ types: ["receipt", "model-called", "clarification-asked", "clarified"] });
  const blobs: Blob[] = [];
  for await (const page of waiting.journal.allBlobs(waiting.id))
    blobs.push(...page.filter(({ kind }) => kind === "transcript"));
  if (entries.length > 0)
    await project.append(
      entries.map(({ event }) => event),
      { blobs },
    );
  await waiting.journal.remove(waiting.id);
}

/** Starts a project, unless its question must be clarified first. A strategy of the researcher's own is left as it is. */
export async function clarifyAndStart(
  context: Context,
  start: ProjectStart & ClarifyRequest,
): Promise<Awaited<ReturnType<typeof startProject>> | { clarification: Clarification }> {
  const { question, limits: { from, to } = {} } = start;
  if (start.strategy !== undefined || contentTerms(question).length === 0) {
    return startProject(context, from || to ? start : { ...start, limits: { ...start.limits, ...start.timeRange } });
  }
  if (await (await context.journal()).head(start.project)) throw projectExists(start.project);
  const ids = (start.sources?.length ? start.sources : DEFAULT_SOURCES).map(sourceNamed).filter(isSearchable);
  const sources = await Promise.all([...new Set(ids)].map((id) => context.source(id)));

  const waiting = await openWaitingJournal(context, start);
  const logbook = new Logbook(waiting, newId("c"));
  const request = { ...start, timeRange: from || to ? { from, to } : start.timeRange };
  const understood = await understand(logbook, request, sources, wordingFor(languageOf(question))).finally(() =>
    logbook.save(),
  );
  if (understood.clarification) return { clarification: understood.clarification };
  const started = await startProject(context, withUnderstanding(start, understood));
  await takeOver(started.project, waiting);
  return started;
}
