import { parentPort, workerData } from "node:worker_threads";
import { wireLumen } from "../open-lumen.ts";
import { isDownload } from "../operations/common.ts";
import { errorData } from "../operations/stream-events.ts";
import type { CallReply, CallRequest } from "./worker-calls.ts";

const { lumen, callPhrased } = wireLumen(workerData);
const running = new Map<number, AbortController>();

async function serve({ id, name, input, options }: Extract<CallRequest, { type: "call" }>): Promise<void> {
  const reply = (message: CallReply) => parentPort?.postMessage(message);
  const cancel = new AbortController();
  running.set(id, cancel);
  try {
    const onNotice = (notice: Extract<CallReply, { type: "notice" }>["notice"]) =>
      reply({ type: "notice", id, notice });
    const result = await callPhrased(name, input, { ...options, signal: cancel.signal, onNotice });
    if (isDownload(result)) {
      // An archive's `parts` cannot cross to another thread.
      const { fileName, mediaType } = result;
      const chunks = ReadableStream.from(inLargePieces(result.chunks));
      parentPort?.postMessage({ type: "result", id, result: { fileName, mediaType, chunks } } satisfies CallReply, [
        chunks,
      ]);
    } else reply({ type: "result", id, result });
  } catch (error) {
    reply({ type: "error", id, error: errorData(error) });
  } finally {
    running.delete(id);
  }
}

/** A message between threads for each record would take longer than writing it. */
async function* inLargePieces(chunks: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    pieces.push(bytes);
    size += bytes.length;
    if (size < 256 * 1024) continue;
    yield Buffer.concat(pieces);
    [pieces, size] = [[], 0];
  }
  // A copy, since a small buffer is a view of a pool that holds other data.
  yield new Uint8Array(Buffer.concat(pieces));
}

const calls = new Set<Promise<void>>();
parentPort?.on("message", async (request: CallRequest) => {
  if (request.type === "cancel") running.get(request.id)?.abort();
  if (request.type === "call") {
    const call = serve(request).finally(() => calls.delete(call));
    calls.add(call);
  }
  if (request.type === "close") {
    for (const cancel of running.values()) cancel.abort();
    await Promise.all(calls);
    await lumen.close();
    process.exit();
  }
});
