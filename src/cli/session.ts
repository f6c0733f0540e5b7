import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import type { Download } from "../files/download.ts";
import { writeFileWhole, writeFolder } from "../files/write-file.ts";
import { type Lumen, type LumenOptions, openLumen } from "../open-lumen.ts";
import type { InputOf, OperationName, OutputOf } from "../operations/catalogue.ts";
import type { Notice } from "../operations/shapes.ts";
import { printJson, printText } from "./output.ts";
import { ProgressLine } from "./progress.ts";

/** What a command's handler has to work with. */
export class Session {
  readonly lumen: Lumen;
  readonly json: boolean;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  readonly #progress = new ProgressLine();

  constructor(lumen: Lumen, json: boolean, signal: AbortSignal) {
    this.lumen = lumen;
    this.json = json;
    this.signal = signal;
  }

  /** Whether a person is there to answer a prompt. */
  get interactive(): boolean {
    return !this.json && process.stdin.isTTY && process.stdout.isTTY;
  }

  /** Progress is shown on stderr; any other notice goes to `onNotice`. */
  async call<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
    onNotice?: (notice: Notice) => void,
  ): Promise<OutputOf<Name>> {
    try {
      return await this.lumen.call(name, input, {
        signal: this.signal,
        onNotice: (notice) => (notice.type === "progress" ? this.#progress.update(notice) : onNotice?.(notice)),
      });
    } finally {
      this.#progress.clear();
    }
  }

  show<Result>(result: Result, present: (result: Result) => string): void {
    if (this.json) printJson(result);
    else printText(present(result));
  }

  /** A remark on stderr, out of the way of the result. */
  remark(text: string): void {
    this.#progress.clear();
    printText(text, process.stderr);
  }

  /**
   * Writes to `out`, else to stdout. Bytes that are not text go to a file named by the download, and an archive's
   * parts to a folder unless `out` names a .zip. `facts` adds to the JSON what is known once all is written.
   */
  async save(download: Download, out: string | undefined, facts = (): object => ({})): Promise<void> {
    const { fileName, mediaType, chunks, parts } = download;
    if (parts && !/\.zip$/i.test(out ?? "")) {
      const files = await writeFolder(out ?? fileName.replace(/\.zip$/, ""), parts);
      return this.show({ files, ...facts() }, () => files.map((file) => `Wrote ${file}.`).join("\n"));
    }
    const isText = /^text\/|[/+-](nd)?json|[/+]xml|bibtex|research-info/.test(mediaType);
    const file = out ?? (!isText && (this.json || process.stdout.isTTY) ? fileName : undefined);
    if (file !== undefined) {
      await writeFileWhole(file, chunks);
      this.show({ file, mediaType, ...facts() }, () => `Wrote ${file}.`);
    } else if (this.json) {
      printJson({ fileName, mediaType, content: (await buffer(chunks)).toString(), ...facts() });
    } else {
      for await (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
    }
  }
}

/** Makes a commander action. The handler gets the options, then the command's arguments. */
export function action<Options, Arguments extends unknown[] = []>(
  handler: (session: Session, options: Options, ...args: Arguments) => Promise<void>,
  lumenOptions: LumenOptions = {},
) {
  return async function (this: Command): Promise<void> {
    const { json = false, home } = this.optsWithGlobals<{ json?: boolean; home?: string }>();
    const cancel = new AbortController();
    const abort = () => cancel.abort();
    // The first Ctrl-C lets the work write its receipts. The second, with no listener left, ends the process.
    process.once("SIGINT", abort).once("SIGTERM", abort);
    const lumen = openLumen({ home, ...lumenOptions });
    try {
      await handler(
        new Session(lumen, json, cancel.signal),
        this.opts() as Options,
        ...(this.processedArgs as Arguments),
      );
    } finally {
      process.off("SIGINT", abort).off("SIGTERM", abort);
      await lumen.close();
    }
  };
}
