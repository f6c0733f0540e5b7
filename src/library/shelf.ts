import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import { listed } from "../base/wording.ts";
import type { Query } from "../query/tree.ts";
import type { SourceRecord } from "../works/record.ts";
import type {
  Engine,
  EngineName,
  Found,
  ImportCounts,
  ImportOptions,
  LibrarySummary,
  Search,
  Searcher,
  WordCounts,
} from "./engine.ts";
import { watched } from "./incoming.ts";
import { explained } from "./library-errors.ts";
import { type Contents, deleteLibraryFiles, LibraryFile } from "./library-file.ts";
import { sqliteEngine } from "./sqlite/engine.ts";

const EXTENSION = ".sqlite";
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]{0,49}$/u;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(\.|$)/i;

interface Reader {
  file: LibraryFile;
  searcher?: Searcher;
}

/** Libraries as files in one folder of the home. */
export class Shelf {
  readonly #folder: string;
  readonly #readers = new Map<string, Reader>();
  readonly #opensearchUrl: string | undefined;
  #opensearch: Engine | undefined;

  constructor(home: string, opensearchUrl: string | undefined) {
    this.#opensearchUrl = opensearchUrl;
    this.#folder = join(home, "libraries");
  }

  async add(name: string, batches: AsyncIterable<SourceRecord[]>, options: ImportOptions): Promise<ImportCounts> {
    // What the caller's own reading throws says nothing about the library's file.
    let callersError: unknown;
    async function* incoming() {
      try {
        yield* watched(batches, options);
      } catch (error) {
        callersError = error;
        throw error;
      }
    }
    let file: LibraryFile | undefined;
    let isNew = false;
    try {
      this.#checkName(name);
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      file = await LibraryFile.lock(this.#pathOf(name), options.signal);
      const before = file.contents();
      isNew = before === undefined;
      const engine = options.engine ?? before?.engine ?? "sqlite";
      if (before && engine !== before.engine) {
        const message = say`The library "${name}" is kept in ${before.engine}, not ${engine}.`;
        throw new LumenError("invalid", "library-engine-differs", message, {
          next: say`Leave the engine out, or add the records under another name.`,
        });
      }
      return await (await this.#engine(engine)).add(file, randomUUID(), incoming(), options.signal);
    } catch (error) {
      if (isNew) file?.discard();
      throw error === callersError || error === options.signal?.reason ? error : explained(error, this.#pathOf(name));
    } finally {
      file?.unlock();
    }
  }

  async list(): Promise<LibrarySummary[]> {
    return this.#summaries();
  }

  async describe(name: string): Promise<Contents> {
    return this.#read(name, (_, contents) => contents) ?? this.#notFound(name);
  }

  async search(name: string, search: Search): Promise<Found> {
    return this.#ask(name, (searcher) => {
      const restarted = search.after !== undefined && search.after.generation !== searcher.generation;
      const found = searcher.search(restarted ? { ...search, after: undefined } : search);
      return restarted ? Promise.resolve(found).then((first) => ({ ...first, restarted })) : found;
    });
  }

  async countWords(name: string, words: string[]): Promise<WordCounts> {
    return this.#ask(name, (searcher) => searcher.countWords(words));
  }

  async countAmong(name: string, query: Query, others: readonly Query[]): Promise<number[] | undefined> {
    return (await this.#ask(name, (searcher) => ({ counts: searcher.countAmong?.(query, others) }))).counts;
  }

  async remove(name: string): Promise<void> {
    if (!this.#summaries().some((library) => library.name === name)) this.#notFound(name);
    this.#closeReader(name);
    const path = this.#pathOf(name);
    let file: LibraryFile | undefined;
    try {
      file = await LibraryFile.lock(path);
      await (await this.#engine(file.contents()?.engine ?? "sqlite")).remove(file);
      file.delete();
    } catch (error) {
      const problem = explained(error, path);
      if (!(problem instanceof LumenError) || problem.code !== "library-damaged") throw problem;
      file?.close();
      deleteLibraryFiles(path);
    } finally {
      file?.close();
    }
  }

  async close(): Promise<void> {
    for (const name of this.#readers.keys()) this.#closeReader(name);
    await this.#opensearch?.close();
  }

  async #engine(name: EngineName): Promise<Engine> {
    if (name === "sqlite") return sqliteEngine;
    const { openSearchEngine } = await import("./opensearch/engine.ts");
    this.#opensearch ??= openSearchEngine(this.#opensearchUrl);
    return this.#opensearch;
  }

  #pathOf(name: string): string {
    return join(this.#folder, name + EXTENSION);
  }

  #fileNames(): string[] {
    try {
      const files = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
      return files.flatMap((file) => (file.endsWith(EXTENSION) ? file.slice(0, -EXTENSION.length) : [])).sort();
    } catch (error) {
      throw explained(error, this.#folder);
    }
  }

  #checkName(name: string): void {
    if (!NAME.test(name) || RESERVED_ON_WINDOWS.test(name)) {
      throw new LumenError("invalid", "library-name-invalid", say`"${name}" cannot be the name of a library.`, {
        next: say`Use up to 50 letters, digits, dots, hyphens and underscores, starting with a letter or digit.`,
      });
    }
    const folded = (text: string) => text.normalize().toLowerCase();
    const twin = this.#fileNames().find((other) => other !== name && folded(other) === folded(name));
    if (twin === undefined) return;
    const message = say`"${name}" differs from the library "${twin}" only in case, which some disks ignore.`;
    throw new LumenError("invalid", "library-name-taken", message, {
      next: say`Write "${twin}", or choose another name.`,
    });
  }

  #summaries(): LibrarySummary[] {
    return this.#fileNames().flatMap((name): LibrarySummary | [] => {
      try {
        return this.#read(name, (_, { records, engine }) => ({ name, records, engine })) ?? [];
      } catch (error) {
        if (!(error instanceof LumenError)) throw error;
        return { name, records: null, engine: null, problem: error.prose.message };
      }
    });
  }

  #notFound(name: string): never {
    const names = this.#summaries().map((library) => say`"${library.name}"`);
    const others =
      names.length > 0 ? say`The libraries here are ${listed(names)}.` : say`There are no libraries here yet.`;
    throw new LumenError("not-found", "library-not-found", say`There is no library named "${name}". ${others}`, {
      next: byDoor({
        terminal: "Add one with: lumen library add NAME FILE...",
        screen: say`Add one under Libraries in Settings.`,
      }),
    });
  }

  async #ask<Result>(name: string, question: (searcher: Searcher) => Result | Promise<Result>): Promise<Result> {
    const loaded = { sqlite: sqliteEngine, opensearch: this.#opensearch };
    const answer = this.#read(name, (reader, contents) => {
      const engine = loaded[contents.engine];
      if (!engine) return this.#engine(contents.engine).then(() => this.#ask(name, question));
      if (reader.searcher?.generation !== contents.generation) {
        reader.searcher?.close();
        reader.searcher = engine.searcher(reader.file, contents);
      }
      return question(reader.searcher);
    });
    return answer ?? this.#notFound(name);
  }

  /** Runs `work` on one unchanging view of the library, if it exists. */
  #read<Result>(name: string, work: (reader: Reader, contents: Contents) => Result): Result | undefined {
    try {
      if (this.#readers.get(name)?.file.isInPlace() === false) this.#closeReader(name);
      if (!this.#readers.has(name) && !this.#fileNames().includes(name)) return undefined;
      const reader = this.#readers.getOrInsertComputed(name, () => ({ file: new LibraryFile(this.#pathOf(name)) }));
      reader.file.database.exec("BEGIN");
      const contents = reader.file.contents();
      const result = contents && work(reader, contents);
      reader.file.database.exec("COMMIT");
      return result;
    } catch (error) {
      this.#closeReader(name);
      throw explained(error, this.#pathOf(name));
    }
  }

  #closeReader(name: string): void {
    const reader = this.#readers.get(name);
    this.#readers.delete(name);
    reader?.searcher?.close();
    reader?.file.close();
  }
}
