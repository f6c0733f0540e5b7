import { useEffect, useSyncExternalStore } from "react";
import type { InputOf, OperationName, OutputOf } from "../../src/operations/catalogue.ts";
import { post, request } from "./client.ts";
import { follow, type ServerEvent } from "./events.ts";
import { refresh } from "./queries.ts";

export type Progress = Extract<ServerEvent, { type: "progress" }>;

export interface JobState<Result = unknown> {
  running: boolean;
  connected: boolean;
  /** Every event but progress. */
  events: ServerEvent[];
  /** The latest of each source; the key is "" for the job as a whole. */
  progress: Record<string, Progress>;
  result?: Result;
  error?: unknown;
}

const IDLE: JobState<never> = { running: false, connected: true, events: [], progress: {} };
const jobs = new Map<string, JobState>();
const listeners = new Set<() => void>();
const stateOf = (key: string) => jobs.get(key) ?? IDLE;

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function update(key: string, changes: Partial<JobState>): void {
  jobs.set(key, { ...stateOf(key), ...changes });
  for (const listener of listeners) listener();
}

/** The address of a running job's events is kept in the tab's storage, so that a reload picks the job up again. */
async function track(key: string, open: () => Promise<{ path: string; opened?: Response }>): Promise<unknown> {
  jobs.delete(key);
  update(key, { running: true });
  let outcome: Pick<JobState, "result" | "error">;
  try {
    const { path, opened } = await open();
    sessionStorage.setItem(key, path);
    const result = await follow(path, {
      opened,
      onConnection: (connected) => update(key, { connected }),
      onEvent(event) {
        const { progress, events } = stateOf(key);
        if (event.type === "progress") update(key, { progress: { ...progress, [event.source ?? ""]: event } });
        else update(key, { events: [...events, event] });
      },
    });
    outcome = { result };
  } catch (error) {
    outcome = { error };
  }
  sessionStorage.removeItem(key);
  await refresh();
  update(key, { ...outcome, running: false });
  return outcome.result;
}

/**
 * A long operation with progress and cancel. All who use the same name and scope (usually the project) share one job,
 * which outlives the view, a reload and a dropped connection.
 */
export function useJob<Name extends OperationName>(name: Name, scope = "") {
  const key = `lumen:job:${name}:${scope}`;
  // The key holds the operation's name, so what is kept under it is that operation's output.
  const state = useSyncExternalStore(subscribe, () => stateOf(key)) as JobState<OutputOf<Name>>;
  useEffect(() => {
    const path = sessionStorage.getItem(key);
    if (path && !jobs.has(key)) void track(key, async () => ({ path }));
  }, [key]);

  return {
    ...state,
    /** Gives undefined when it fails; `error` then says why. */
    async start(input: InputOf<Name>): Promise<OutputOf<Name> | undefined> {
      if (stateOf(key).running) return undefined;
      await track(key, async () => {
        const opened = await post(name, input, { headers: { Accept: "text/event-stream" } });
        return { path: opened.headers.get("Location") ?? "", opened };
      });
      return stateOf(key).result as OutputOf<Name> | undefined;
    },
    cancel(): void {
      const path = sessionStorage.getItem(key)?.replace(/\/events$/, "");
      if (path) request(path, { method: "DELETE" }).catch((error) => update(key, { error }));
    },
    reset: () => update(key, { events: [], progress: {}, result: undefined, error: undefined }),
  };
}
