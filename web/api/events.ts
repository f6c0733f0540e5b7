import type { Notice, StreamEvent } from "../../src/operations/shapes.ts";
import { ApiError, hasCode, offline, request } from "./client.ts";
import { parseReply } from "./parse-reply.ts";

export type ServerEvent = StreamEvent | Notice;
const RETRY_MS = 1000;

// EventSource cannot send a token, so the stream is read here.
async function* messagesOf({ body }: Response): AsyncGenerator<{ id?: string; event: ServerEvent }> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const lines of blocks.map((block) => block.split("\n"))) {
      const field = (name: string) => lines.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
      const data = field("data");
      if (data) yield { id: field("id"), event: parseReply(data) };
    }
  }
}

interface Following {
  signal?: AbortSignal;
  /** A response that already carries the stream. */
  opened?: Response;
  lastId?: string;
  onEvent(event: ServerEvent): void;
  onConnection(connected: boolean): void;
}

/** Follows a stream to its result, or until `signal` aborts. After a break it goes on from the last event. */
export async function follow(
  path: string,
  { signal, opened, lastId, onEvent, onConnection }: Following,
): Promise<unknown> {
  for (let response = opened; !signal?.aborted; response = undefined) {
    try {
      response ??= await request(path, { signal, headers: lastId ? { "Last-Event-ID": lastId } : {} });
      onConnection(true);
      for await (const { id, event } of messagesOf(response)) {
        lastId = id ?? lastId;
        if (event.type === "failed") throw new ApiError(event.error);
        // A null result only says that the server is closing the stream.
        if (event.type === "finished" && event.result !== null) return event.result;
        onEvent(event);
      }
      throw offline();
    } catch (error) {
      if (signal?.aborted) return;
      if (!hasCode(error, "offline") && !hasCode(error, "server-stopped")) throw error;
      onConnection(false);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
