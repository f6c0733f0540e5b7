import { type ErrorKind, LumenError } from "../base/errors.ts";

const DENIED = ["invalid", "file-denied", "permission was denied", "Check its permissions."] as const;
const MISSING = ["not-found", "file-not-found", "there is no such file or folder", "Check the path."] as const;
const FULL = ["failed", "disk-full", "the disk is full", "Free some space and try again."] as const;
const DAMAGED = ["invalid", "file-damaged", "the gzip data is damaged or cut short", "Download it again."] as const;

const CAUSES: Record<string, readonly [kind: ErrorKind, code: string, reason: string, next: string]> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: DENIED,
  EISDIR: ["invalid", "file-is-folder", "it is a folder", "Name a file."],
  EEXIST: ["invalid", "file-exists", "it is a file, and a folder is needed", "Name a new folder."],
  ENAMETOOLONG: ["invalid", "file-name-too-long", "the name is too long", "Check the path."],
  EBUSY: ["failed", "file-busy", "another program has it open", "Close it there and try again."],
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: ["failed", "disk-error", "the disk allows no file that large", "Write it to another disk."],
  EIO: ["failed", "disk-error", "the disk failed", "Check that it is still connected and sound."],
  Z_BUF_ERROR: DAMAGED,
  Z_DATA_ERROR: DAMAGED,
};

/** A system error as one that a user can act on. Any other error is given back as it is. */
export function explainFileError(error: unknown, action: "read" | "write", path: string): unknown {
  const cause = error instanceof Error && "code" in error ? CAUSES[String(error.code)] : undefined;
  if (!cause) return error;
  const [kind, code, reason, next] = cause;
  return new LumenError(kind, code, `Cannot ${action} ${path}: ${reason}.`, { next, cause: error });
}
