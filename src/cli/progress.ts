import { formatCount } from "../base/wording.ts";
import type { Notice } from "../operations/shapes.ts";
import { printable } from "./output.ts";

type Progress = Extract<Notice, { type: "progress" }>;

function describe({ message, done, total }: Progress): string {
  if (done === undefined) return message;
  return `${message}: ${formatCount(done)}${total ? ` of ${formatCount(total)}` : ""}`;
}

/** One line on stderr that rewrites itself in a terminal. Elsewhere, a new line every few seconds. */
export class ProgressLine {
  readonly #bySource = new Map<string, string>();
  readonly #live = process.stderr.isTTY;
  #timer: NodeJS.Timeout | undefined;
  #drawnAt = performance.now();
  #shown = false;

  update(progress: Progress): void {
    this.#bySource.set(progress.source ?? "", describe(progress));
    const wait = this.#drawnAt + (this.#live ? 100 : 2000) - performance.now();
    // Work that never yields to the event loop would starve a timer.
    if (wait <= 0) this.#draw();
    else this.#timer ??= setTimeout(() => this.#draw(), wait).unref();
  }

  clear(): void {
    this.#stopTimer();
    this.#bySource.clear();
    if (this.#live && this.#shown) process.stderr.write("\r\x1b[K");
    this.#shown = false;
  }

  #draw(): void {
    this.#stopTimer();
    const line = printable([...this.#bySource.values()].join(" · "));
    // With wrapping off, a long line cannot spill onto a second one that would never be cleared.
    process.stderr.write(this.#live ? `\r\x1b[K\x1b[?7l${line}\x1b[?7h` : `${line}\n`);
    this.#drawnAt = performance.now();
    this.#shown = true;
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
