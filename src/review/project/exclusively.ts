import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import type { Project } from "./project.ts";

/** One import or withdrawal at a time, so that two cannot each write a receipt that lacks the other's work. */
export async function exclusively<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  const lease = await project.journal.leases.acquire(project.id, "import");
  if (!lease) {
    const message = say`Another import or withdrawal in project "${project.id}" is under way.`;
    throw new LumenError("conflict", "already-importing", message, { next: say`Try again when it has ended.` });
  }
  try {
    await project.refresh();
    return await work();
  } finally {
    await lease.release();
  }
}
