import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { LumenError, proseOf } from "../base/errors.ts";
import { byDoor, type Prose, say } from "../base/phrase.ts";
import { openService, type Service } from "../compose/service.ts";
import { explainStorageError } from "../journal/storage-error.ts";
import type { LumenOptions } from "../open-lumen.ts";
import { PUBLISHED_SCHEMAS } from "../operations/published-schemas.ts";
import { errorData } from "../operations/stream-events.ts";
import { apiRoutes } from "./api.ts";
import { EventStreams } from "./event-stream.ts";
import { checkHostAndOrigin, protectPages, type ServerEnv } from "./guards.ts";
import { openApiDocument } from "./openapi.ts";
import { problem } from "./problem.ts";
import { allRoutes, jsonSchemaOf } from "./routes.ts";
import { webFiles } from "./web-files.ts";

export interface ServeOptions extends Omit<LumenOptions, "memory"> {
  port: number;
  /** The address to listen on. */
  host: string;
  /** Names that the server answers to, beside those of this machine's loopback. */
  allowHosts: string[];
}

export interface RunningServer {
  url: string;
  /** A researcher's token that lasts as long as this process. */
  token: string;
  close(): Promise<void>;
}

const CLOSING_GRACE_MS = 2000;

function createApp(service: Service, streams: EventStreams, hosts: string[]): Hono<ServerEnv> {
  const routes = allRoutes();
  let document: object | undefined;
  const app = new Hono<ServerEnv>()
    .onError((error, c) => problem(c, errorData(error)))
    .notFound((c) => {
      const next: Prose = say`Operations are called with POST; /openapi.json lists them.`;
      return problem(
        c,
        errorData(
          new LumenError("not-found", "unknown-route", say`There is no ${c.req.method} at this address.`, { next }),
        ),
      );
    })
    .use(protectPages, checkHostAndOrigin(hosts))
    .get("/openapi.json", (c) => {
      document ??= openApiDocument(routes);
      return c.json(document);
    });
  for (const [name, schema] of Object.entries(PUBLISHED_SCHEMAS))
    app.get(`/schemas/${name}.json`, (c) => c.json(jsonSchemaOf(schema, "output")));
  return app.route("/", webFiles()).route("/", apiRoutes(service, routes, streams));
}

export async function serve({ port, host, allowHosts, ...options }: ServeOptions): Promise<RunningServer> {
  const service = await openService(options).catch((error: unknown) => Promise.reject(explainStorageError(error)));
  const streams = new EventStreams(service);
  const isEverywhere = host === "0.0.0.0" || host === "::";
  const name = isEverywhere ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  const server = createServer(
    getRequestListener(createApp(service, streams, [name, ...allowHosts]).fetch, { overrideGlobalObjects: false }),
  );
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    await service.close();
    throw new LumenError("failed", "cannot-listen", say`Cannot listen on ${name}:${port}: ${proseOf(error)}`, {
      next: byDoor({ terminal: "Choose another with --port.", screen: say`Choose another port.` }),
    });
  }
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    token: service.startSecret,
    async close() {
      const closed = once(server.close(), "close");
      // A client that has stopped reading must not keep the process alive.
      const deadline = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await service.jobs.close();
      await streams.close();
      server.closeIdleConnections();
      await closed;
      clearTimeout(deadline);
      await service.close();
    },
  };
}
