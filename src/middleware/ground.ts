import { LumenError } from "../base/errors.ts";
import { hashOf } from "../base/hash.ts";
import { listOf } from "../base/wording.ts";
import { type CallOptions, type Lumen, openLumen } from "../open-lumen.ts";
import type { OutputOf } from "../operations/catalogue.ts";
import type { Box, Proposal } from "../operations/shapes.ts";
import { BOX_FIELDS, type BoxField } from "../review/grounding/box.ts";
import { boxText, proposalText } from "../review/grounding/box-text.ts";
import type { Stage } from "../review/grounding/stage.ts";
import { type Approval, SHORT_RUN_SIZE } from "../review/search/proposal.ts";
import { runTool, type SearchTool } from "./tool.ts";

/** An edit approves the search with the researcher's own query in place of the agent's. */
export type Decision = "approve" | "short-run" | "decline" | { edit: string } | { decline: string };

export interface ApprovalQuestion {
  /** The proposal in words, to show as it is. */
  text: string;
  proposal: Proposal;
  box: Box;
}

export interface GroundOptions<Name extends string> {
  question: string;
  tools: Record<Name, SearchTool>;
  /** Asks the researcher. What it throws passes through untouched, as a framework's interrupt must. */
  approve(question: ApprovalQuestion): Decision | Promise<Decision>;
  /** Default: a journal in memory. With one on disk, the same `project` carries on where it was. */
  lumen?: Lumen;
  project?: string;
  /** The agent's name in the journal. */
  agent?: string;
}

export interface SearchOptions {
  /** A call repeated with the same key asks and searches nothing, and gives the same result. */
  key?: string;
  filters?: string[];
  signal?: AbortSignal;
}

export type SearchOutcome =
  ({ status: "searched" } & Omit<OutputOf<"searchRecap">, "box">) | { status: "declined"; reason: string };

const SAMPLE_SIZE = 50;

/** One key may serve a step that makes several searches, and none may be answered with another's records. */
const keyedFor = (call: string[], options: SearchOptions): SearchOptions =>
  options.key === undefined ? options : { ...options, key: hashOf([options.key, call, options.filters ?? []]) };

/** An agent's own search tools, behind the gate, with receipts and a grounding box. */
export class Grounding<Name extends string> {
  readonly lumen: Lumen;
  readonly project: string;
  readonly #options: GroundOptions<Name>;
  readonly #asAgent: CallOptions;
  readonly #inFlight = new Map<string, Promise<SearchOutcome>>();
  #box: Box;
  #sent: Partial<Record<BoxField, string>> = {};

  constructor(options: GroundOptions<Name>, lumen: Lumen, asAgent: CallOptions, box: Box) {
    this.#options = options;
    this.lumen = lumen;
    this.project = box.project;
    this.#asAgent = asAgent;
    this.#box = box;
  }

  /** As of the latest call. */
  get box(): Box {
    return this.#box;
  }

  /** The box in a few lines, for the agent's prompt. */
  promptText(): string {
    return boxText(this.#box);
  }

  /** The box's fields that have changed since this was last called, to merge into a session's state. */
  stateDelta(): Partial<Pick<Box, BoxField>> {
    const before = this.#sent;
    this.#sent = Object.fromEntries(BOX_FIELDS.map((field) => [field, JSON.stringify(this.#box[field])]));
    return Object.fromEntries(
      BOX_FIELDS.filter((field) => before[field] !== this.#sent[field]).map((field) => [field, this.#box[field]]),
    );
  }

  /** Plan → approval → search → recap. */
  search(tool: Name, query: string, given: SearchOptions = {}): Promise<SearchOutcome> {
    const options = keyedFor(["search", tool, query], given);
    return this.#once(tool, options.key, async () => {
      const agreed = await this.#agree(tool, query, options);
      if ("reason" in agreed) return { status: "declined", ...agreed };
      return this.#run(
        tool,
        agreed.query,
        options,
        agreed.approval.mode === "short" ? SHORT_RUN_SIZE : undefined,
        false,
      );
    });
  }

  /** A sample of 50. It needs no approval and finds no papers, but has its receipt. */
  test(tool: Name, query: string, given: SearchOptions = {}): Promise<SearchOutcome> {
    const options = keyedFor(["test", tool, query], given);
    return this.#once(tool, options.key, () => this.#run(tool, query, options, SAMPLE_SIZE, true));
  }

  /** Moves to a stage, or stays in this one, and does what it calls for. */
  async workOnStage(stage?: Stage): Promise<OutputOf<"workOnStage">> {
    return this.#noteBox(await this.lumen.call("workOnStage", { project: this.project, stage }, this.#asAgent));
  }

  /** Closes the journal, unless it was the caller's. */
  async close(): Promise<void> {
    if (!this.#options.lumen) await this.lumen.close();
  }

  #noteBox<Result extends { box: Box }>(result: Result): Result {
    if (result.box.seq >= this.#box.seq) this.#box = result.box;
    return result;
  }

  async #once(tool: Name, key: string | undefined, work: () => Promise<SearchOutcome>): Promise<SearchOutcome> {
    const { tools } = this.#options;
    if (!Object.hasOwn(tools, tool)) {
      throw new LumenError(
        "not-found",
        "unknown-tool",
        `There is no tool "${tool}", only ${listOf(Object.keys(tools))}.`,
      );
    }
    if (key === undefined) return work();
    const recallOrWork = async (): Promise<SearchOutcome> => {
      const { recap, declined } = await this.lumen.call("recallSearch", { project: this.project, key }, this.#asAgent);
      if (recap) return { status: "searched", ...recap };
      return declined === null ? work() : { status: "declined", reason: declined };
    };
    return this.#inFlight.getOrInsertComputed(key, () => recallOrWork().finally(() => this.#inFlight.delete(key)));
  }

  async #agree(
    tool: Name,
    query: string,
    { filters, key }: SearchOptions,
  ): Promise<{ query: string; approval: Approval } | { reason: string }> {
    const { lumen, project } = this;
    const plan = async (text: string, by?: CallOptions) =>
      this.#noteBox(await lumen.call("planSearch", { project, database: `tool:${tool}`, query: text, filters }, by));
    const { proposal, approval, box } = await plan(query, this.#asAgent);
    if (approval) return { query, approval };

    const decision = await this.#options.approve({ text: proposalText(proposal), proposal, box });
    const approve = async (hash: string) =>
      (await lumen.call("approve", { project, proposal: hash, shortRun: decision === "short-run" })).approval;
    if (decision === "approve" || decision === "short-run") return { query, approval: await approve(proposal.hash) };

    const { edit, decline: reason = "" }: { edit?: string; decline?: string } = Object(decision);
    const refusal = { project, proposal: proposal.hash };
    if (typeof edit === "string") {
      await lumen.call("decline", { ...refusal, reason: "The researcher edited the query." });
      return { query: edit, approval: await approve((await plan(edit)).proposal.hash) };
    }
    // Whatever is not a clear yes is a no.
    this.#noteBox({ box: await lumen.call("decline", { ...refusal, reason, key }) });
    return { reason };
  }

  async #run(
    tool: Name,
    query: string,
    { filters = [], key, signal }: SearchOptions,
    limit: number | undefined,
    sample: boolean,
  ): Promise<SearchOutcome> {
    const outcome = await runTool(this.#options.tools[tool], { query, filters, limit, signal });
    const request = { project: this.project, database: `tool:${tool}`, query, filters, key, sample, ...outcome };
    const { receipt, records, remedies } = this.#noteBox(await this.lumen.call("searchRecap", request, this.#asAgent));
    return { status: "searched", receipt, records, remedies };
  }
}

/** Puts an agent's search tools behind Lumen. */
export async function ground<Name extends string>(options: GroundOptions<Name>): Promise<Grounding<Name>> {
  const { question, tools, project = "research", agent = "agent", lumen = openLumen({ memory: true }) } = options;
  const asAgent: CallOptions = { actor: { name: agent, role: "agent" } };
  const sources = Object.keys(tools).map((name) => `tool:${name}`);
  if (sources.length === 0) throw new LumenError("invalid", "no-tools", "Give at least one search tool.");
  try {
    await lumen.call("newProject", { project, question, sources, clarify: false }, asAgent);
  } catch (error) {
    if (!(error instanceof LumenError && error.code === "project-exists")) throw error;
  }
  return new Grounding(options, lumen, asAgent, await lumen.call("status", { project }, asAgent));
}
