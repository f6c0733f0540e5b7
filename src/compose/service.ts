import { sha256 } from "../base/hash.ts";
import { type Grant, newSecret, Tokens } from "../journal/tokens.ts";
import { type LumenOptions, wireLumen } from "../open-lumen.ts";
import { catalogue } from "../operations/catalogue.ts";
import type { Box } from "../review/grounding/box.ts";
import { RUN_LEASE } from "../review/project/state.ts";
import { BoxWatch } from "./box-watch.ts";
import { type Call, Jobs } from "./jobs.ts";
import { WorkerCalls } from "./worker-calls.ts";

/** Lumen for callers that come with tokens: what the HTTP server and its MCP endpoint stand on. */
export interface Service {
  /** Signs in the person who started the server. It is stored nowhere, and ends with the process. */
  readonly startSecret: string;
  readonly call: Call;
  readonly jobs: Jobs;
  readonly boxes: BoxWatch;
  grantOf(secret: string): Promise<Grant | undefined>;
  close(): Promise<void>;
}

export async function openService(options: Omit<LumenOptions, "memory">): Promise<Service> {
  const { lumen, callPhrased, adapters } = wireLumen(options);
  const journal = await adapters.shared.journal();
  const tokens = new Tokens(journal.database);
  const startSecret = newSecret();
  // Searches and heavy reads each have a thread of their own, so that a long one holds up no other reading or editing.
  const threads = {
    searches: new WorkerCalls(options),
    heavy: new WorkerCalls(options),
    quick: new WorkerCalls(options),
  };

  const boxes = new BoxWatch({
    mark: async (project) => `${await journal.seq(project)} ${await journal.leases.isHeld(project, RUN_LEASE)}`,
    box: (project, since = Number.MAX_SAFE_INTEGER) => callPhrased("status", { project, since }) as Promise<Box>,
  });

  const call: Call = async (name, input, { projects, ...actor }, extras) => {
    const callOptions = { ...extras, actor, projects: projects ?? undefined, local: false };
    // The box is read from one row, and must stay quick whatever else is going on.
    if (name === "status") return callPhrased(name, input, callOptions);
    const { effect, heavy } = catalogue[name];
    try {
      return await threads[effect === "search" ? "searches" : heavy ? "heavy" : "quick"].call(name, input, callOptions);
    } finally {
      if (effect !== "read") boxes.poke();
    }
  };
  const jobs = new Jobs(journal, call);

  return {
    startSecret,
    call,
    jobs,
    boxes,
    grantOf: async (secret) =>
      sha256(secret) === sha256(startSecret)
        ? { name: adapters.shared.settings.researcher, role: "researcher", projects: null }
        : tokens.grantOf(secret),
    async close() {
      await jobs.close();
      await Promise.all(Object.values(threads).map((thread) => thread.close()));
      await lumen.close();
    },
  };
}
