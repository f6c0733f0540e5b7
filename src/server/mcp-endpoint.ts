import { inEnglish } from "../base/phrase.ts";
import type { Service } from "../compose/service.ts";
import type { Grant } from "../journal/tokens.ts";
import type { Caller } from "../mcp/caller.ts";

/** Answers one MCP request over streamable HTTP. No session is kept, so any server process can take the next. */
export async function answerMcp(service: Service, grant: Grant, request: Request): Promise<Response> {
  const [{ createMcpHandler }, { createMcpServer }] = await Promise.all([
    import("@modelcontextprotocol/server"),
    import("../mcp/mcp-server.ts"),
  ]);
  const as = (role: Grant["role"]) =>
    (async (name, input, { signal, onNotice } = {}) =>
      inEnglish(
        await service.call(
          name,
          input,
          { ...grant, role },
          { signal, onNotice: (each) => onNotice?.(inEnglish(each)) },
        ),
      )) as Caller;
  // Whoever holds an agent's token could answer an elicitation themselves, so for them approval waits in the web app.
  const callers = { asAgent: as("agent"), asResearcher: grant.role === "researcher" ? as("researcher") : undefined };
  return createMcpHandler(() => createMcpServer(callers)).fetch(request);
}
