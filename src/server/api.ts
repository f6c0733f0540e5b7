import { type Context, Hono } from "hono";
import { LumenError, proseOf } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import type { Service } from "../compose/service.ts";
import { isDownload } from "../operations/common.ts";
import { errorData, errorFrom, type StreamEvent } from "../operations/stream-events.ts";
import { type EventStreams, lastEventId } from "./event-stream.ts";
import { authenticate, limitBody, type ServerEnv } from "./guards.ts";
import { answerMcp } from "./mcp-endpoint.ts";
import type { Route } from "./routes.ts";
import { wordedFor } from "./wording.ts";

const DEEPEST_BODY = 32;

const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (levels === 0 || Object.values(value).some((each) => isDeeperThan(levels - 1, each)));

async function bodyOf(c: Context): Promise<Record<string, unknown>> {
  const text = await c.req.text();
  let body: Record<string, unknown>;
  try {
    body = text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    throw new LumenError("invalid", "bad-json", say`The body is not JSON: ${proseOf(error)}`);
  }
  if (!isDeeperThan(DEEPEST_BODY, body)) return body;
  throw new LumenError("invalid", "body-too-deep", say`A body may be nested at most ${DEEPEST_BODY} levels deep.`);
}

const SERVER_STOPPED: StreamEvent = {
  type: "failed",
  error: errorData(
    new LumenError("failed", "server-stopped", say`The server is stopping.`, {
      next: byDoor({ terminal: "Reconnect with Last-Event-ID.", screen: say`Try again when it is back.` }),
    }),
  ),
};

/** Every route that needs a token. */
export function apiRoutes(service: Service, routes: readonly Route[], streams: EventStreams): Hono<ServerEnv> {
  const { jobs, boxes } = service;
  const app = new Hono<ServerEnv>().use(authenticate(service));

  const streamJob = (c: Context<ServerEnv>, job: string, after: number) =>
    streams.send(
      c,
      async function* (signal) {
        for await (const { number, type, data } of jobs.follow(job, c.get("grant"), after, signal)) {
          yield { id: String(number), event: type, data };
        }
      },
      SERVER_STOPPED,
    );

  async function awaitJob(c: Context<ServerEnv>, job: string): Promise<Response> {
    for await (const { data } of jobs.follow(job, c.get("grant"), 0, c.req.raw.signal)) {
      const event: StreamEvent = JSON.parse(data);
      if (event.type === "finished") return c.json(wordedFor(c, event.result));
      if (event.type === "failed") throw errorFrom(event.error);
    }
    // The caller has gone. The job goes on.
    return c.body(null, 202);
  }

  for (const { path, name, operation, reply, megabytes } of routes) {
    app.post(path, limitBody(megabytes), async (c) => {
      const input = await bodyOf(c);
      const grant = c.get("grant");
      const streamed =
        reply === "events" || (reply === "either" && c.req.header("Accept")?.includes("text/event-stream"));
      if (streamed || operation.resumable) {
        const job = await jobs.start(name, input, typeof input?.project === "string" ? input.project : null, grant);
        c.header("Location", `/api/jobs/${job}/events`);
        return streamed ? streamJob(c, job, 0) : awaitJob(c, job);
      }
      const result = await service.call(name, input, grant, { signal: c.req.raw.signal });
      if (!isDownload(result)) return c.json(wordedFor(c, result));
      return c.body(ReadableStream.from(result.chunks), 200, {
        "Content-Type": result.mediaType,
        "Content-Disposition": `attachment; filename*=UTF-8''${encodeURIComponent(result.fileName)}`,
      });
    });
  }

  app.get("/api/projects/:project/events", async (c) => {
    const project = c.req.param("project");
    const since = lastEventId(c);
    // Fails as a plain problem when the project is missing or out of this token's reach.
    await service.call("status", { project, since: 0 }, c.get("grant"));
    async function* messages(signal: AbortSignal) {
      for await (const { seq, data } of boxes.follow(project, since, signal))
        yield { id: String(seq), event: "box", data };
    }
    return streams.send(c, messages, { type: "finished", result: null });
  });

  app.all("/mcp", limitBody(10), (c) => answerMcp(service, c.get("grant"), c.req.raw));
  app.get("/api/jobs", async (c) => c.json({ jobs: await jobs.running(c.get("grant")) }));
  app.get("/api/jobs/:job/events", async (c) =>
    streamJob(c, (await jobs.find(c.req.param("job"), c.get("grant"))).id, lastEventId(c) ?? 0),
  );
  app.delete("/api/jobs/:job", async (c) => {
    await jobs.cancel(c.req.param("job"), c.get("grant"));
    return c.body(null, 204);
  });
  return app;
}
