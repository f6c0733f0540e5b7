import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { LumenError, proseOf } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import type { LumenOptions, PhrasedCallOptions } from "../open-lumen.ts";
import type { InputOf, OperationName } from "../operations/catalogue.ts";
import { type ErrorData, errorFrom } from "../operations/stream-events.ts";
import type { Notice } from "../review/project/context.ts";

export type CallRequest =
  | {
      type: "call";
      id: number;
      name: OperationName;
      input: InputOf<OperationName>;
      options: Omit<PhrasedCallOptions, "signal" | "onNotice">;
    }
  | { type: "cancel"; id: number }
  | { type: "close" };

export type CallReply = { id: number } & (
  | { type: "notice"; notice: Notice }
  | { type: "result"; result: unknown }
  | { type: "error"; error: ErrorData }
);

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  onNotice: PhrasedCallOptions["onNotice"];
}

/** Runs operations in another thread, since SQLite, deduplication and ranking all block. */
export class WorkerCalls {
  readonly #options: LumenOptions;
  readonly #pending = new Map<number, Pending>();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(options: LumenOptions) {
    this.#options = options;
    this.#worker = this.#start();
  }

  async call(
    name: OperationName,
    input: unknown,
    { signal, onNotice, ...options }: PhrasedCallOptions,
  ): Promise<unknown> {
    signal?.throwIfAborted();
    this.#worker ??= this.#start();
    const worker = this.#worker;
    const id = ++this.#lastId;
    const cancel = () => worker.postMessage({ type: "cancel", id });
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject, onNotice });
        worker.postMessage({ type: "call", id, name, input, options });
      });
    } finally {
      this.#pending.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Cancels what is running, and waits until it has written its receipts. */
  async close(): Promise<void> {
    if (!this.#worker) return;
    this.#worker.postMessage({ type: "close" });
    await once(this.#worker, "exit");
  }

  #start(): Worker {
    const worker = new Worker(new URL("./call.worker.js", import.meta.url), { workerData: this.#options });
    let cause: unknown = "the server is stopping";
    return worker
      .on("message", (reply: CallReply) => {
        const pending = this.#pending.get(reply.id);
        if (reply.type === "notice") pending?.onNotice?.(reply.notice);
        else if (reply.type === "result") pending?.resolve(reply.result);
        else pending?.reject(errorFrom(reply.error));
      })
      .on("error", (error) => {
        cause = error;
      })
      .on("exit", () => {
        this.#worker = undefined;
        const error = new LumenError("failed", "worker-stopped", say`The call was cut short: ${proseOf(cause)}.`, {
          next: byDoor({ terminal: "Try it again.", screen: say`Try again.` }),
        });
        for (const pending of this.#pending.values()) pending.reject(error);
      });
  }
}
