import { readStored, useStored } from "../../api/stored.ts";

interface Draft {
  text: string;
  /** The saved strategy that the edit began from. */
  base: string;
  reason?: string;
}

const keyOf = (project: string, source: string) => `project:${project}:strategy:${source}`;

/** Unsaved edits of one source's strategy, or with "" of the common one. */
export const useStrategyDraft = (project: string, source: string) =>
  useStored<Draft | undefined>(keyOf(project, source), undefined);

export const readStrategyDraft = (project: string, source: string) => readStored<Draft>(keyOf(project, source));
