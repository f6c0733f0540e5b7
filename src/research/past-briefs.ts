import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import type { Context } from "../review/project/context.ts";
import { listProjects, Project } from "../review/project/project.ts";
import type { Brief, BriefSummary } from "./brief.ts";
import { journalOfBrief, QUESTION_JOURNAL } from "./question-journal.ts";

/** Newest first: those of one project, or those asked outside any. */
export async function listBriefs(context: Context, project: string | undefined): Promise<BriefSummary[]> {
  const journal = await context.journal();
  const ids =
    project === undefined
      ? (await journal.projects()).filter((id) => id.startsWith(QUESTION_JOURNAL))
      : [(await Project.open(context, project)).id];
  const briefs: BriefSummary[] = [];
  for (const id of ids) {
    for (const { at, event } of await journal.entries(id, { types: ["ask-finished"], newestFirst: true })) {
      briefs.push({
        id: event.ask,
        question: event.question,
        status: event.status,
        claims: event.claims,
        createdAt: at,
        project: id,
      });
    }
  }
  return briefs.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
}

/** Looks in the question's own journal, which the id names, and then in the projects. */
export async function findBrief(context: Context, id: string, project: string | undefined): Promise<Brief> {
  const journal = await context.journal();
  const places = project === undefined ? [journalOfBrief(id), ...(await listProjects(context))] : [project];
  for (const place of places) {
    const entries = await journal.entries(place, { types: ["ask-finished"], newestFirst: true });
    const hash = entries.find(({ event }) => event.ask === id)?.event.brief;
    const [brief] = await journal.blobs<Brief>(place, hash ? [hash] : []);
    if (brief) return brief;
  }
  throw new LumenError("not-found", "unknown-brief", say`There is no brief "${id}".`, {
    next: byDoor({ terminal: "List them with `lumen briefs`.", screen: say`Choose one of the past briefs.` }),
  });
}
