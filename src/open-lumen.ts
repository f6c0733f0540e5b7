import { resolve } from "node:path";
import envPaths from "env-paths";
import { LumenError } from "./base/errors.ts";
import { inEnglish, say } from "./base/phrase.ts";
import { type AdapterOptions, Adapters } from "./compose/adapters.ts";
import type { Actor } from "./journal/entry.ts";
import { explainStorageError } from "./journal/storage-error.ts";
import type { InputOf, OperationName, OutputOf } from "./operations/catalogue.ts";
import { type Operation, perform } from "./operations/operation.ts";
import { projectOperations } from "./operations/projects.ts";
import type { Notice } from "./operations/shapes.ts";
import type { Context, Notice as PhrasedNotice } from "./review/project/context.ts";
import { type SettingOptions, SettingsStore } from "./settings/settings-store.ts";

export interface LumenOptions extends AdapterOptions {
  /** The data folder. Default: `LUMEN_HOME`, else the platform's user data folder. */
  home?: string;
  /** Keep the journal in memory and write nothing to disk. */
  memory?: boolean;
  /** These come before the environment and the settings file. */
  settings?: SettingOptions;
}

export interface CallOptions {
  /** Default: the researcher. */
  actor?: Actor;
  /** False for a caller on another machine, who may not name paths or addresses. */
  local?: boolean;
  /** The only projects that the caller may reach. */
  projects?: readonly string[];
  signal?: AbortSignal;
  onNotice?(notice: Notice): void;
}

export type PhrasedCallOptions = Omit<CallOptions, "onNotice"> & { onNotice?(notice: PhrasedNotice): void };

/** Runs an operation and leaves its phrases as they are, for a door that words them itself. */
type PhrasedCall = (name: OperationName, input: unknown, options?: PhrasedCallOptions) => Promise<unknown>;

export interface Lumen {
  /** Undefined when the journal is in memory. */
  readonly home: string | undefined;
  /** Runs one operation of the catalogue. */
  call<Name extends OperationName>(name: Name, input: InputOf<Name>, options?: CallOptions): Promise<OutputOf<Name>>;
  /** Answers a question with a brief, or with the clarification that it needs first. */
  ask(request: InputOf<"ask">, options?: CallOptions): Promise<OutputOf<"ask">>;
  libraries: {
    add(name: string, paths: string[]): Promise<OutputOf<"addLibrary">>;
    list(): Promise<OutputOf<"listLibraries">["libraries"]>;
    remove(name: string): Promise<void>;
  };
  close(): Promise<void>;
}

/** The rest of the catalogue is a quarter of start-up, and `status` needs none of it. */
let loaded: Partial<Record<OperationName, Operation>> = projectOperations;

/** The one place where adapters are wired into workflows. It opens nothing until a call needs it. */
export function wireLumen(options: LumenOptions): { lumen: Lumen; callPhrased: PhrasedCall; adapters: Adapters } {
  const home = options.memory
    ? undefined
    : resolve(options.home ?? (process.env.LUMEN_HOME || envPaths("lumen", { suffix: "" }).data));
  const adapters = new Adapters(home, new SettingsStore(home, options.settings ?? {}, process.env), options);
  let closed = false;

  const callPhrased: PhrasedCall = async (name, input, callOptions = {}) => {
    if (!Object.hasOwn(loaded, name)) loaded = (await import("./operations/catalogue.ts")).catalogue;
    if (closed) throw new LumenError("invalid", "closed", say`This Lumen has been closed.`);
    const operation = Object.hasOwn(loaded, name) && loaded[name];
    if (!operation) throw new LumenError("not-found", "unknown-operation", say`There is no operation "${name}".`);
    try {
      const { shared } = adapters;
      const {
        actor = { name: shared.settings.researcher, role: "researcher" },
        signal,
        onNotice = () => {},
      } = callOptions;
      const local = callOptions.local ?? actor.role === "researcher";
      const context: Context = { ...shared, actor, local, projects: callOptions.projects, signal, notify: onNotice };
      return await perform(name, operation, context, input);
    } catch (error) {
      throw explainStorageError(error);
    }
  };

  async function call<Name extends OperationName>(name: Name, input: InputOf<Name>, callOptions: CallOptions = {}) {
    const onNotice = (notice: PhrasedNotice) => callOptions.onNotice?.(inEnglish(notice));
    return inEnglish(await callPhrased(name, input, { ...callOptions, onNotice })) as OutputOf<Name>;
  }

  const lumen: Lumen = {
    home,
    call,
    ask: (request, callOptions) => call("ask", request, callOptions),
    libraries: {
      add: (name, files) => call("addLibrary", { name, files }),
      list: async () => (await call("listLibraries", {})).libraries,
      remove: async (name) => void (await call("removeLibrary", { name })),
    },
    close() {
      closed = true;
      return adapters.close();
    },
  };
  return { lumen, callPhrased, adapters };
}

export const openLumen = (options: LumenOptions = {}): Lumen => wireLumen(options).lumen;
