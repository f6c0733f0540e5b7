import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import type { ErrorKind } from "../base/errors.ts";
import { byDoor, type Prose, say } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { type ErrorData, errorDataSchema } from "../operations/stream-events.ts";
import { wordedFor } from "./wording.ts";

const STATUSES: Record<ErrorKind, [status: ContentfulStatusCode, title: string, next: Prose]> = {
  invalid: [
    400,
    "Bad Request",
    byDoor({ terminal: "Correct the request; /openapi.json describes it.", screen: say`Correct it and try again.` }),
  ],
  unauthenticated: [
    401,
    "Unauthorized",
    byDoor({ terminal: "Send a token as `Authorization: Bearer TOKEN`.", screen: say`Sign in again.` }),
  ],
  forbidden: [403, "Forbidden", say`Ask a researcher.`],
  "not-found": [404, "Not Found", say`Check the name or address.`],
  conflict: [
    409,
    "Conflict",
    byDoor({
      terminal: "Read the project again, then repeat the request.",
      screen: say`Look at it again, then repeat your change.`,
    }),
  ],
  "too-large": [413, "Content Too Large", say`Send less at a time.`],
  waiting: [428, "Precondition Required", say`Wait for the researcher.`],
  "too-many": [429, "Too Many Requests", say`Wait a second, then try again.`],
  failed: [500, "Internal Server Error", say`Try again.`],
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
