import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { LumenError, messageOf } from "../../base/errors.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { EngineName, ImportCounts, ImportOptions, Search, Shelf } from "../engine.ts";
import type { ShelfPlace } from "../file-shelf.ts";
import { Channel } from "./channel.ts";

export interface WorkerSide extends Omit<Shelf, "add"> {
  add(name: string, engine: EngineName | undefined): Promise<ImportCounts>;
  cancel(): void;
}

export interface CallerSide {
  /** As JSON, which crosses threads faster than objects do. Undefined at the end. Never throws. */
  nextBatch(): Promise<string | undefined>;
  progress(done: number): void;
}

/** A worker thread, which keeps the process alive only while it has work. */
class Thread {
  hasEnded = false;
  readonly #worker: Worker;
  readonly #channel: Channel<WorkerSide>;

  constructor(place: ShelfPlace, side?: CallerSide) {
    // A worker would inherit flags such as --input-type, which do not suit a file.
    this.#worker = new Worker(createRequire(import.meta.url).resolve("#library-worker"), {
      workerData: place,
      execArgv: [],
    });
    this.#channel = new Channel(this.#worker, side ?? {});
    const fail = (cause: unknown) => {
      this.hasEnded = true;
      const message = `The thread that keeps the libraries stopped (${messageOf(cause)}).`;
      this.#channel.abandon(new LumenError("failed", "library-worker-stopped", message, { next: "Try again.", cause }));
    };
    this.#worker.on("error", fail).on("exit", (code) => fail(`exit code ${code}`));
  }

  call: Channel<WorkerSide>["call"] = (method, ...values) => {
    this.#worker.ref();
    return this.#channel.call(method, ...values).finally(() => {
      if (this.#channel.isIdle) this.#worker.unref();
    });
  };

  async end(): Promise<void> {
    if (!this.hasEnded) await this.call("close");
    await this.#worker.terminate();
  }
}

/** One thread answers questions, and each import has one of its own, so that neither waits for the other. */
export class WorkerShelf implements Shelf {
  readonly #place: ShelfPlace;
  #thread: Thread | undefined;

  constructor(place: ShelfPlace) {
    this.#place = place;
  }

  async add(
    name: string,
    batches: AsyncIterable<SourceRecord[]>,
    { engine, signal, onProgress }: ImportOptions,
  ): Promise<ImportCounts> {
    signal?.throwIfAborted();
    const iterator = batches[Symbol.asyncIterator]();
    let stopped: { reason: unknown } | undefined;
    const stop = (reason: unknown) => {
      stopped ??= { reason };
      thread.call("cancel").catch(() => {});
      return undefined;
    };
    const thread = new Thread(this.#place, {
      // On an error, the cancellation reaches the worker before the end of the batches does.
      nextBatch: () =>
        iterator
          .next()
          .then(({ done, value }) => (done ? undefined : JSON.stringify(value)))
          .catch(stop),
      progress: (done) => onProgress?.(done),
    });
    const onAbort = () => stop(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    try {
      return await thread.call("add", name, engine);
    } catch (error) {
      iterator.return?.().catch(() => {});
      throw stopped ? stopped.reason : error;
    } finally {
      signal?.removeEventListener("abort", onAbort);
      await thread.end();
    }
  }

  list = () => this.#reader().call("list");
  describe = (name: string) => this.#reader().call("describe", name);
  search = (name: string, search: Search) => this.#reader().call("search", name, search);
  countWords = (name: string, words: string[]) => this.#reader().call("countWords", name, words);
  remove = (name: string) => this.#reader().call("remove", name);

  async close(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.end();
  }

  #reader(): Thread {
    if (!this.#thread || this.#thread.hasEnded) this.#thread = new Thread(this.#place);
    return this.#thread;
  }
}
