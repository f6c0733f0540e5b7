import { LumenError } from "../base/errors.ts";

export type DiskFault = "busy" | "disk-full" | "disk-failed" | "read-only" | "damaged";

/** By primary result code: https://sqlite.org/rescode.html */
const SQLITE_FAULTS: Record<number, DiskFault> = {
  3: "read-only",
  5: "busy",
  6: "busy",
  8: "read-only",
  10: "disk-failed",
  11: "damaged",
  13: "disk-full",
  14: "read-only",
  15: "busy",
  26: "damaged",
};
/** These share one code with a mistake in a statement. */
const BROKEN_SCHEMA = /no such table|vtable constructor|file format/;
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
  if (!("errcode" in error)) return "code" in error ? SYSTEM_FAULTS[String(error.code)] : undefined;
  return SQLITE_FAULTS[Number(error.errcode) & 0xff] ?? (BROKEN_SCHEMA.test(error.message) ? "damaged" : undefined);
}
