import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import type { Actor } from "../../journal/entry.ts";
import type { Journal } from "../../journal/journal.ts";
import type { Libraries } from "../../library/libraries.ts";
import type { Model } from "../../model/model.ts";
import type { Settings } from "../../settings/settings.ts";
import type { SettingsStore } from "../../settings/settings-store.ts";
import type { Source } from "../../sources/source.ts";
import type { ProjectEvent } from "./events.ts";
import type { ProjectState } from "./state.ts";

export const progressSchema = z.object({
  type: z.literal("progress"),
  message: proseSchema,
  source: z.string().optional(),
  done: z.number().optional(),
  /** Null while unknown. */
  total: z.number().nullable().optional(),
});

/** What a call reports while it works, by type. A workflow above this one adds its own by augmenting this interface. */
export interface Notices {
  progress: z.infer<typeof progressSchema>;
}
export type Notice = Notices[keyof Notices];

export type ProjectJournal = Journal<ProjectEvent, ProjectState>;

/** All that one call of a workflow may use. */
export interface Context {
  readonly actor: Actor;
  /** The caller has the user's own files, as in a terminal, and so may name paths. */
  readonly local: boolean;
  /** The only projects that the caller may reach, if they are limited. */
  readonly projects: readonly string[] | undefined;
  readonly signal: AbortSignal | undefined;
  readonly settings: Settings;
  readonly settingsStore: SettingsStore;
  readonly libraries: Libraries;
  readonly model: Model | undefined;
  /** Opened on first use, so that a call that needs no journal creates none. */
  journal(): Promise<ProjectJournal>;
  /** A remote source or a library. Throws when there is none by that id. */
  source(id: string): Promise<Source>;
  /** Empties the cache of the remote sources' replies. */
  forgetReplies(): Promise<void>;
  notify(notice: Notice): void;
}

export function requireResearcher({ actor }: Context, refusal: Prose): void {
  if (actor.role === "researcher") return;
  throw new LumenError("forbidden", "researcher-only", refusal, {
    next: byDoor({
      terminal: "Ask the researcher to do this in the web app or a terminal.",
      screen: say`Ask a researcher.`,
    }),
  });
}
