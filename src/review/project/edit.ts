import { LumenError } from "../../base/errors.ts";
import { canonicalJson } from "../../base/hash.ts";
import { say } from "../../base/phrase.ts";
import type { Blob } from "../../journal/entry.ts";
import { applyDecisions } from "../papers/works.ts";
import { closeVoidRuns } from "../search/run.ts";
import { inverseOf, type Patch } from "./choices.ts";
import type { Events, ProjectEvent } from "./events.ts";
import type { Project } from "./project.ts";
import type { ProjectState } from "./state.ts";

export type Edit = Pick<Events["edited"], "summary" | "reason" | "patch" | "original">;

function isUnchanged(state: ProjectState, patch: Patch): boolean {
  return canonicalJson(inverseOf(state, patch)) === canonicalJson({ set: {}, put: {}, ...patch });
}

async function followUp(project: Project): Promise<void> {
  await closeVoidRuns(project);
  await applyDecisions(project);
}

/** Records one undoable decision, made from the latest state. False when it would change nothing. */
export async function edit(
  project: Project,
  decide: (state: ProjectState) => Edit,
  options: { key?: string; expectedSeq?: number; blobs?: readonly Blob[] } = {},
): Promise<boolean> {
  let changed = false;
  await project.append((state) => {
    const decided = decide(state);
    changed = !isUnchanged(state, decided.patch);
    return changed ? [{ type: "edited", ...decided, inverse: inverseOf(state, decided.patch) }] : [];
  }, options);
  await followUp(project);
  return changed;
}

/** Undo and redo are new events: the journal keeps what was undone, and an approval never comes back. */
export async function retrace(project: Project, direction: "undo" | "redo"): Promise<Edit> {
  const seq = project.state[direction].at(-1);
  const isUndo = direction === "undo";
  if (seq === undefined) {
    const message = isUndo ? say`There is nothing to undo.` : say`There is nothing to redo.`;
    throw new LumenError("invalid", `nothing-to-${direction}`, message);
  }
  const { event } = await project.entryAt(seq, "edited");
  const step: Edit = {
    summary: isUndo ? say`Undid: ${event.summary}` : say`Redid: ${event.summary}`,
    reason: isUndo ? say`Undo of: ${event.reason || event.summary}` : event.reason,
    patch: isUndo ? event.inverse : event.patch,
  };
  await project.append((state): ProjectEvent[] => {
    if (state[direction].at(-1) !== seq) {
      throw new LumenError("conflict", "stale-write", say`Someone else has just edited the project.`, {
        next: say`Look at it again.`,
      });
    }
    return [{ type: "edited", ...step, inverse: inverseOf(state, step.patch), [isUndo ? "undoes" : "redoes"]: seq }];
  });
  await followUp(project);
  return step;
}
