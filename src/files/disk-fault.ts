import { LumenError } from "../base/errors.ts";

export type DiskFault = "busy" | "disk-full" | "disk-failed" | "read-only" | "damaged";

/** Told by SQLite's words, because version 1 of the driver gives no result code for an error in reading rows. */
const SQLITE_FAULTS: [RegExp, DiskFault][] = [
  [/is locked|locking protocol/, "busy"],
  [/disk is full/, "disk-full"],
  [/disk I\/O error/, "disk-failed"],
  [/readonly|unable to open|permission denied/, "read-only"],
  [/malformed|corrupt|not a database|no such table|vtable constructor|file format/, "damaged"],
];
const SYSTEM_FAULTS: Record<string, DiskFault> = {
  EACCES: "read-only",
  EPERM: "read-only",
  EROFS: "read-only",
  EEXIST: "read-only",
  ENOTDIR: "read-only",
  EBUSY: "busy",
  ENOSPC: "disk-full",
  EDQUOT: "disk-full",
  EFBIG: "disk-failed",
  EIO: "disk-failed",
};

/** What an error from using a file of the home folder says about that file. Stored JSON that does not parse is damage. */
export function faultOf(error: unknown): DiskFault | undefined {
  if (!(error instanceof Error) || error instanceof LumenError) return undefined;
  if (error instanceof SyntaxError) return "damaged";
  const code = "code" in error ? String(error.code) : "";
  return SYSTEM_FAULTS[code] ?? SQLITE_FAULTS.find(([words]) => words.test(error.message))?.[1];
}
