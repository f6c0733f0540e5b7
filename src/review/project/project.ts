import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { demand } from "../../base/input-problems.ts";
import { byDoor, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { type Change, type EntryFilter, type Head, missingProject } from "../../journal/journal.ts";
import type { Context, ProjectJournal } from "./context.ts";
import type { Events, EventType, ProjectEntry, ProjectEvent } from "./events.ts";
import type { ProjectState } from "./state.ts";

type ProjectChange = Change<ProjectEvent, ProjectState>;

/** Ids that begin so name journals that Lumen keeps for itself. They are not listed, and never the default. */
export const OWN_PREFIX = "_";

export const projectId = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u,
    demand(say`Use up to 64 letters, digits, dots, dashes and underscores, beginning with a letter or digit`),
  );

export const listProjects = async ({ journal, projects }: Context): Promise<string[]> =>
  (await (await journal()).projects()).filter((id) => projects?.includes(id) ?? !id.startsWith(OWN_PREFIX));

/** One project for the length of one call, with its state as last read or written. */
export class Project {
  readonly context: Context;
  readonly journal: ProjectJournal;
  readonly id: string;
  #head: Head<ProjectState>;
  #pinned: ProjectState | undefined;

  private constructor(context: Context, journal: ProjectJournal, id: string, head: Head<ProjectState>) {
    this.context = context;
    this.journal = journal;
    this.id = id;
    this.#head = head;
  }

  /** With no id, the only project there is. */
  static async open(context: Context, wanted: string | undefined): Promise<Project> {
    const journal = await context.journal();
    const id = wanted ?? onlyProject(await listProjects(context));
    const head = await journal.head(id);
    if (!head) throw missingProject(id);
    return new Project(context, journal, id, head);
  }

  /** With a `key`, creating it again opens it. */
  static async create(context: Context, id: string, start: Events["created"], key?: string): Promise<Project> {
    const journal = await context.journal();
    const events = [{ type: "created", ...start } as const];
    return new Project(
      context,
      journal,
      id,
      await journal.append(id, { actor: context.actor, expectedSeq: 0, events, key }),
    );
  }

  get state(): ProjectState {
    return this.#pinned ?? this.#head.state;
  }

  /** A view whose state stays `state`, for long work on one plan while others may edit the project. */
  asOf(state: ProjectState): Project {
    const view = new Project(this.context, this.journal, this.id, this.#head);
    view.#pinned = state;
    return view;
  }

  get seq(): number {
    return this.#head.seq;
  }

  /** The hash of entry `seq`. */
  get hash(): string {
    return this.#head.hash;
  }

  async refresh(): Promise<void> {
    const head = await this.journal.head(this.id);
    if (!head) throw missingProject(this.id);
    this.#advance(head);
  }

  /** False when a change with this key had already been made. */
  async append(
    events: ProjectChange["events"],
    options: Omit<ProjectChange, "events" | "actor"> = {},
  ): Promise<boolean> {
    const { repeated, ...head } = await this.journal.append(this.id, { ...options, actor: this.context.actor, events });
    this.#advance(head);
    return !repeated;
  }

  entries<Type extends EventType = EventType>(filter?: EntryFilter<Type>): Promise<ProjectEntry<Type>[]> {
    return this.journal.entries(this.id, filter);
  }

  async entryAt<Type extends EventType>(seq: number, type: Type): Promise<ProjectEntry<Type>> {
    const [entry] = await this.entries({ types: [type], after: seq - 1, before: seq + 1 });
    if (entry) return entry;
    throw new LumenError("not-found", "unknown-entry", say`Project "${this.id}" has no "${type}" entry number ${seq}.`);
  }

  // Calls made side by side can come back out of order.
  #advance(head: Head<ProjectState>): void {
    if (head.seq >= this.#head.seq) this.#head = head;
  }
}

function onlyProject(ids: string[]): string {
  const [only] = ids;
  if (only === undefined) {
    throw new LumenError("not-found", "no-project", say`There is no project yet.`, {
      next: byDoor({ terminal: "Start one with `lumen new`.", screen: say`Start one under Projects.` }),
    });
  }
  if (ids.length === 1) return only;
  throw new LumenError("invalid", "which-project", say`There are several projects: ${listed(ids)}.`, {
    next: byDoor({ terminal: "Name one with --project.", screen: say`Open one under Projects.` }),
  });
}
