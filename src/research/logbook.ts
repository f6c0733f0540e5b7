import { hashOf } from "../base/hash.ts";
import { type Prose, say } from "../base/phrase.ts";
import { type Blob, valueBlob } from "../journal/entry.ts";
import type { ModelOutcome, ModelRequest } from "../model/model.ts";
import type { ProjectEvent } from "../review/project/events.ts";
import { modelCalled } from "../review/project/model-calls.ts";
import type { Project } from "../review/project/project.ts";

/**
 * Writes one question's work to the journal, and answers from it the steps that an interrupted attempt had finished.
 * The loop is deterministic between steps, so replaying them resumes it.
 */
export class Logbook {
  readonly project: Project;
  readonly ask: string;
  /** The blob of each finished step. */
  readonly #finished: ReadonlyMap<string, string>;
  #events: ProjectEvent[] = [];
  #blobs: Blob[] = [];

  constructor(project: Project, ask: string, finished: ReadonlyMap<string, string> = new Map()) {
    this.project = project;
    this.ask = ask;
    this.#finished = finished;
  }

  /** Kept until the next `save`, so that steps which cost nothing share one write to disk. */
  note(event: ProjectEvent, blob?: Blob): void {
    this.#events.push(event);
    if (blob) this.#blobs.push(blob);
  }

  async save(): Promise<void> {
    const [events, blobs] = [this.#events, this.#blobs];
    [this.#events, this.#blobs] = [[], []];
    if (events.length > 0) await this.project.append(events, { blobs });
  }

  async recall<Result>(step: unknown): Promise<Result | undefined> {
    const blob = this.#finished.size > 0 ? this.#finished.get(hashOf(step)) : undefined;
    return blob === undefined ? undefined : (await this.project.journal.blobs<Result>(this.project.id, [blob]))[0];
  }

  remember(step: unknown, result: unknown): void {
    const blob = valueBlob("document", result);
    this.note({ type: "ask-step", ask: this.ask, step: hashOf(step), result: blob.hash }, blob);
  }

  /** Calls the configured model and logs the call. */
  async consult<Reply>(purpose: string, request: ModelRequest<Reply>): Promise<{ reply: Reply } | { failure: Prose }> {
    const { model, signal } = this.project.context;
    if (!model) return { failure: say`No model is configured.` };
    const step = [model.name, request.system, request.prompt];
    const recalled = await this.recall<{ reply: Reply }>(step);
    if (recalled) return recalled;
    await this.save();
    const outcome: ModelOutcome<Reply> = await model.generate({ ...request, signal });
    const { event, blob } = modelCalled(purpose, outcome);
    this.note(event, blob);
    if (outcome.ok) this.remember(step, { reply: outcome.reply });
    await this.save();
    return outcome.ok ? { reply: outcome.reply } : { failure: outcome.reason };
  }
}
