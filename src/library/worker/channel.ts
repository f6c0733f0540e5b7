import type { MessagePort, Worker } from "node:worker_threads";
import { type ErrorKind, LumenError } from "../../base/errors.ts";
import { SourceError, type SourceFailure } from "../../sources/source-error.ts";

/** A message keeps only the message and stack of an error, so what makes a `LumenError` travels as plain data. */
type Failure =
  | { kind: ErrorKind; code: string; message: string; next: string | undefined; failure: SourceFailure | undefined }
  | { error: unknown };

type Call = { id: number; method: string; values: unknown[] };
type Reply = { id: number; value?: unknown; failure?: Failure };
type Methods<Side> = { [Name in keyof Side]: (...values: never[]) => unknown };

function failureOf(error: unknown): Failure {
  if (!(error instanceof LumenError)) return { error };
  const { kind, code, message, next } = error;
  return { kind, code, message, next, failure: error instanceof SourceError ? error.failure : undefined };
}

function errorOf(failure: Failure): unknown {
  if ("error" in failure) return failure.error;
  const { kind, code, message, next } = failure;
  if (failure.failure) return new SourceError(failure.failure, message, { next });
  return new LumenError(kind, code, message, { next });
}

/** Calls the methods of the other thread, `Far`, and lets it call those of `near`. */
export class Channel<Far extends Methods<Far>> {
  readonly #port: MessagePort | Worker;
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  #lastId = 0;

  constructor(port: MessagePort | Worker, near: object) {
    this.#port = port;
    port.on("message", (message: Call | Reply) =>
      "method" in message ? this.#answer(near, message) : this.#settle(message),
    );
  }

  get isIdle(): boolean {
    return this.#waiting.size === 0;
  }

  call<Name extends keyof Far & string>(
    method: Name,
    ...values: Parameters<Far[Name]>
  ): Promise<Awaited<ReturnType<Far[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#port.postMessage({ id, method, values } satisfies Call);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** Fails every call that is still waiting. */
  abandon(error: unknown): void {
    for (const { reject } of this.#waiting.values()) reject(error);
    this.#waiting.clear();
  }

  async #answer(near: object, { id, method, values }: Call): Promise<void> {
    try {
      const value: unknown = await Reflect.apply(Reflect.get(near, method), near, values);
      this.#port.postMessage({ id, value } satisfies Reply);
    } catch (error) {
      this.#port.postMessage({ id, failure: failureOf(error) } satisfies Reply);
    }
  }

  #settle({ id, value, failure }: Reply): void {
    const call = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (failure) call?.reject(errorOf(failure));
    else call?.resolve(value);
  }
}
