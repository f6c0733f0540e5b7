import { parentPort, workerData } from "node:worker_threads";
import type { SourceRecord } from "../../works/record.ts";
import { FileShelf } from "../file-shelf.ts";
import { Channel } from "./channel.ts";
import type { CallerSide, WorkerSide } from "./worker-shelf.ts";

if (!parentPort) throw new RangeError("This file runs only as a worker thread.");

const shelf = new FileShelf(workerData);
const cancelling = new AbortController();

const side: WorkerSide = {
  add: (name, engine) =>
    shelf.add(name, batches(), {
      engine,
      signal: cancelling.signal,
      onProgress: (done) => void channel.call("progress", done).catch((error) => cancelling.abort(error)),
    }),
  cancel: () => cancelling.abort(new Error("The import was cancelled.")),
  list: () => shelf.list(),
  describe: (name) => shelf.describe(name),
  search: (name, search) => shelf.search(name, search),
  countWords: (name, words) => shelf.countWords(name, words),
  remove: (name) => shelf.remove(name),
  close: () => shelf.close(),
};
const channel = new Channel<CallerSide>(parentPort, side);

/** Asks for each batch while the one before is indexed, so that both threads work at once. */
async function* batches(): AsyncIterable<SourceRecord[]> {
  let json = await channel.call("nextBatch");
  while (json !== undefined) {
    const coming = channel.call("nextBatch");
    yield JSON.parse(json);
    json = await coming;
  }
}
