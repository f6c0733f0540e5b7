import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import type { Service } from "../compose/service.ts";
import { errorData, type StreamEvent } from "../operations/stream-events.ts";
import { type ServerEnv, tokenRefused } from "./guards.ts";
import { jsonWordedFor } from "./wording.ts";

const HEARTBEAT_MS = 5000;
const MOST_STREAMS = 1000;

export function lastEventId(c: Context): number | undefined {
  const header = c.req.header("Last-Event-ID");
  if (header === undefined || /^\d{1,9}$/.test(header)) return header === undefined ? undefined : Number(header);
  throw new LumenError("invalid", "bad-event-id", say`Last-Event-ID must be the number of an event.`);
}

interface Message {
  id?: string;
  event: string;
  /** JSON. */
  data: string;
}

/** Sends streams of events, and sees to it that each ends in `finished` or `failed`. */
export class EventStreams {
  readonly #service: Service;
  readonly #open = new Map<AbortController, Promise<void>>();

  constructor(service: Service) {
    this.#service = service;
  }

  /** `whenStopped` ends a stream that the server closes before its own last event. */
  send(
    c: Context<ServerEnv>,
    messages: (signal: AbortSignal) => AsyncIterable<Message>,
    whenStopped: StreamEvent,
  ): Response {
    if (this.#open.size >= MOST_STREAMS)
      throw new LumenError(
        "too-many",
        "too-many-streams",
        say`This server keeps at most ${MOST_STREAMS} streams open.`,
      );
    // Asks a proxy not to hold events back.
    c.header("X-Accel-Buffering", "no");
    return streamSSE(c, (stream) => {
      const stop = new AbortController();
      let last: StreamEvent | undefined = whenStopped;
      stream.onAbort(() => stop.abort());
      const heartbeat = setInterval(async () => {
        if (await this.#service.grantOf(c.get("secret")).catch(() => true)) return void stream.write(": alive\n\n");
        last = { type: "failed", error: errorData(tokenRefused()) };
        stop.abort();
      }, HEARTBEAT_MS);

      const write = (message: Message) => stream.writeSSE({ ...message, data: jsonWordedFor(c, message.data) });
      const done = (async () => {
        try {
          for await (const message of messages(stop.signal)) {
            await write(message);
            if (message.event === "finished" || message.event === "failed") last = undefined;
          }
        } catch (error) {
          last = { type: "failed", error: errorData(error) };
        }
        clearInterval(heartbeat);
        if (last) await write({ event: last.type, data: JSON.stringify(last) });
        this.#open.delete(stop);
      })();
      this.#open.set(stop, done);
      return done;
    });
  }

  async close(): Promise<void> {
    for (const stop of this.#open.keys()) stop.abort();
    await Promise.all(this.#open.values());
  }
}
