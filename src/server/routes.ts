import { z } from "zod";
import { catalogue, type OperationName } from "../operations/catalogue.ts";
import { downloadSchema } from "../operations/common.ts";
import type { Operation } from "../operations/operation.ts";
import { operationPath } from "../operations/path.ts";

export interface Route {
  path: string;
  name: OperationName;
  operation: Operation;
  /** `either` streams when the request accepts `text/event-stream`. */
  reply: "file" | "json" | "events" | "either";
  /** The most that the body may hold. */
  megabytes: number;
}

/** Short paths for the three steps of the gate, and the chat endpoint, beside each operation's own. */
const ALSO_AT: Record<string, string> = {
  planSearch: "/plan-search",
  approve: "/approve",
  searchRecap: "/search-recap",
  ask: "/api/chat",
};

export const jsonSchemaOf = (schema: z.ZodType, io: "input" | "output") =>
  z.toJSONSchema(schema, { io, unrepresentable: "any" });

export function allRoutes(): Route[] {
  return Object.entries(catalogue).flatMap(([key, operation]: [string, Operation]) => {
    const name = key as OperationName;
    const takesUploads = JSON.stringify(jsonSchemaOf(operation.input, "input")).includes('"base64"');
    const megabytes = takesUploads ? 200 : 10;
    const route: Route = {
      path: operationPath(name),
      name,
      operation,
      reply: operation.output === downloadSchema ? "file" : operation.secret ? "json" : "either",
      megabytes,
    };
    const path = ALSO_AT[name];
    return path ? [route, { ...route, path, reply: path === "/api/chat" ? "events" : route.reply }] : [route];
  });
}
