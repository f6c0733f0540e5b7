import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import type { ErrorKind } from "../base/errors.ts";
import type { Prose } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { type ErrorData, errorDataSchema } from "../operations/stream-events.ts";
import { wordedFor } from "./wording.ts";

const STATUSES: Record<ErrorKind, [status: ContentfulStatusCode, title: string, next: Prose]> = {
  invalid: [400, "Bad Request", "Correct the request; /openapi.json describes it."],
  unauthenticated: [401, "Unauthorized", "Send a token as `Authorization: Bearer TOKEN`."],
  forbidden: [403, "Forbidden", "Ask a researcher."],
  "not-found": [404, "Not Found", "Check the name or address."],
  conflict: [409, "Conflict", "Read the project again, then repeat the request."],
  "too-large": [413, "Content Too Large", "Send less at a time."],
  waiting: [428, "Precondition Required", "Wait for the researcher."],
  "too-many": [429, "Too Many Requests", "Wait a second, then try again."],
  failed: [500, "Internal Server Error", "Try again."],
};

/** RFC 9457, with a code for programs and a next step for people. */
export const problemSchema = z.object({
  title: z.string(),
  status: z.number(),
  detail: proseSchema,
  code: z.string(),
  next: proseSchema,
  diagnostics: errorDataSchema.shape.diagnostics,
});

/** The one place where an error becomes a status. */
export function problem(c: Context, { kind, code, message, next, diagnostics }: ErrorData): Response {
  const [status, title, usualNext] = STATUSES[kind];
  if (kind === "unauthenticated") c.header("WWW-Authenticate", "Bearer");
  if (kind === "too-many") c.header("Retry-After", "1");
  const body: z.infer<typeof problemSchema> = {
    title,
    status,
    detail: message,
    code,
    next: next ?? usualNext,
    diagnostics,
  };
  return c.json(wordedFor(c, body), status, { "Content-Type": "application/problem+json" });
}
