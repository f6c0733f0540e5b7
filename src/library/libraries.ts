import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import type { Settings } from "../settings/settings.ts";
import type { Source } from "../sources/source.ts";
import type { SourceRecord } from "../works/record.ts";
import type { ImportCounts, ImportOptions, LibrarySummary } from "./engine.ts";
import type { Shelf } from "./shelf.ts";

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

interface LibrariesOptions {
  home: string | undefined;
  settings: Pick<Settings, "opensearchUrl">;
}

/** Loads and opens nothing until a library is used. */
export function openLibraries({ home, settings }: LibrariesOptions): Libraries {
  let opened: Promise<Shelf> | undefined;
  const shelf = () => {
    if (home === undefined) throw new LumenError("invalid", "no-home", say`Libraries need a home folder.`);
    opened ??= import("./shelf.ts").then(({ Shelf }) => new Shelf(home, settings.opensearchUrl));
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
