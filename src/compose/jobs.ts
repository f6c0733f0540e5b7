import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import { type Job, type JobEvent, JobStore } from "../journal/job-store.ts";
import type { Lease } from "../journal/leases.ts";
import type { Grant } from "../journal/tokens.ts";
import type { PhrasedCallOptions } from "../open-lumen.ts";
import { catalogue, type OperationName } from "../operations/catalogue.ts";
import type { Operation } from "../operations/operation.ts";
import { errorData } from "../operations/stream-events.ts";
import type { Notice, ProjectJournal } from "../review/project/context.ts";

export type Call = (
  name: OperationName,
  input: unknown,
  grant: Grant,
  options?: Pick<PhrasedCallOptions, "signal" | "onNotice">,
) => Promise<unknown>;

const POLL_MS = 200;
const SWEEP_MS = 1000;
const PROGRESS_EVERY_MS = 100;
const KEPT_MS = 60 * 60 * 1000;
const MOST_JOBS_EACH = 20;
/** No project has this id. */
const JOB_LEASES = " jobs";

// A limited token can bear the name of the person who started the server.
const isSameActor = (a: Grant, b: Grant) =>
  a.name === b.name && a.role === b.role && a.projects?.join() === b.projects?.join();

/** An agent sees its own jobs; a researcher also those of the projects that they may reach. */
const maySee = (grant: Grant, { grant: owner, project }: Job): boolean =>
  isSameActor(grant, owner) || (grant.role === "researcher" && (grant.projects?.includes(project ?? "") ?? true));

/** Runs calls apart from their requests, and keeps their events in the database for any process to stream. */
export class Jobs {
  readonly #store: JobStore;
  readonly #journal: ProjectJournal;
  readonly #call: Call;
  readonly #mine = new Map<string, { job: Job; cancel: AbortController; done: Promise<void> }>();
  readonly #added = new EventEmitter().setMaxListeners(0);
  readonly #timers: NodeJS.Timeout[];

  constructor(journal: ProjectJournal, call: Call) {
    this.#store = new JobStore(journal.database);
    this.#journal = journal;
    this.#call = call;
    // While the database is away there is nothing to do but try at the next tick.
    this.#timers = [
      setInterval(() => this.#sweep().catch(() => {}), SWEEP_MS),
      setInterval(() => this.#store.forgetEndedBefore(new Date(Date.now() - KEPT_MS)).catch(() => {}), KEPT_MS / 6),
    ];
  }

  async start(name: OperationName, input: unknown, project: string | null, grant: Grant): Promise<string> {
    if ([...this.#mine.values()].filter(({ job }) => isSameActor(job.grant, grant)).length >= MOST_JOBS_EACH) {
      throw new LumenError("too-many", "too-many-jobs", say`You already have ${MOST_JOBS_EACH} calls running.`, {
        next: say`Wait for one to end.`,
      });
    }
    const { resumable }: Operation = catalogue[name];
    const job: Job = {
      id: randomUUID(),
      operation: name,
      project,
      grant,
      input: resumable ? input : null,
      state: "running",
      startedAt: new Date().toISOString(),
    };
    const lease = await this.#journal.leases.acquire(JOB_LEASES, job.id);
    await this.#store.create(job);
    await this.#add(job, { type: "started", job: job.id, operation: name });
    this.#run(job, lease, (options) => this.#call(name, input, grant, options));
    return job.id;
  }

  async running(grant: Grant): Promise<Pick<Job, "id" | "operation" | "project" | "startedAt">[]> {
    const jobs = (await this.#store.unfinished()).filter((job) => maySee(grant, job));
    return jobs.map(({ id, operation, project, startedAt }) => ({ id, operation, project, startedAt }));
  }

  async find(id: string, grant: Grant): Promise<Job> {
    const job = await this.#store.get(id);
    if (job && maySee(grant, job)) return job;
    throw new LumenError("not-found", "unknown-job", say`There is no such job.`, {
      next: say`A job's events are kept for an hour after it ends.`,
    });
  }

  async cancel(id: string, grant: Grant): Promise<void> {
    await this.find(id, grant);
    this.#mine.get(id)?.cancel.abort();
    await this.#store.askToCancel(id);
  }

  /** The events after number `after`, until the last. One who has seen them all gets the last again. */
  async *follow(id: string, grant: Grant, after: number, signal: AbortSignal): AsyncGenerator<JobEvent> {
    for (let seen = after; !signal.aborted;) {
      const woken = once(this.#added, id, { signal: AbortSignal.timeout(POLL_MS) }).catch(() => {});
      const ended = (await this.find(id, grant)).state === "ended";
      const events = await this.#store.events(id, seen);
      yield* ended && events.length === 0 ? (await this.#store.events(id, 0)).slice(-1) : events;
      const last = events.at(-1);
      if (ended || last?.type === "finished" || last?.type === "failed") return;
      seen = last?.number ?? seen;
      await woken;
    }
  }

  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    const jobs = [...this.#mine.values()];
    for (const { cancel } of jobs) cancel.abort();
    await Promise.all(jobs.map(({ done }) => done));
  }

  async #add(job: Job, event: { type: string; [field: string]: unknown }, last = false): Promise<void> {
    await this.#store.add(job, event, last);
    this.#added.emit(job.id);
  }

  #run(
    job: Job,
    lease: Lease | undefined,
    work: (options: Pick<PhrasedCallOptions, "signal" | "onNotice">) => Promise<unknown>,
  ): void {
    const cancel = new AbortController();
    const progressAt = new Map<string | undefined, number>();
    let written = Promise.resolve();
    const onNotice = (notice: Notice) => {
      if (notice.type === "progress") {
        if (Date.now() - (progressAt.get(notice.source) ?? 0) < PROGRESS_EVERY_MS) return;
        progressAt.set(notice.source, Date.now());
      }
      written = written.then(() => this.#add(job, notice)).catch(() => {});
    };
    const done = work({ signal: cancel.signal, onNotice })
      .then(
        (result) => ({ type: "finished", result }),
        (error: unknown) => ({ type: "failed", error: errorData(error) }),
      )
      .then((last) => written.then(() => this.#add(job, last, true)))
      // If the last event could not be stored, a later sweep finds the job without a holder and ends it.
      .catch(() => {})
      .finally(async () => {
        await lease?.release();
        this.#mine.delete(job.id);
      });
    this.#mine.set(job.id, { job, cancel, done });
  }

  /** Heeds cancellations made through other processes, and takes over from those that have died. */
  async #sweep(): Promise<void> {
    for (const { id, state } of await this.#store.unfinished()) {
      const mine = this.#mine.get(id);
      if (state === "cancelling") mine?.cancel.abort();
      if (mine || (await this.#journal.leases.isHeld(JOB_LEASES, id))) continue;
      const lease = await this.#journal.leases.acquire(JOB_LEASES, id);
      const job = lease && (await this.#store.get(id));
      if (job && job.state !== "ended") this.#run(job, lease, (options) => this.#takeOver(job, options));
      else await lease?.release();
    }
  }

  async #takeOver({ operation, input, grant, state }: Job, options: Parameters<Call>[3]): Promise<unknown> {
    if (input === null || state === "cancelling") {
      throw new LumenError("failed", "server-stopped", say`The server stopped before this call ended.`, {
        next: byDoor({ terminal: "Make the call again.", screen: say`Try again.` }),
      });
    }
    // The dead process's hold on the search may outlast its hold on the job by a few seconds.
    for (let tries = 1; ; tries++) {
      try {
        return await this.#call(operation as OperationName, input, grant, options);
      } catch (error) {
        if (!(error instanceof LumenError) || error.code !== "already-running" || tries === 20) throw error;
        await sleep(SWEEP_MS);
      }
    }
  }
}
