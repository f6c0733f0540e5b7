import { LumenError } from "../base/errors.ts";
import type { Settings } from "../settings/settings.ts";
import type { Source } from "../sources/source.ts";
import type { SourceRecord } from "../works/record.ts";
import type { ImportCounts, ImportOptions, LibrarySummary, Shelf } from "./engine.ts";

export interface Libraries {
  /** Creates or extends a library, wholly or not at all. A record replaces the one that had its id. */
  add(
    name: string,
    batches: AsyncIterable<SourceRecord[]>,
    options?: ImportOptions,
  ): Promise<ImportCounts & { name: string }>;
  list(): Promise<LibrarySummary[]>;
  remove(name: string): Promise<void>;
  source(name: string): Promise<Source>;
  close(): Promise<void>;
}

export interface LibrariesOptions {
  home: string | undefined;
  settings: Pick<Settings, "opensearchUrl">;
  /** Keeps SQLite, whose calls block, off this thread. */
  inWorker?: boolean;
}

/** Loads and opens nothing until a library is used. */
export function openLibraries({ home, settings, inWorker }: LibrariesOptions): Libraries {
  let opened: Promise<Shelf> | undefined;
  const shelf = () => {
    if (home === undefined) throw new LumenError("invalid", "no-home", "Libraries need a home folder.");
    const place = { home, opensearchUrl: settings.opensearchUrl };
    opened ??= inWorker
      ? import("./worker/worker-shelf.ts").then(({ WorkerShelf }) => new WorkerShelf(place))
      : import("./file-shelf.ts").then(({ FileShelf }) => new FileShelf(place));
    return opened;
  };
  return {
    add: async (name, batches, options = {}) => ({ name, ...(await (await shelf()).add(name, batches, options)) }),
    list: async () => (home === undefined ? [] : (await shelf()).list()),
    remove: async (name) => (await shelf()).remove(name),
    async source(name) {
      const { librarySource } = await import("./library-source.ts");
      return librarySource(await shelf(), name);
    },
    async close() {
      const closing = opened;
      opened = undefined;
      await (await closing)?.close();
    },
  };
}
