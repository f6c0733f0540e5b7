import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import type { Callers } from "../../mcp/caller.ts";
import { createMcpServer } from "../../mcp/mcp-server.ts";
import { keepHeapSmall } from "../heap.ts";
import { collect } from "../options.ts";
import { action } from "../session.ts";

interface Options {
  agent: string;
  project?: string[];
  elicitation: boolean;
}

export function defineMcp(command: Command): void {
  command
    .option("--agent <name>", "the agent's name in the journal", "agent")
    .option("-p, --project <id>", "limit the agent to this project; repeat for more", collect)
    .option("--no-elicitation", "never ask for approval through the client; it waits in the terminal or web app")
    .action(
      action<Options>(async ({ lumen, signal }, { agent, project: projects, elicitation }) => {
        await keepHeapSmall();
        const actor = { name: agent, role: "agent" } as const;
        const callers: Callers = {
          asAgent: (name, input, options) => lumen.call(name, input, { ...options, actor, projects }),
          asResearcher: elicitation ? (name, input) => lumen.call(name, input) : undefined,
        };
        const server = serveStdio(() => createMcpServer(callers));
        await Promise.race([once(process.stdin, "end"), once(signal, "abort")]);
        await server.close();
      }),
    );
}
