import { messageOf } from "../base/errors.ts";
import type { InputOf } from "../operations/catalogue.ts";
import type { Failure } from "../review/search/receipt.ts";
import type { RecordInput } from "../works/to-record.ts";

export interface ToolRequest {
  query: string;
  filters: string[];
  /** The most records wanted, in a test or a short run. Any beyond it are left out. */
  limit: number | undefined;
  signal: AbortSignal | undefined;
}

export type ToolReply = RecordInput[] | { records: RecordInput[]; total?: number | null; sort?: string };

/** The caller's own search. It throws when it fails; an error's `status` tells a rate limit from a refusal. */
export type SearchTool = (request: ToolRequest) => ToolReply | Promise<ToolReply>;

const FAILURES: Record<number, Failure["kind"]> = {
  400: "query-refused",
  401: "key-refused",
  403: "key-refused",
  422: "query-refused",
  429: "rate-limited",
};

type Outcome = Pick<InputOf<"searchRecap">, "records" | "total" | "sort" | "failure" | "durationMs">;

/** Whatever the tool does becomes something to report: a failure never passes for no records. */
export async function runTool(tool: SearchTool, request: ToolRequest): Promise<Outcome> {
  const start = performance.now();
  try {
    const reply = await tool(request);
    const { records, total, sort } = Array.isArray(reply)
      ? { records: reply, total: null, sort: undefined }
      : (reply ?? {});
    const durationMs = performance.now() - start;
    const isSound =
      Array.isArray(records) &&
      records.every((each) => typeof each === "object" && each !== null) &&
      Number.isInteger(total ?? 0) &&
      (total ?? 0) >= 0;
    if (isSound) return { records: records.slice(0, request.limit), total, sort, durationMs };
    return {
      failure: { kind: "malformed-reply", message: "The tool must return records, or { records, total }." },
      durationMs,
    };
  } catch (error) {
    const { status, statusCode, response } = Object(error);
    const kind = request.signal?.aborted
      ? "cancelled"
      : (FAILURES[status ?? statusCode ?? response?.status] ?? "unavailable");
    return { failure: { kind, message: messageOf(error) }, durationMs: performance.now() - start };
  }
}
