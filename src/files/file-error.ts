import { type ErrorKind, LumenError } from "../base/errors.ts";
import { type Prose, say } from "../base/phrase.ts";

const DENIED = ["invalid", "file-denied", say`permission was denied`, say`Check its permissions.`] as const;
const MISSING = ["not-found", "file-not-found", say`there is no such file or folder`, say`Check the path.`] as const;
const FULL = ["failed", "disk-full", say`the disk is full`, say`Free some space and try again.`] as const;
const DAMAGED = [
  "invalid",
  "file-damaged",
  say`the gzip data is damaged or cut short`,
  say`Download it again.`,
] as const;

const CAUSES: Record<string, readonly [kind: ErrorKind, code: string, reason: Prose, next: Prose]> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: DENIED,
  EISDIR: ["invalid", "file-is-folder", say`it is a folder`, say`Name a file.`],
  EEXIST: ["invalid", "file-exists", say`it is a file, and a folder is needed`, say`Name a new folder.`],
  ENAMETOOLONG: ["invalid", "file-name-too-long", say`the name is too long`, say`Check the path.`],
  EBUSY: ["failed", "file-busy", say`another program has it open`, say`Close it there and try again.`],
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: ["failed", "disk-error", say`the disk allows no file that large`, say`Write it to another disk.`],
  EIO: ["failed", "disk-error", say`the disk failed`, say`Check that it is still connected and sound.`],
  Z_BUF_ERROR: DAMAGED,
  Z_DATA_ERROR: DAMAGED,
};

/** A system error as one that a user can act on. Any other error is given back as it is. */
export function explainFileError(error: unknown, action: "read" | "write", path: string): unknown {
  const cause = error instanceof Error && "code" in error ? CAUSES[String(error.code)] : undefined;
  if (!cause) return error;
  const [kind, code, reason, next] = cause;
  const message = action === "read" ? say`Cannot read ${path}: ${reason}.` : say`Cannot write ${path}: ${reason}.`;
  return new LumenError(kind, code, message, { next, cause: error });
}
