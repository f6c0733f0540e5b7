import { once } from "node:events";
import { createServer } from "node:http";

const FAULTS = {
  429: () => ({ status: 429, body: "Rate exceeded." }),
  500: () => ({ status: 500, body: "Internal error" }),
  401: () => ({ status: 401, body: "{}" }),
  html: () => ({ body: "<!DOCTYPE html><html><body><h1>Sign in to the campus network</h1></body></html>" }),
  "error-with-200": (service) => ({ body: service.errorWith200 }),
};

/**
 * A loopback server for one service: `{ id, errorWith200, answer(request, quirk) }`.
 * `fail(fault, { after, times })` lets `after` more requests through and spoils the next `times`. A fault is a key of
 * FAULTS, "cut", "hang", a reply `{ status, headers, body }`, or a quirk that the service acts out itself.
 */
export async function serve(service, { latencyMs = 0, port = 0 } = {}) {
  const requests = [];
  let plan = { from: 0, to: 0 };
  const server = createServer(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray()).toString();
    const url = new URL(incoming.url, "http://127.0.0.1");
    const isForm = incoming.headers["content-type"]?.includes("urlencoded");
    const params = Object.fromEntries([...url.searchParams, ...new URLSearchParams(isForm ? body : "")]);
    const request = { path: url.pathname, url: incoming.url, params, body, headers: incoming.headers, at: Date.now() };
    const fault = requests.length >= plan.from && requests.length < plan.to ? plan.fault : undefined;
    requests.push(request);
    if (fault === "hang") return;
    if (latencyMs) await new Promise((resolve) => setTimeout(resolve, latencyMs));
    const reply = replyTo(request, fault);
    const text = typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body);
    const bytes = Buffer.from(text ?? "");
    outgoing.writeHead(reply.status ?? 200, { "content-length": bytes.length, ...reply.headers });
    if (fault === "cut") outgoing.write(bytes.subarray(0, bytes.length >> 1), () => outgoing.destroy());
    else outgoing.end(bytes);
  });

  function replyTo(request, fault) {
    if (typeof fault === "object") return fault;
    try {
      return FAULTS[fault]?.(service) ?? service.answer(request, fault);
    } catch (error) {
      return { status: 400, body: { error: error.message } };
    }
  }

  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  return {
    url,
    requests,
    settings: { [`${service.id}Url`]: url },
    env: { [`LUMEN_${service.id.toUpperCase()}_URL`]: url },
    fail(fault, { after = 0, times = Number.POSITIVE_INFINITY } = {}) {
      plan = { fault, from: requests.length + after, to: requests.length + after + times };
    },
    recover() {
      plan = { from: 0, to: 0 };
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
