import { LumenError, proseOf } from "../base/errors.ts";
import { isPhrase, type Prose, say } from "../base/phrase.ts";
import { faultOf } from "../files/disk-fault.ts";

/** `detail` is empty, or a space and the cause in brackets. */
const ADVICE = {
  damaged: (path, detail) => [
    say`The library in ${path} is damaged${detail}.`,
    say`Restore the file from a backup, or remove the library and add its records again.`,
  ],
  "read-only": (path, detail) => [
    say`The library in ${path} is read-only or cannot be opened${detail}.`,
    say`Check that you may write to the file and its folder.`,
  ],
  busy: (path, detail) => [
    say`The library in ${path} is being changed by another process${detail}.`,
    say`Try again when that has finished.`,
  ],
  "disk-full": (path, detail) => [
    say`The library in ${path} could not be written, because the disk is full${detail}.`,
    say`Free some space and try again.`,
  ],
  "disk-failed": (path, detail) => [
    say`The library in ${path} could not be read or written${detail}.`,
    say`Check that the disk is sound and has room, and try again.`,
  ],
  "too-new": (path, detail) => [
    say`The library in ${path} was written by a newer version of Lumen${detail}.`,
    say`Upgrade Lumen to use it.`,
  ],
} satisfies Record<string, (path: string, detail: Prose) => [message: Prose, next: Prose]>;
type Fault = keyof typeof ADVICE;

export function libraryError(fault: Fault, path: string, cause?: unknown): LumenError {
  const detail = cause === undefined ? "" : say` (${isPhrase(cause) ? cause : proseOf(cause)})`;
  const [message, next] = ADVICE[fault](path, detail);
  return new LumenError(fault === "busy" ? "conflict" : "failed", `library-${fault}`, message, { next, cause });
}

/** A fault of the file or disk in words for a person; any other error as it is. */
export function explained(error: unknown, path: string): unknown {
  const fault = faultOf(error);
  return fault ? libraryError(fault, path, error) : error;
}
