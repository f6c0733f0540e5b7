import type { z } from "zod";
import { VERSION } from "../base/version.ts";
import { operationPath } from "../operations/path.ts";
import { PUBLISHED_SCHEMAS } from "../operations/published-schemas.ts";
import { problemSchema } from "./problem.ts";
import { jsonSchemaOf, type Route } from "./routes.ts";

function inline(schema: z.ZodType, io: "input" | "output") {
  const { $schema: _dialect, ...rest } = jsonSchemaOf(schema, io);
  return rest;
}

const named = (name: string) => ({ schema: { $ref: `#/components/schemas/${name}` } });
const problems = {
  description: "A problem, with a code and a next step.",
  content: { "application/problem+json": named("problem") },
};
const events = { "text/event-stream": named("event") };
const responses = (description: string, content: object) => ({ 200: { description, content }, default: problems });

const ACCESS = {
  anyone: "",
  researcher: " Needs a researcher's token.",
  owner: " Needs a researcher's token that is not limited to projects.",
};

function describeRoute({ path, name, operation, reply }: Route) {
  const json = () => ({ "application/json": { schema: inline(operation.output, "output") } });
  const content = {
    json,
    file: () => ({ "*/*": { schema: { type: "string", format: "binary" } } }),
    events: () => events,
    either: () => ({ ...json(), ...events }),
  }[reply]();
  return {
    operationId: path === operationPath(name) ? name : `${name}Short`,
    description: operation.description + ACCESS[operation.access],
    requestBody: { content: { "application/json": { schema: inline(operation.input, "input") } } },
    responses: responses("The output.", content),
  };
}

const pathParameter = (name: string) => ({ name, in: "path", required: true, schema: { type: "string" } });
const lastEventId = { name: "Last-Event-ID", in: "header", schema: { type: "integer" } };

const STREAM_PATHS = {
  "/api/projects/{project}/events": {
    get: {
      operationId: "followProject",
      description: "The grounding box now and at each change. An event's id is the journal's `seq`.",
      parameters: [pathParameter("project"), lastEventId],
      responses: responses("Events.", events),
    },
  },
  "/api/jobs": {
    get: {
      operationId: "listJobs",
      description: "The streamed calls and searches that are running.",
      responses: responses("`{ jobs: [{ id, operation, project, startedAt }] }`", { "application/json": {} }),
    },
  },
  "/api/jobs/{job}/events": {
    get: {
      operationId: "followJob",
      description: "A call's events, from the start or after Last-Event-ID.",
      parameters: [pathParameter("job"), lastEventId],
      responses: responses("Events.", events),
    },
  },
  "/api/jobs/{job}": {
    delete: {
      operationId: "cancelJob",
      description: "Cancel a call. A search keeps what it has, and can be resumed.",
      parameters: [pathParameter("job")],
      responses: { 204: { description: "It will stop." }, default: problems },
    },
  },
};

export function openApiDocument(routes: readonly Route[]) {
  const schemas = Object.entries({ ...PUBLISHED_SCHEMAS, problem: problemSchema });
  return {
    openapi: "3.1.0",
    info: { title: "Lumen", version: VERSION },
    security: [{ token: [] }],
    paths: {
      ...Object.fromEntries(routes.map((route) => [route.path, { post: describeRoute(route) }])),
      ...STREAM_PATHS,
    },
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries(schemas.map(([name, schema]) => [name, inline(schema, "output")])),
    },
  };
}
