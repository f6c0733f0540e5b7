import { Journal } from "../journal/journal.ts";
import { openDatabase } from "../journal/open-database.ts";
import { openLibraries } from "../library/libraries.ts";
import { openModel } from "../model/open-model.ts";
import { unknownSource } from "../review/plan/planned-searches.ts";
import { sourceNamed } from "../review/plan/source-kinds.ts";
import type { Context, ProjectJournal } from "../review/project/context.ts";
import { projection } from "../review/project/projection.ts";
import type { Settings } from "../settings/settings.ts";
import type { SettingsStore } from "../settings/settings-store.ts";
import type { Tuning } from "../sources/http/client.ts";
import type { RemoteSources } from "../sources/registry.ts";

export interface AdapterOptions {
  /** Pacing, retries and time-outs of remote sources, as for a stand-in in tests. */
  sourceTuning?: Partial<Tuning>;
}

type Shared = Omit<Context, "actor" | "local" | "projects" | "signal" | "notify">;

/** The adapters that all calls share. Each opens on first use; those made from settings follow a change of settings. */
export class Adapters {
  readonly #home: string | undefined;
  readonly #store: SettingsStore;
  readonly #options: AdapterOptions;
  readonly #opened: { close(): Promise<void> }[] = [];
  #journal: Promise<ProjectJournal> | undefined;
  #shared: Shared | undefined;

  constructor(home: string | undefined, store: SettingsStore, options: AdapterOptions) {
    this.#home = home;
    this.#store = store;
    this.#options = options;
  }

  get shared(): Shared {
    const settings = this.#store.current;
    if (this.#shared?.settings !== settings) this.#shared = this.#wire(settings);
    return this.#shared;
  }

  async close(): Promise<void> {
    await this.#journal?.catch(() => {});
    await Promise.all(this.#opened.splice(0).map((each) => each.close()));
  }

  #wire(settings: Settings): Shared {
    const home = this.#home;
    const { sourceTuning: tuning } = this.#options;
    const libraries =
      this.#shared && this.#shared.settings.opensearchUrl === settings.opensearchUrl
        ? this.#shared.libraries
        : this.#keep(openLibraries({ home, settings }));
    let opening: Promise<RemoteSources> | undefined;
    const remote = () => {
      opening ??= import("../sources/registry.ts").then(({ openRemoteSources }) =>
        this.#keep(openRemoteSources({ home, settings, tuning })),
      );
      return opening;
    };
    return {
      settings,
      settingsStore: this.#store,
      libraries,
      forgetReplies: async () => (await remote()).forgetReplies(),
      model: openModel(settings),
      journal: () => {
        this.#journal ??= this.#openJournal(settings);
        return this.#journal;
      },
      async source(id) {
        const source = id.startsWith("library:")
          ? await libraries.source(id.slice("library:".length))
          : (await remote()).get(sourceNamed(id));
        if (!source) throw unknownSource(id);
        return source;
      },
    };
  }

  async #openJournal({ databaseUrl }: Settings): Promise<ProjectJournal> {
    try {
      return new Journal(
        this.#keep(await openDatabase({ home: this.#home, url: this.#home && databaseUrl })),
        projection,
      );
    } catch (error) {
      // A database that was down may be back for the next call.
      this.#journal = undefined;
      throw error;
    }
  }

  #keep<Adapter extends { close(): Promise<void> }>(adapter: Adapter): Adapter {
    this.#opened.push(adapter);
    return adapter;
  }
}
