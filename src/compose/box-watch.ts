import { EventEmitter, once } from "node:events";
import type { Box } from "../review/grounding/box.ts";

const POLL_MS = 150;

/** One change of a box, written out once for all who follow it. */
export interface BoxChange {
  seq: number;
  /** The `box` event as JSON. */
  data: string;
}

interface Watched {
  followers: number;
  timer: NodeJS.Timeout;
  /** What the journal last showed. A change in it means that the box has changed. */
  mark: string;
  latest?: { since: number; change: Promise<BoxChange> };
}

export interface BoxReader {
  /** Cheap, and different whenever the box is. */
  mark(project: string): Promise<string>;
  box(project: string, since: number | undefined): Promise<Box>;
}

/** Follows projects by polling the journal, so a change made by any process is seen. One poll serves all followers. */
export class BoxWatch {
  readonly #reader: BoxReader;
  readonly #watched = new Map<string, Watched>();
  readonly #changed = new EventEmitter().setMaxListeners(0);

  constructor(reader: BoxReader) {
    this.#reader = reader;
  }

  /** Looks now, without waiting for the next poll. */
  poke(): void {
    for (const project of this.#watched.keys()) void this.#poll(project);
  }

  /** The box as it stands, then at each change. Changes that come faster than the follower reads are joined. */
  async *follow(project: string, since: number | undefined, signal: AbortSignal): AsyncGenerator<BoxChange> {
    const watched = this.#watched.get(project) ?? {
      followers: 0,
      mark: "",
      timer: setInterval(() => this.#poll(project), POLL_MS),
    };
    this.#watched.set(project, watched);
    watched.followers++;
    try {
      watched.mark ||= await this.#reader.mark(project);
      for (let seen = since; !signal.aborted;) {
        const { mark } = watched;
        const change = await this.#change(project, watched, seen);
        yield change;
        seen = change.seq;
        if (watched.mark === mark) await once(this.#changed, `project ${project}`, { signal }).catch(() => {});
      }
    } finally {
      if (--watched.followers === 0) {
        clearInterval(watched.timer);
        this.#watched.delete(project);
      }
    }
  }

  #change(project: string, watched: Watched, since: number | undefined): Promise<BoxChange> {
    if (since !== undefined && watched.latest?.since === since) return watched.latest.change;
    const change = this.#reader
      .box(project, since)
      .then((box) => ({ seq: box.seq, data: JSON.stringify({ type: "box", box }) }));
    if (since !== undefined) watched.latest = { since, change };
    return change;
  }

  async #poll(project: string): Promise<void> {
    // A failure is a change too: each follower then reads the box, and ends with that error.
    const mark = await this.#reader.mark(project).catch(() => "failed");
    const watched = this.#watched.get(project);
    if (!watched || watched.mark === mark) return;
    watched.mark = mark;
    watched.latest = undefined;
    this.#changed.emit(`project ${project}`);
  }
}
