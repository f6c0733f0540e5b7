import { setTimeout as sleep } from "node:timers/promises";
import type PQueue from "p-queue";
import { hashOf } from "../../base/hash.ts";
import { say } from "../../base/phrase.ts";
import { VERSION } from "../../base/version.ts";
import type { CallOptions } from "../source.ts";
import { connectionFault, Fault, retryAfterOf, sourceErrorOf, statusFault } from "./failures.ts";
import type { Network, Outgoing, Reply } from "./network.ts";

/** Tests shorten these. */
export const DEFAULT_TUNING = {
  /** Multiplies each source's published interval between requests. */
  pace: 1,
  /** The wait before the first retry, doubled for each later one. */
  backOffMs: 500,
  timeoutMs: 60_000,
  maxReplyBytes: 64 * 1024 * 1024,
};
export type Tuning = typeof DEFAULT_TUNING;

/** Requests take unequal times to arrive, so they leave a little further apart than the limit allows. */
const PACE_MARGIN = 1.02;
const MAX_CACHED_CHARACTERS = 8_000_000;
const PATIENCE = {
  test: { attempts: 3, longestPauseSeconds: 15 },
  retrieval: { attempts: 6, longestPauseSeconds: 120 },
};

type Fields = Record<string, string | number | undefined>;

export interface Request<Result> {
  /** Beneath the base address. */
  path?: string;
  query?: Fields;
  form?: Fields;
  json?: unknown;
  /** In place of the service's usual interval. */
  intervalMs?: number;
  /** Throws a `Fault` at an error that came with HTTP 200. */
  read(body: string): Result | Promise<Result>;
  /** An incomplete reply is not cached, so that asking again can mend it. */
  isWhole?(result: Result): boolean;
}

export interface Service {
  id: string;
  name: string;
  /** The address in use, which may be a proxy. */
  url: string;
  key: string | undefined;
  /** The least time between requests that the published limit allows. */
  intervalMs: number;
  concurrency: number;
  /** The limits that a reply announces. They are kept to where they are stricter than those above. */
  limitsIn?(headers: Headers): { intervalMs?: number; concurrency?: number };
  headers?: Record<string, string | undefined>;
  /** The service's own reason for a status other than 200: its words, or the fault if the status misleads. */
  explain?(reply: Reply & { body: string }): Fault | string | undefined | Promise<Fault | string | undefined>;
}

/** The requests behind one answer. */
export interface Call {
  send<Result>(request: Request<Result>): Promise<Result>;
  account(): { requests: number; cachedAt?: string };
}

interface CallState extends CallOptions {
  purpose: keyof typeof PATIENCE;
  requests: number;
  cachedAt?: number;
}

const encode = (parameters: Fields = {}): [string, string][] =>
  Object.entries(parameters)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, String(value)]);

/** One source's way to the network: paced, retried, cached, and failing only with a `SourceError` or the abort's reason. */
export class Client {
  readonly #service: Service;
  readonly #openNetwork: () => Promise<Network>;
  readonly #tuning: Tuning;
  #queue: Promise<PQueue> | undefined;
  #announcedIntervalMs = 0;

  constructor(service: Service, openNetwork: () => Promise<Network>, tuning: Tuning) {
    this.#service = service;
    this.#openNetwork = openNetwork;
    this.#tuning = tuning;
  }

  /** A retrieval is never served from the cache, and waits longer for a source to recover. */
  begin(options: CallOptions = {}, purpose: CallState["purpose"] = "test"): Call {
    const state: CallState = { signal: options.signal, fresh: options.fresh, purpose, requests: 0 };
    return {
      send: (request) => this.#send(request, state),
      account: () => ({
        requests: state.requests,
        ...(state.cachedAt !== undefined && { cachedAt: new Date(state.cachedAt).toISOString() }),
      }),
    };
  }

  async #send<Result>(request: Request<Result>, state: CallState): Promise<Result> {
    state.signal?.throwIfAborted();
    const network = await this.#openNetwork();
    const outgoing = this.#prepare(request);
    const key = state.purpose === "test" ? hashOf(outgoing) : undefined;
    const cached = key && !state.fresh ? network.traffic.cached(key) : undefined;
    if (cached) {
      state.cachedAt = Math.min(cached.receivedAt, state.cachedAt ?? cached.receivedAt);
      return request.read(cached.body);
    }
    const { concurrency, id, name } = this.#service;
    this.#queue ??= import("p-queue").then(({ default: Queue }) => new Queue({ concurrency }));
    const queue = await this.#queue;
    const { attempts, longestPauseSeconds } = PATIENCE[state.purpose];
    for (let attempt = 1; ; attempt++) {
      try {
        const body = await queue.add(() => this.#attempt(network, outgoing, request, state), { signal: state.signal });
        const result = await request.read(body);
        const isWhole = request.isWhole?.(result) ?? true;
        if (key && isWhole && body.length <= MAX_CACHED_CHARACTERS) network.traffic.remember(key, body);
        return result;
      } catch (error) {
        state.signal?.throwIfAborted();
        if (!(error instanceof Fault)) throw error;
        const asked = error.retryAfterSeconds ?? 0;
        if (!error.lasting && asked <= PATIENCE.retrieval.longestPauseSeconds) network.traffic.pause(id, asked * 1000);
        if (error.lasting || attempt === attempts || asked > longestPauseSeconds) {
          const hasKey = this.#service.key !== undefined;
          throw sourceErrorOf(error, { id, name, hasKey }, (text) => this.#redact(text, 1));
        }
        await wait(this.#tuning.backOffMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2), state.signal);
      }
    }
  }

  async #attempt(network: Network, outgoing: Outgoing, request: Request<unknown>, state: CallState): Promise<string> {
    const { pace, timeoutMs, maxReplyBytes } = this.#tuning;
    const intervalMs = () =>
      Math.ceil(
        Math.max((request.intervalMs ?? this.#service.intervalMs) * pace, this.#announcedIntervalMs) * PACE_MARGIN,
      );
    const nextTurn = () => network.traffic.takeTurn(this.#service.id, intervalMs());
    for (let due = nextTurn(); due > 0; due = nextTurn()) {
      if (due > PATIENCE[state.purpose].longestPauseSeconds * 1000) {
        throw new Fault("rate-limited", "", { lasting: true, retryAfterSeconds: due / 1000 });
      }
      await wait(due, state.signal);
    }
    state.requests++;
    const sentAt = Date.now();
    const patient = state.purpose === "retrieval";
    const timeout = AbortSignal.timeout(timeoutMs);
    const signal = state.signal ? AbortSignal.any([state.signal, timeout]) : timeout;
    const reply = await network.exchange(outgoing, maxReplyBytes, signal).catch((error: unknown) => {
      if (!timeout.aborted) throw connectionFault(error, patient);
      throw new Fault("unavailable", say`no reply came within ${timeoutMs / 1000} s`, { lasting: !patient });
    });
    await this.#heedLimits(network, reply, sentAt);
    if (reply.body === undefined) {
      throw new Fault("malformed-reply", say`it is over the limit of ${maxReplyBytes / 2 ** 20} MB`, { lasting: true });
    }
    // A shorter key cannot be told from the ordinary text of a record.
    const body = this.#redact(reply.body, 8);
    if (reply.status === 200) return body;
    const reason = await this.#service.explain?.({ ...reply, body });
    if (reason instanceof Fault) throw reason;
    throw statusFault(reply.status, reason, retryAfterOf(reply.headers.get("retry-after")));
  }

  async #heedLimits({ traffic }: Network, { headers }: Reply, sentAt: number): Promise<void> {
    const { id, limitsIn, concurrency: most } = this.#service;
    const { intervalMs, concurrency } = limitsIn?.(headers) ?? {};
    if (intervalMs) {
      this.#announcedIntervalMs = intervalMs * this.#tuning.pace;
      traffic.pause(id, sentAt + this.#announcedIntervalMs - Date.now());
    }
    const queue = concurrency && (await this.#queue);
    if (queue) queue.concurrency = Math.min(most, concurrency);
  }

  #prepare({ path, query, form, json }: Request<unknown>): Outgoing {
    const url = new URL(this.#service.url);
    if (path) url.pathname = `${url.pathname.replace(/\/$/, "")}/${path}`;
    for (const [name, value] of encode(query)) url.searchParams.set(name, value);
    const headers = Object.fromEntries(encode({ "user-agent": `Lumen/${VERSION}`, ...this.#service.headers }));
    if (url.username) {
      const login = decodeURIComponent(`${url.username}:${url.password}`);
      headers.authorization ??= `Basic ${Buffer.from(login).toString("base64")}`;
      url.username = "";
      url.password = "";
    }
    if (form) headers["content-type"] = "application/x-www-form-urlencoded";
    else if (json) headers["content-type"] = "application/json";
    return { url, headers, body: form ? String(new URLSearchParams(encode(form))) : JSON.stringify(json) };
  }

  #redact(text: string, shortest: number): string {
    const { key } = this.#service;
    if (!key || key.length < shortest) return text;
    return text.replaceAll(key, "[key]").replaceAll(encodeURIComponent(key), "[key]");
  }
}

async function wait(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => signal?.throwIfAborted());
}
