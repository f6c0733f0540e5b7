import { hashOf } from "../../base/hash.ts";
import type { Prose } from "../../base/phrase.ts";
import { VERSION } from "../../base/version.ts";
import { judgementsOf } from "../advice/learner.ts";
import type { Project } from "../project/project.ts";
import { SharedWork } from "../project/project-cache.ts";
import type { Order } from "./paper.ts";
import { Ranking, type Standing } from "./ranking.ts";

/** Each command is a new process, so the top of a list that is slow to rank is stored for the next. */
const STORED_TOP = { name: "top papers", length: 200, fromWorks: 1000 };

export interface PageRequest {
  order: Order;
  title?: string;
  offset: number;
  limit: number;
}

interface Page {
  standings: Standing[];
  total: number;
  warning: Prose | null;
}

const rankings = new SharedWork<Ranking>();

const inputsOf = ({ state }: Project) => [state.groupedAt, state.choices.question, state.collections.known ?? {}];

const inputsOfTop = (project: Project): string =>
  hashOf([VERSION, project.state.createdAt, inputsOf(project), judgementsOf(project.state)]);

function pageOf(ranking: Ranking, { order, title, offset, limit }: PageRequest): Page {
  const rows = title ? ranking.withTitle(order, title) : ranking.inOrder(order);
  return {
    standings: rows.slice(offset, offset + limit).map(({ key }, at) => ranking.standingOf(key, offset + at + 1)),
    total: rows.length,
    warning: ranking.citationWarning(order),
  };
}

async function readAndStoreTop(project: Project): Promise<Ranking> {
  const ranking = await Ranking.read(project);
  if (project.state.papersFound.unique < STORED_TOP.fromWorks) return ranking;
  const top = pageOf(ranking, { order: "relevance", offset: 0, limit: STORED_TOP.length });
  await project.journal.results.set(project.id, STORED_TOP.name, inputsOfTop(project), top);
  return ranking;
}

const rankingOf = (project: Project): Promise<Ranking> =>
  rankings.resultOf(
    project,
    inputsOf(project),
    () => readAndStoreTop(project),
    (kept) => kept.follow(project.state),
  );

/** A process that has the ranking takes every page from that. */
async function storedTop(project: Project): Promise<Page | undefined> {
  if (rankings.get(project, inputsOf(project))) return undefined;
  return project.journal.results.get(project.id, STORED_TOP.name, inputsOfTop(project));
}

export async function rankedPage(project: Project, request: PageRequest): Promise<Page> {
  const { order, title, offset, limit } = request;
  const top = order === "relevance" && !title && offset + limit <= STORED_TOP.length && (await storedTop(project));
  if (top) return { ...top, standings: top.standings.slice(offset, offset + limit) };
  return pageOf(await rankingOf(project), request);
}

/** In the order by relevance. */
export async function standingOf(project: Project, work: string): Promise<Standing | undefined> {
  const stored = (await storedTop(project))?.standings.find(({ key }) => key === work);
  if (stored) return stored;
  const ranking = await rankingOf(project);
  const index = ranking.inOrder("relevance").findIndex(({ key }) => key === work);
  return index < 0 ? undefined : ranking.standingOf(work, index + 1);
}
