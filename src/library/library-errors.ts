import { LumenError, messageOf } from "../base/errors.ts";
import { faultOf } from "../files/disk-fault.ts";

const ADVICE = {
  damaged: ["is damaged", "Restore the file from a backup, or remove the library and add its records again."],
  "read-only": ["is read-only or cannot be opened", "Check that you may write to the file and its folder."],
  busy: ["is being changed by another process", "Try again when that has finished."],
  "disk-full": ["could not be written, because the disk is full", "Free some space and try again."],
  "disk-failed": ["could not be read or written", "Check that the disk is sound and has room, and try again."],
  "too-new": ["was written by a newer version of Lumen", "Upgrade Lumen to use it."],
} as const;
type Fault = keyof typeof ADVICE;

export function libraryError(fault: Fault, path: string, cause?: unknown): LumenError {
  const [what, next] = ADVICE[fault];
  const detail = cause === undefined ? "" : ` (${messageOf(cause)})`;
  const message = `The library in ${path} ${what}${detail}.`;
  return new LumenError(fault === "busy" ? "conflict" : "failed", `library-${fault}`, message, { next, cause });
}

/** A fault of the file or disk in words for a person; any other error as it is. */
export function explained(error: unknown, path: string): unknown {
  const fault = faultOf(error);
  return fault ? libraryError(fault, path, error) : error;
}
