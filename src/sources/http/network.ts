import { EnvHttpProxyAgent, fetch, type Headers } from "undici";
import { Traffic } from "./traffic.ts";

export interface Outgoing {
  url: URL;
  headers: Record<string, string>;
  body: string | undefined;
}

export interface Reply {
  status: number;
  headers: Headers;
  /** Undefined when it is over the size limit. */
  body: string | undefined;
}

/** The connections and shared state of all sources. Loading it is slow, so it is opened at the first request. */
export class Network {
  readonly traffic: Traffic;
  readonly #dispatcher = new EnvHttpProxyAgent();

  constructor(home: string | undefined) {
    this.traffic = new Traffic(home);
  }

  /** Redirects are not followed, so that a key goes to no address but the configured one. */
  async exchange({ url, headers, body }: Outgoing, maxBytes: number, signal: AbortSignal): Promise<Reply> {
    const method = body === undefined ? "GET" : "POST";
    const reply = await fetch(url, { method, headers, body, signal, redirect: "manual", dispatcher: this.#dispatcher });
    const head = { status: reply.status, headers: reply.headers };
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of reply.body ?? []) {
      bytes += chunk.length;
      if (bytes > maxBytes) return { ...head, body: undefined };
      chunks.push(chunk);
    }
    return { ...head, body: new TextDecoder().decode(Buffer.concat(chunks)) };
  }

  async close(): Promise<void> {
    await this.#dispatcher.destroy();
    this.traffic.close();
  }
}
