import { createContext, use, useEffect, useState, useSyncExternalStore } from "react";
import type { Box } from "../../src/operations/shapes.ts";
import { follow } from "./events.ts";
import { refresh } from "./queries.ts";

/** Changes this close together are one step, and share their Δ marks. */
const ONE_STEP_MS = 3000;
const REFRESH_MS = 300;

function onVisibility(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Joins calls that come while `work` is waiting or running, so that a long search cannot keep interrupting slow reads. */
function inTurn(work: () => Promise<void>, signal: AbortSignal): () => Promise<void> {
  let wanted = false;
  let busy = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted && !signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      wanted = false;
      await work();
    }
    busy = false;
  };
}

/** The grounding box as it changes. Each change also has the screen read again. */
export function useLiveBox(project: string) {
  const [live, setLive] = useState<{ box?: Box; connected: boolean; error?: unknown }>({ connected: true });
  // A browser allows six connections to a server, so a hidden tab gives its own up.
  const hidden = useSyncExternalStore(onVisibility, () => document.hidden);

  useEffect(() => {
    if (hidden) return;
    const stop = new AbortController();
    const refreshSoon = inTurn(refresh, stop.signal);
    let changedAt = 0;
    let opening = true;
    follow(`/api/projects/${encodeURIComponent(project)}/events`, {
      signal: stop.signal,
      onConnection: (connected) => setLive((before) => ({ ...before, connected })),
      onEvent(event) {
        if (event.type !== "box") return;
        const { box } = event;
        const keepsMarks = box.changed.length === 0 || Date.now() - changedAt < ONE_STEP_MS;
        if (box.changed.length > 0 && !opening) changedAt = Date.now();
        opening = false;
        setLive((before) => {
          const changed = [...new Set([...(keepsMarks ? (before.box?.changed ?? []) : []), ...box.changed])];
          return { box: { ...box, changed }, connected: true };
        });
        void refreshSoon();
      },
    }).catch((error) => setLive({ connected: true, error }));
    return () => stop.abort();
  }, [project, hidden]);
  return live;
}

export const BoxContext = createContext<Box | undefined>(undefined);

/** The open project's live box. `box.project` is its id. */
export function useBox(): Box {
  const box = use(BoxContext);
  if (!box) throw new Error("This view needs a project.");
  return box;
}
