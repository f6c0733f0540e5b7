import type { InputOf, OperationName, OutputOf } from "../../src/operations/catalogue.ts";
import { operationPath } from "../../src/operations/path.ts";
import type { Diagnostic } from "../../src/operations/shapes.ts";
import { t } from "../messages/common.ts";
import { parseReply } from "./parse-reply.ts";
import { currentToken, setToken } from "./token.ts";

/** What the server said went wrong, or `offline` when it said nothing. */
export class ApiError extends Error {
  readonly code: string;
  readonly next: string | undefined;
  readonly diagnostics: Diagnostic[];

  constructor(error: { code: string; message: string; next?: string; diagnostics?: Diagnostic[] }) {
    super(error.message);
    this.code = error.code;
    this.next = error.next;
    this.diagnostics = error.diagnostics ?? [];
  }
}

export const hasCode = (error: unknown, code: string): boolean => error instanceof ApiError && error.code === code;
export const offline = () => new ApiError({ code: "offline", message: t.offline, next: t.offlineNext });

export async function request(
  path: string,
  init: RequestInit & { headers?: Record<string, string> },
): Promise<Response> {
  const token = currentToken();
  const headers = {
    Authorization: `Bearer ${token}`,
    "Content-Type": "application/json",
    Prefer: "phrases",
    ...init.headers,
  };
  const response = await fetch(path, { ...init, headers }).catch((error) => {
    throw init.signal?.aborted ? error : offline();
  });
  if (response.ok) return response;
  if (response.status === 401 && token === currentToken()) setToken(undefined);
  // Anything else comes from a proxy that could not reach Lumen.
  if (!response.headers.get("Content-Type")?.includes("problem+json")) throw offline();
  const problem = parseReply(await response.text());
  throw new ApiError({ ...problem, message: problem.detail });
}

export const post = (name: OperationName, input: unknown, init: Parameters<typeof request>[1] = {}) =>
  request(operationPath(name), { ...init, method: "POST", body: JSON.stringify(input) });

export async function call<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  return parseReply(await (await post(name, input, { signal })).text());
}
